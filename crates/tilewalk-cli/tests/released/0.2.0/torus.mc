[M2] (tilewalk)
#R B36/S23:T20,14
#G 9
