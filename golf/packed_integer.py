def f(a):s=b'M==9==9==Q';return'\n'.join(''.join(x%4%y*chr(9472|int('aqbxpwhjkstuax26kq8xc7ght9jta8',36)>>x*~y%23%x*7&127)or'%2s '%(a.pop(0)or'')for x in s)for y in s)
