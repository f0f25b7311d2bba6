[n,k]=`${require("fs").readFileSync(0)}`.split` `
g=n=>n&&(g(n-1)-k)%n
console.log(1-g(n))
