"""General tools that know nothing about golf.

errors    the exceptions that reach a user as one line
files     paths as the user sees them, and writes that are all or nothing
text      users' text made safe for a terminal or Markdown, and tables
parallel  a pool of threads that gives its results in order
"""
