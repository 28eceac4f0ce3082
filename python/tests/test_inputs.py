"""Text, files and lists, and the errors and notes that they give."""

import gzip
import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import tilewalk as tw
import tilewalk._inputs


def test_every_form_of_a_file_gives_one_result(root: Path) -> None:
    path = root / "examples/tiles.txt"
    text = path.read_text()
    forms: list[Any] = [
        path,
        text,
        text.encode(),
        bytearray(gzip.compress(text.encode())),
        text.splitlines(),
        text.splitlines(keepends=True),
        text.encode().splitlines(),
        np.array(text.split()),
        iter(text.split()),
        io.StringIO(text),
        io.BytesIO(text.encode("utf-16")),
    ]
    assert [tw.flip(form).black for form in forms] == [10] * len(forms)
    assert tw.black_tiles(str(path), days=100) == 2208


def test_steps_may_be_listed() -> None:
    walk = tw.walk(["ne", "ne", "s", "s"])
    assert walk == tw.walk("ne,ne,s,s")
    assert walk.route.tolist() == [[0, 0], [1, -1], [2, -2], [2, -1], [2, 0]]
    assert tw.flip([["e", "se"], ["nw"]]).cells.tolist() == [[0, -1], [1, 1]]


def test_a_str_that_names_a_file_is_text_and_the_error_says_so(root: Path) -> None:
    name = str(root / "examples/warehouse.txt")
    jobs: list[Any] = [tw.walk, tw.flip, tw.peel, tw.evolve, tw.identify, tw.Universe]
    for job in jobs:
        with pytest.raises(tw.TilewalkError, match=r"pass Path\("):
            job(name)
    with pytest.raises(tw.TilewalkError) as error:
        tw.walk("no/such\0file" * 1000)
    assert "Path" not in str(error.value)


def test_a_missing_file_is_pythons_own_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"none\.txt"):
        tw.peel(tmp_path / "none.txt")


def test_a_small_file_may_go_once_it_is_read(tmp_path: Path) -> None:
    path = tmp_path / "path.txt"
    path.write_text("n,n")
    walk = tw.walk(path)
    path.unlink()
    assert len(walk.route) == 3


def test_a_streamed_file_is_read_again_only_if_unchanged(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(tilewalk._inputs, "LARGEST_COPIED_FILE", 0)
    path = tmp_path / "path.txt"
    path.write_text("n,n")
    assert len(tw.walk(path).route) == 3
    walk = tw.walk(path)
    path.write_text("s,s,s")
    with pytest.raises(tw.TilewalkError, match="has changed"):
        _ = walk.route


def test_an_error_has_its_place_and_survives_pickling() -> None:
    with pytest.raises(ValueError, match="2:3") as raised:
        tw.walk(["n", "s,\ud800"])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.kind, error.line, error.column) == ("input", 2, 3)
    assert str(error) == str(raised.value)


@pytest.mark.parametrize(
    "options",
    [
        {"min_neighbors": -1},
        {"min_neighbors": 1.5},
        {"min_neighbors": "3"},
        {"min_neighbors": 2**32 + 1},
        {"rounds": 2**64},
        {"rounds": True},
        {"lattice": "cubic"},
        {"lattice": 6},
        {"edges": "\ud800"},
        {"layout": "axial"},
        {"progress": True},
    ],
)
def test_a_wrong_option_is_refused(options: dict[str, Any]) -> None:
    with pytest.raises(tw.TilewalkError) as error:
        tw.peel("@@", **options)
    assert error.value.kind == "option"


def test_a_note_is_kept_and_warned_of_at_the_callers_line() -> None:
    with pytest.warns(tw.TilewalkWarning) as warned:
        peeled = tw.peel("My warehouse\n@@.\n.@@\n")
    assert [str(warning.message) for warning in warned] == peeled.notes
    assert warned[0].filename == __file__
    assert peeled.core.shape == (2, 3)
