"""Python source as text. Nothing here runs it.

reading    a file's bytes as an entry: its text, its score and the rules on encoding
tokenizer  the source cut into tokens, even if it does not compile
escapes    invisible characters in literals, raw or escaped
literals   plain data written as source
packing    the packed form of an entry, and how to read one without running it
"""
