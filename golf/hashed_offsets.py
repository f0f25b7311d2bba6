def f(a):s=b'		';return'\n'.join(''.join(x%4%y*chr(9471+b'hdRj=RUQlkX[.m^`QRecaQg'[x-y%5*5])or'%2s '%(a.pop(0)or'')for x in s)for y in s)
