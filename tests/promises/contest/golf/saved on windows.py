def f(a,s='╔A╗\n║B║\n╚C╝'):
 for r in'BB║\n╠X╣\n║ BB║\n╟Y╢\n║ BB║ BB│ AA╦ Ah╤ CC╩ Ch╧ XX╬ Xh╪ YY╫ YY┼ Y─ h═'.split(' '):s=s.replace(r[0],r[2:].join(r[1]*3))
 return s.replace('B',' %s ')%tuple(x or' 'for x in a)
