def f(a,y=0):return'\n'[y:].join(x%4%y*chr(9471+b'QRek^mXl`[h=RcgdjaUR'[x*~y%23%x])or'%2s '%(a.pop(0)or'')if y else f(a,x)for x in b'M==9==9==Q')
