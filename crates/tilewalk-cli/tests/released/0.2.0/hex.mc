[M2] (tilewalk)
#R MAPFAMgVwhXAP4AP4B+gH4A6A
#G 7
