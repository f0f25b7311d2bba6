#coding:L1
p=lambda g:[r[::-1]for r in g]#é
