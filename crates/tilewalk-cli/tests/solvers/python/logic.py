"""Right answers to the three puzzles, for the solvers of this folder."""
import re
from collections import Counter
from collections.abc import Callable

Point = tuple[int, int]

FLAT = dict(n=(0, -1), ne=(1, -1), se=(1, 0), s=(0, 1), sw=(-1, 1), nw=(-1, 0))
POINTY = dict(e=(1, 0), se=(0, 1), sw=(-1, 1), w=(-1, 0), nw=(0, -1), ne=(1, -1))


def distance(q: int, r: int) -> int:
    return max(abs(q), abs(r), abs(q + r))


def walk(steps: list[str], moves: dict[str, Point] = FLAT,
         metric: Callable[[int, int], int] = distance) -> tuple[int, int]:
    q = r = furthest = 0
    for step in steps:
        q, r = q + moves[step][0], r + moves[step][1]
        furthest = max(furthest, metric(q, r))
    return metric(q, r), furthest


def floor(text: str) -> set[Point]:
    black: set[Point] = set()
    for line in text.split():
        moves = [POINTY[step] for step in re.findall("[ns]?[ew]", line)]
        black ^= {(sum(q for q, _ in moves), sum(r for _, r in moves))}
    return black


def day(black: set[Point]) -> set[Point]:
    counts = Counter((q + a, r + b) for q, r in black for a, b in POINTY.values())
    return {tile for tile, count in counts.items() if count == 2 or count == 1 and tile in black}


def peel(rows: list[str]) -> tuple[int, int]:
    rolls = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "@"}
    rounds = []
    while gone := {(x, y) for x, y in rolls
                   if sum((x + a, y + b) in rolls for a in (-1, 0, 1) for b in (-1, 0, 1)) < 5}:
        rounds.append(len(gone))
        rolls -= gone
    return sum(rounds[:1]), sum(rounds)
