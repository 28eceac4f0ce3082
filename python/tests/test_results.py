"""What every result can do: print, pickle, show itself and be saved."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from reference import soup

import tilewalk as tw

PICTURED: dict[str, Callable[[], Any]] = {
    "walk": lambda: tw.walk(tw.generate("walk", size=30)),
    "flip": lambda: tw.flip(tw.generate("flip", size=9), days=3),
    "peel": lambda: tw.peel(soup(9, 12)),
    "evolve": lambda: tw.evolve("bo$2bo$3o!", generations=4),
}
RESULTS = PICTURED | {
    "identify": lambda: tw.identify("3o!"),
    "explain": lambda: tw.explain("flip", "e\ne\nw", 2),
    "check": lambda: tw.check("walk", len, part=1),
    "percolate": lambda: tw.percolate([8, 12], 20),
}
STARTS = {"png": b"\x89PNG", "gif": b"GIF89a", "svg": b"<svg"}


@pytest.mark.parametrize("job", RESULTS)
def test_a_result_has_its_keys_a_short_repr_and_pickles(job: str) -> None:
    result = RESULTS[job]()
    assert all(hasattr(result, key) for key in result.to_dict())
    assert len(repr(result)) < 160
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_unpickled_result_still_has_its_cells() -> None:
    for job, name in zip(
        PICTURED, ["route", "cells", "round_map", "cells"], strict=True
    ):
        result = PICTURED[job]()
        array = getattr(result, name)
        assert np.array_equal(getattr(pickle.loads(pickle.dumps(result)), name), array)


@pytest.mark.parametrize("job", PICTURED)
def test_a_notebook_shows_what_is_saved(job: str, tmp_path: Path) -> None:
    result = PICTURED[job]()
    for extension, start in STARTS.items():
        result.save(tmp_path / f"out.{extension}")
        assert (tmp_path / f"out.{extension}").read_bytes().startswith(start)
    assert result._repr_png_() == (tmp_path / "out.png").read_bytes()
    result.save(str(tmp_path / "out.png"), width=500, theme="dark")
    assert int.from_bytes((tmp_path / "out.png").read_bytes()[16:20], "big") == 500
    assert len(os.listdir(tmp_path)) == len(STARTS)


@pytest.mark.parametrize("extension", ["rle", "mc", "cells", "txt"])
def test_saved_cells_read_back(extension: str, tmp_path: Path) -> None:
    path = tmp_path / f"out.{extension}"
    for job, count in [
        ("flip", "black"),
        ("peel", "remaining"),
        ("evolve", "population"),
    ]:
        result = PICTURED[job]()
        result.save(path)
        assert tw.evolve(path).population == getattr(result, count)


def test_a_table_of_a_universe_starts_at_its_last_edit(tmp_path: Path) -> None:
    def generations() -> list[str]:
        life.save(tmp_path / "out.csv")
        rows = (tmp_path / "out.csv").read_text().splitlines()[1:]
        return [row.split(",")[0] for row in rows]

    life = tw.Universe("bo$2bo$3o!")
    life.advance(2)
    life.advance(1)
    assert generations() == ["0", "1", "2", "3"]
    life[9, 9] = True
    life.advance(1)
    assert generations() == ["3", "4"]
    assert life._repr_png_() == tw.Universe(life.to_rle())._repr_png_()


def test_a_failed_save_leaves_the_old_file(tmp_path: Path) -> None:
    walk = tw.walk("n")
    attempts: list[tuple[str, Any]] = [
        ("out.rle", {}),
        ("out.bmp", {}),
        ("out.png", {"width": 1}),
        ("out.png", {"theme": "pink"}),
        ("out.csv", {"width": 500}),
    ]
    for name, options in attempts:
        (tmp_path / name).write_text("old")
        with pytest.raises(tw.TilewalkError):
            walk.save(tmp_path / name, **options)
        assert (tmp_path / name).read_text() == "old"
    assert len(os.listdir(tmp_path)) == 4
    with pytest.raises(FileNotFoundError):
        walk.save(tmp_path / "none/out.png")


def test_the_input_is_replaced_only_in_its_own_format(tmp_path: Path) -> None:
    paths, pattern = tmp_path / "paths.txt", tmp_path / "glider.rle"
    paths.write_text("e\nw\n")
    with pytest.raises(tw.TilewalkError, match="is the input"):
        tw.flip(paths).save(paths)
    assert paths.read_text() == "e\nw\n"
    pattern.write_text("x = 3, y = 3\nbo$2bo$3o!")
    tw.evolve(pattern, generations=4).save(pattern)
    assert tw.evolve(pattern).generation == 4


def test_a_study_shows_its_plot_and_saves_its_tables(tmp_path: Path) -> None:
    study = tw.percolate([8, 12], 20)
    study.save(tmp_path / "plot.svg")
    assert (tmp_path / "plot.svg").read_text("utf-8") == study._repr_svg_()
    study.save(tmp_path / "curves.csv")
    table = np.loadtxt(tmp_path / "curves.csv", delimiter=",", skiprows=1)
    assert np.array_equal(table[table[:, 0] == 12, 1:], [at[:7] for at in study.curve])
    study.save_trials(tmp_path / "trials.csv")
    assert len((tmp_path / "trials.csv").read_text().splitlines()) == 1 + 2 * 20


def test_pool_refuses_what_is_not_one_study() -> None:
    part = tw.percolate(8, 5)
    with pytest.raises(tw.TilewalkError, match=r"two parts.*`first_trial`"):
        tw.pool([part, part])
    with pytest.raises(tw.TilewalkError, match="results of `percolate`"):
        tw.pool([part.sizes[0]])  # type: ignore[list-item]


def test_the_wheel_is_abi3_typed_and_needs_only_numpy(root: Path) -> None:
    wheel = metadata.distribution("tilewalk")
    assert "cp310-abi3" in str(wheel.read_text("WHEEL"))
    assert [it for it in wheel.requires if "extra ==" not in it] == ["numpy>=1.23"]
    assert wheel.version == tw.__version__
    folder = Path(tw.__file__).parent
    assert folder != root / "python/tilewalk"
    assert (folder / "py.typed").exists() and (folder / "_native.pyi").exists()
    script = (
        "import sys, numpy; before = set(sys.modules); import tilewalk\n"
        "names = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*names - sys.stdlib_module_names - {'numpy'})"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert imported.split() == ["tilewalk"]
