function f(a,y){return"0414142414142414143".replace(/./g,x=>y?x&y&4?` ${a.shift()||" "} `:Buffer.alloc(x|2,"TdfWP_<kb\0`jlcPZgi]PQQQ"[+x+y*5]+"%").ucs2Slice():f(a,x)+`
`).trim()}
