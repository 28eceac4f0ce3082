"""Stepping, editing and identifying patterns."""

import copy
import pickle
from typing import Any

import numpy as np
import pytest
from reference import soup

import tilewalk as tw

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize("engine", ["auto", "chunks", "hashlife"])
def test_a_universe_is_stepped_read_and_edited(engine: Any) -> None:
    life = tw.Universe(GLIDER, rule="B3/S23", engine=engine)
    life.advance(4)
    assert life.cells().tolist() == [[2, 1], [3, 2], [1, 3], [2, 3], [3, 3]]
    life[9, 9] = True
    life[2, 1] = False
    assert (life[9, 9], life[2, 1], life.population) == (True, False, 5)
    assert (life.generation, life.bounds) == (4, (1, 2, 9, 8))
    assert life.cells((3, 0, 2**63, 3)).tolist() == [[3, 2]]
    assert np.array_equal(tw.Universe(life.to_rle()).cells(), life.cells())


def test_an_empty_universe_is_drawn_in_and_given_a_rule() -> None:
    life = tw.Universe()
    assert (life.bounds, life.cells().shape) == (None, (0, 2))
    life[-5, 5] = True
    life.rule = "B1/S"
    life.advance()
    assert (life.rule, life.bounds) == ("B1/S", (-6, 4, 3, 3))


@pytest.mark.parametrize("edges", [None, "walls", "wrap"])
def test_cells_are_counted_from_the_corner_of_the_array(edges: Any) -> None:
    cells = soup(5, 8)
    life = tw.Universe(cells, edges=edges)
    life[7, 4] = cells[4, 7] = not cells[4, 7]
    assert [[life[x, y] for x in range(8)] for y in range(5)] == cells.tolist()
    assert np.array_equal(life.cells(), np.argwhere(cells)[:, ::-1])
    assert np.array_equal(life.to_array(), cells)


def test_cells_that_leave_the_array_are_not_lost() -> None:
    life = tw.Universe([[1, 1, 1]])
    life.advance()
    assert life.to_array().tolist() == [[True]] * 3


@pytest.mark.parametrize("cell", [0, (1,), (0.5, 0), (2**63, 0), (2**62, 0), "ab"])
def test_an_impossible_cell_is_refused(cell: Any) -> None:
    with pytest.raises(tw.TilewalkError):
        tw.Universe(GLIDER)[cell] = True


def test_a_cell_behind_a_wall_is_refused_by_its_own_name() -> None:
    with pytest.raises(tw.TilewalkError, match=r"\(3, 0\)"):
        tw.Universe(np.ones((3, 3)), edges="walls")[3, 0] = True


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"engine": "hashlife"},
        {"edges": "walls"},
        {"rule": "B03/S23"},
        {"rule": "B2-a/S12"},
        {"rule": "B2/S12H", "layout": "even-r", "edges": "wrap"},
    ],
)
def test_a_pickled_universe_goes_on_alike(options: dict[str, Any]) -> None:
    life = tw.Universe(np.pad(soup(6, 9, 0.5), 6), **options)
    life.advance(3)
    copies = [pickle.loads(pickle.dumps(life)), copy.copy(life)]
    life.advance(2)
    for other in copies:
        other.advance(2)
        assert repr(other) == repr(life)
        assert np.array_equal(other.cells(), life.cells())
        assert np.array_equal(other.to_array(), life.to_array())


def test_a_population_is_exact_past_64_bits() -> None:
    diamond = {"rule": "B1234/S01234V", "generations": 2**40}
    grown = tw.evolve("o!", **diamond)  # type: ignore[arg-type]
    assert grown.population == 2 * 2**40 * (2**40 + 1) + 1
    for ask in [lambda: grown.cells, grown.to_array]:
        with pytest.raises(tw.TilewalkError) as error:
            ask()
        assert error.value.kind == "limit"


def test_identify_names_a_spaceship_and_owns_up_to_an_unknown() -> None:
    glider = tw.identify(GLIDER)
    assert (glider.kind, glider.period, glider.displacement) == ("spaceship", 4, (1, 1))
    assert (glider.apgcode, glider.speed) == ("xq4_153", "c/4 diagonal")
    unknown = tw.identify(GLIDER, max_generations=2)
    assert (unknown.kind, unknown.displacement, unknown.speed) == (
        "unknown",
        None,
        None,
    )
