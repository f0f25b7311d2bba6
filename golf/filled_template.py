def f(a):return f'\n║{" %s │ %s │ %s ║"*3}\n'.join(f"\0{''*3:.35}".translate('.╔═╤╦╗╟─┼╫╢╠═╪╬╣╚═╧╩╝'[y:])for y in b'')%tuple(x or' 'for x in a)
