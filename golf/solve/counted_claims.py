def f(a):b=len({(a[j]or~j,r,j*r//81,j%9//r)for r in(1,3,9)for j in range(81)})//243*a;return max(f(b)for b[a.index(0)]in range(1,10))if 0in b else b
