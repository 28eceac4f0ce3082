"""Times lifelib: `lifelib_run.py RULE GENERATIONS FILE` prints the seconds and the population.

lifelib compiles itself for each rule, which is left out, as reading the file is.
The rule `tiles` is Life on the engine that lifelib has for soups.
"""

import contextlib
import gzip
import importlib
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The planes of bits that its trees need for each kind of rule.
LAYERS = {"b3": 1, "g3": 2, "g4": 4, "r5": 1, "x4": 8}
TABLES = Path("/usr/share/golly/Rules")


def on_tiles(generations: str, file: str) -> None:
    # lifelib changes the working folder.
    program, soup = Path("target/bench/lifelib_tiles").resolve(), Path(file).resolve()
    if not program.exists():
        compiler = importlib.import_module("lifelib.autocompile")
        with contextlib.redirect_stdout(sys.stderr):
            compiler.generate_code(["b3s23"])
        source = Path(__file__).with_name("lifelib_tiles.cpp")
        flags = ["-std=c++11", "-O3", "-march=native", f"-I{compiler.lifelib_dir}"]
        subprocess.run(["g++", *flags, source, "-o", program], check=True)
    subprocess.run([program, generations, soup], check=True)


def on_hashlife(rule: str, generations: str, file: str) -> None:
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
    if sys.argv[1] == "tiles":
        on_tiles(*sys.argv[2:])
    else:
        on_hashlife(*sys.argv[1:])
