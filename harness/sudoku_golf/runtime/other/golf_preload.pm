# Perl loads this before every entry. $^P would make it keep the lines that it parses, for a
# debugger, so a quine gets an ordinary variable in its place.
shift @INC;
if (-p $0 or -z $0) {    # Only a quine's file is a pipe, and empty once it is open.
    $^P = 0;
    *^P = \my $flags;
}
1;
