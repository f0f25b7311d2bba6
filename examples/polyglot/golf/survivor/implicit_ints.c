k,r,i;main(n){for(scanf("%d%d",&n,&k);n--;r%=++i)r+=k;printf("%d",r+1);}
