"""A solver for `peel` with a typo, to try `tilewalk check` on."""

import sys

AROUND = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, -1)]

rows = sys.stdin.read().split()
rolls = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "@"}
free = [(x, y) for x, y in rolls if sum((x + a, y + b) in rolls for a, b in AROUND) < 4]
print(len(free))
