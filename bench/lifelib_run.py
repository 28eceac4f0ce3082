"""Times lifelib: `lifelib_run.py RULE GENERATIONS FILE` prints the seconds and the population.

lifelib compiles itself for each rule, which is left out, as reading the file is.
"""

import contextlib
import gzip
import importlib
import re
import sys
import tempfile
import time
from pathlib import Path

# The planes of bits that its trees need for each kind of rule.
LAYERS = {"b3": 1, "g3": 2, "g4": 4, "r5": 1, "xw": 8}
TABLES = Path("/usr/share/golly/Rules")


def main(rule: str, generations: str, file: str) -> None:
    lifelib = importlib.import_module("lifelib")
    table = TABLES / f"{rule}.rule"
    with contextlib.redirect_stdout(sys.stderr):
        session = lifelib.load_rules(str(table) if table.exists() else rule)
    name = session.rules[0]
    tree = session.lifetree(n_layers=LAYERS[name[:2]], memory=2000)
    with (gzip.open if file.endswith(".gz") else open)(file, "rt") as source:
        text = re.sub(r"(?m)(rule = |^#R ).*", rf"\g<1>{name}", source.read())
    suffix = ".mc" if text.startswith("[M2]") else ".rle"
    with tempfile.NamedTemporaryFile("w", suffix=suffix) as copy:
        copy.write(text)
        copy.flush()
        pattern = tree.load(copy.name)
    start = time.process_time()
    population = pattern[int(generations)].population
    print(time.process_time() - start, population)


if __name__ == "__main__":
    main(*sys.argv[1:])
