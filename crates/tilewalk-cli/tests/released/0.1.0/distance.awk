# Part 1 of walk.
BEGIN { FS = "," }
{ q = r = 0; for (i = 1; i <= NF; i++) { s = $i; q += (s ~ /e/) - (s ~ /w/); r += (s ~ /^s([^e]|$)/) - (s ~ /^n([^w]|$)/) } d = q * q > r * r ? q : r; if ((q + r) ^ 2 > d * d) d = q + r; print d < 0 ? -d : d }
