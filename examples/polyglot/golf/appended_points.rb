def f(a)=(s="M==9==9==Q".bytes).map{|y|s.map{|x|x*y>9?(""<<9471+"QRek^mXl`[h=RcgdjaUR"[x*~y%23%x].ord)*x%=4:"%2.d "%a.shift}*""}*$/
