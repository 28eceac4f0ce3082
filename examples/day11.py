"""A solver for `walk` with a common mistake, to try `tilewalk check` on."""

COLUMNS = {"n": 0, "ne": 1, "se": 1, "s": 0, "sw": -1, "nw": -1}
ROWS = {"n": 2, "ne": 1, "se": -1, "s": -2, "sw": -1, "nw": 1}

with open("input.txt") as file:
    steps = file.read().strip().split(",")

x = y = distance = furthest = 0
for step in steps:
    x += COLUMNS[step]
    y += ROWS[step]
    distance = (abs(x) + abs(y)) // 2
    furthest = max(furthest, distance)

print("Part 1:", distance)
print("Part 2:", furthest)
