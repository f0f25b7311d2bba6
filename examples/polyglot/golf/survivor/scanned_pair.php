<?for(fscanf(STDIN,"%d%d",$n,$k);$n--;)@$r=($r+$k)%++$i;echo$r+1;
