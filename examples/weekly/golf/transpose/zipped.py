f=lambda g:[*zip(*g)]
