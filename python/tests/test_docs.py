"""Runs the Python of the manual, the docstrings and the notebook."""

import ast
import doctest
import importlib
import json
import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import reference
from numpy.lib.stride_tricks import sliding_window_view

import tilewalk as tw


@pytest.fixture
def folder(root: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A current folder that has the examples, and may be written to."""
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def script_of(page: Path) -> Path:
    """The page's blocks as one script, in which `value  # 2` is an assertion."""
    lines = "".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
    claim = re.compile(r"^( *)(?!\w+ = )(\S.*?)  # (.*)$", re.M)
    script, claims = claim.subn(r"\1assert (value := (\2)) == \3, value", lines)
    assert claims > 0
    Path("page.py").write_text(script, "utf-8")
    return Path("page.py")


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_a_page_runs_as_written(page: str, root: Path, folder: Path) -> None:
    """The manual's last block starts a local Dask cluster."""
    subprocess.run([sys.executable, script_of(root / page)], check=True, timeout=600)


def test_the_recipes_agree_with_plain_solutions(root: Path, folder: Path) -> None:
    recipes = runpy.run_path(str(script_of(root / "docs/recipes.md")))

    def cells(name: str) -> Any:
        return np.array([list(row) for row in recipes[name]]) == "#"

    lights = cells("start")
    lights[::5, ::5] = True
    for _ in range(100):
        lights = reference.step(lights, [3], [2, 3])
        lights[::5, ::5] = True
    assert np.array_equal(recipes["lights"].to_array(), lights)

    bugs, seen = cells("bugs"), set()
    while bugs.tobytes() not in seen:
        seen.add(bugs.tobytes())
        bugs = reference.step(bugs, [1, 2], [1], "von-neumann")
    assert np.array_equal(recipes["layout"], bugs)

    table, image = np.array(list(recipes["table"])) == "#", np.pad(cells("image"), 110)
    for _ in range(50):
        windows = sliding_window_view(image, (3, 3))
        image = table[(windows * 2 ** np.arange(9)[::-1].reshape(3, 3)).sum((2, 3))]
    enhanced = tw.evolve(recipes["image"], rule=recipes["rule"], generations=50)
    assert enhanced.population == image.sum()


def test_the_docstrings_run() -> None:
    names = [module.name for module in pkgutil.iter_modules(tw.__path__, "tilewalk.")]
    modules = [tw, *map(importlib.import_module, names)]
    failed, attempted = np.sum([doctest.testmod(module) for module in modules], axis=0)
    assert (failed, attempted > 10) == (0, True)


def test_the_notebook_shows_its_pictures_widgets_and_report(
    root: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(root / "examples")
    names: dict[str, Any] = {}
    shown: list[Any] = []
    for cell in json.loads(Path("puzzles.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            statements = ast.parse("".join(cell["source"])).body
            for statement in statements[:-1]:
                exec(ast.unparse(statement), names)
            run = eval if isinstance(statements[-1], ast.Expr) else exec
            shown.append(run(ast.unparse(statements[-1]), names))
    _, *pictures, rounds, axes, collision, report = shown
    assert axes.collections and rounds.children and collision.children
    assert [picture._repr_png_()[:4] for picture in pictures] == [b"\x89PNG"] * 3
    assert report.mistakes and report.mistakes[0].id in report._repr_html_()
