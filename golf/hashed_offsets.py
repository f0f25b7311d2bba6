def f(a):s=b'M==9==9==Q';return'\n'.join(''.join(x%4%y*chr(9471+b'QRek^mXl`[h=RcgdjaUR'[x*~y%23%x])or'%2s '%(a.pop(0)or'')for x in s)for y in s)
