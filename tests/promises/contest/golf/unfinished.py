def f(a):return''
