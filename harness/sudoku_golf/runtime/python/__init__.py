"""The runtime for Python entries.

outcomes  `run`: sends the request, and reads the frames that come back as outcomes
process   one child from start to end, with its output split into frames
forked    starts a child from a fork server; `spawned` starts one afresh, for Windows
launch    starts an interpreter on the child's program
child/    the program that runs in the child
discover  finds the other Pythons on this machine
"""
