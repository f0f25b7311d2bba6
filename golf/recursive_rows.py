def f(a,y=0):return'\n'[y:].join(x%4%y*chr(9471+b'hdRj=RUQlkX[.m^`QRecaQg'[x-y%5*5])or'%2s '%(a.pop(0)or'')if y else f(a,x)for x in b'		')
