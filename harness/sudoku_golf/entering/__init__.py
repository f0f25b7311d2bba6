"""How an entry gets into a contest.

admission   the rules for getting in, which `submit` and review/ both apply
submission  judges an entry, and stores it
revealing   opens the sealed entries
"""
