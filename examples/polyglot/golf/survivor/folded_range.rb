n,k=gets.split.map &:to_i
p (1..n).inject{(_1+k-1)%_2+1}
