def f(a):s=b'%)';return'\n'.join(''.join(x%4%y*str('͂ûͳϺȀрɺʹ͂˶Ā؆̀ŀǀΆ..ׁ亼'.encode(),'437')[491%x-y]or'%2s '%(a.pop(0)or'')for x in s)for y in s)
