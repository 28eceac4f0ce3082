"""No default loses a file, and no job outgrows its memory or ends the interpreter."""

import copy
import gzip
import pickle
import subprocess
import sys
import warnings

import pytest

import tilewalk as tw

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_is_known_as_the_input(tmp_path, mode):
    path = tmp_path / "grid.csv"
    path.write_text("1,1\n1,0\n")
    with path.open(mode) as file, pytest.raises(tw.TilewalkError, match="is the input"):
        tw.peel(file).save(path)
    assert path.read_text() == "1,1\n1,0\n"


def test_a_file_behind_gzip_is_known_as_the_input(tmp_path):
    path = tmp_path / "grid.csv"
    path.write_bytes(gzip.compress(b"1,1\n1,0\n"))
    with gzip.open(path) as file, pytest.raises(tw.TilewalkError, match="is the input"):
        tw.peel(file).save(path)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_knows_its_source_and_its_comments(tmp_path, clone):
    table, pattern = tmp_path / "grid.csv", tmp_path / "row.rle"
    table.write_text("1,1\n1,0\n")
    with pytest.raises(tw.TilewalkError, match="is the input"):
        clone(tw.Universe(table)).save(table)
    pattern.write_text("#N Row\nx = 3, y = 1\n3o!\n")
    clone(tw.Universe(pattern)).save(pattern)
    assert "#N Row\n" in pattern.read_text()


def test_a_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "row.rle"
    path.touch(0o640)
    before = path.stat().st_mode
    tw.Universe("3o!").save(path)
    assert path.stat().st_mode == before


PREAMBLE = """
import re, resource, sys
from pathlib import Path
import tilewalk as tw

def status(name):
    text = Path("/proc/self/status").read_text()
    return int(re.search(name + r":\\s*(\\d+)", text)[1]) << 10

grid, limit = Path(sys.argv[1]), 24 << 20
"""

JOBS = [
    "tw.peel(grid, max_memory=limit).save(grid.with_suffix('.png'))",
    "tw.peel(grid, max_memory=limit).round_map",
    "tw.evolve(grid, generations=4, engine='hashlife', max_memory=limit)",
    "tw.evolve(grid, max_memory=limit).save(grid.with_suffix('.mc'))",
    "tw.evolve(grid, generations=2, max_memory=limit).save(grid.with_suffix('.gif'))",
    "tw.identify(grid, max_generations=2, max_memory=limit)",
]


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    path = tmp_path_factory.mktemp("memory") / "grid.txt"
    path.write_text(tw.generate("grid", size=6000))
    return path


def run(grid, before, job, after):
    caught = "except tw.TilewalkError as error: assert error.kind == 'limit', error"
    script = "\n".join([PREAMBLE, before, f"try: {job}", caught, after])
    subprocess.run([sys.executable, "-c", script, grid], check=True)


@on_linux
@pytest.mark.parametrize("job", JOBS)
def test_a_job_stays_within_its_limit(grid, job):
    grown = "grown = status('VmHWM') - start"
    bound = "assert grown <= limit * 5 // 4 + (20 << 20), grown"
    run(grid, "start = status('VmRSS')", job, f"{grown}; {bound}")


@on_linux
@pytest.mark.parametrize("job", JOBS)
def test_running_out_under_ulimit_can_be_caught(grid, job):
    ulimit = (
        "resource.setrlimit(resource.RLIMIT_AS, (status('VmSize') + (90 << 20),) * 2)"
    )
    run(grid, f"limit = None; {ulimit}", job, "")


def test_a_limit_that_slows_hashlife_is_named_while_it_runs():
    with warnings.catch_warnings():
        warnings.simplefilter("error", tw.TilewalkWarning)
        with pytest.raises(tw.TilewalkWarning, match="memory limit of 2 MiB"):
            tw.evolve(
                "o!",
                rule="B1/S012345678",
                generations=10**9,
                engine="hashlife",
                max_memory=2 << 20,
            )
