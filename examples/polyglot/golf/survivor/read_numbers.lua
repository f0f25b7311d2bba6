n,k=io.read("n","n")r=0 for i=1,n do r=(r+k)%i end print(r+1)
