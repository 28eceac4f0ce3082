[M2] (tilewalk)
#R B3/S23
#G 1
