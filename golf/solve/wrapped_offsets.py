def f(a):i=bytes(a).find(0);R=range(1,10);return sum([f(a*1)for a[i]in{*R}-{a[i-i%p+(i-i%(p%4)-j*9%-~p)%p]for p in b"	Q"for j in R}],-i*a)
