def f(a):g=lambda l,m,M,r,c='═'*3:l+M.join([c+m+c+m+c]*3)+r;return g(g(*'╔╤╦╗'),g(*'╟┼╫╢','─'*3),g(*'╠╪╬╣'),g(*'╚╧╩╝'),'\n%s\n'%g(*'║│║║',' %s '))%tuple(x or' 'for x in a)
