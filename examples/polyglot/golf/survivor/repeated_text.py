n,k=map(int,input().split())
r=i=0
exec("i+=1;r=(r+k)%i;"*n)
print(r+1)
