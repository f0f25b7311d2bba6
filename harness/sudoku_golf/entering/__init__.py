"""How an entry gets into a contest.

admission  the rules for getting in, which `submit` and review/ both apply
submit     judges an entry, and stores it
reveal     opens the sealed entries
"""
