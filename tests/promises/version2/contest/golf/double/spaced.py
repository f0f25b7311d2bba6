def f(n):
    return 2 * n
