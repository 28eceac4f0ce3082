"""Arrays of any kind go in, and come out in their own shape and layout."""

from typing import Any

import numpy as np
import pytest
import reference
from reference import soup

import tilewalk as tw

SHAPES = [("moore", None), ("von-neumann", None)] + [
    ("hex", layout) for layout in reference.HALF_CELLS
]


@pytest.mark.parametrize("edges", [None, "walls", "wrap"])
@pytest.mark.parametrize(("lattice", "layout"), SHAPES)
@pytest.mark.parametrize("shape", [(4, 3), (12, 70), (66, 9)])
def test_a_peel_has_the_shape_and_layout_of_its_input(
    shape: tuple[int, int], lattice: Any, layout: Any, edges: Any
) -> None:
    cells, k = soup(*shape), {"moore": 4, "hex": 3, "von-neumann": 2}[lattice]
    cells[:, -1] = cells[0] = False
    peeled = tw.peel(
        cells, lattice=lattice, min_neighbors=k, layout=layout, edges=edges
    )
    core, rounds = reference.peel(cells, k, lattice, layout, edges == "wrap")
    assert np.array_equal(peeled.core, core)
    assert np.array_equal(peeled.round_map, rounds)
    assert peeled.removals == np.bincount(rounds.ravel())[1:].tolist()


@pytest.mark.parametrize(("lattice", "layout"), SHAPES)
def test_a_universe_on_a_torus_keeps_the_layout(lattice: str, layout: Any) -> None:
    cells = soup(10, 67, 0.3)
    rule = "B2/S12" + {"moore": "", "hex": "H", "von-neumann": "V"}[lattice]
    universe = tw.Universe(cells, rule=rule, layout=layout, edges="wrap")
    for _ in range(4):
        assert np.array_equal(universe.to_array(), cells)
        universe.advance()
        cells = reference.step(cells, [2], [1, 2], lattice, layout, wraps=True)


@pytest.mark.parametrize("dtype", [*"?bBhHiIqQefdgFDGO", ">i4", ">f8"])
def test_every_type_order_and_stride_gives_the_same_cells(dtype: str) -> None:
    cells = soup(19, 70)
    array = (cells * (1 if dtype == "?" else 100)).astype(dtype)
    views = [
        array,
        np.asfortranarray(array),
        array[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3],
        array.tolist(),
        list(array),
    ]
    for view in views:
        assert np.array_equal(tw.peel(view, rounds=0).core, cells)


@pytest.mark.parametrize("value", [0.25, np.inf, -3, 256])
def test_zero_and_one_other_value_is_a_grid(value: float) -> None:
    core = tw.peel([[value, -0.0, value]], rounds=0).core
    assert core.tolist() == [[True, False, True]]


@pytest.mark.parametrize("occupied", [None, "2"])
@pytest.mark.parametrize(
    "array", [[[0, 2, 2]], [[0, 1, 2]], [["2", ".", "2"]], [[0.5, 2, np.nan]]]
)
def test_an_array_means_what_its_file_means(array, occupied, tmp_path):
    def outcome(input):
        try:
            return tw.peel(input, rounds=0, occupied=occupied).core.tolist()
        except tw.TilewalkError as error:
            # An array's row and column stand in for a line and a column.
            return str(error).split("at [")[1]

    np.save(tmp_path / "grid.npy", array)
    assert outcome(array) == outcome(tmp_path / "grid.npy")


def test_an_array_of_characters_keeps_its_blank_margins() -> None:
    rows = [list("   "), list(" # "), list(" ##")]
    expected = np.array(rows) == "#"
    assert np.array_equal(tw.peel(np.array(rows), rounds=0).core, expected)
    assert np.array_equal(tw.peel(rows, rounds=0, occupied=" ").core, ~expected)


@pytest.mark.parametrize("order", ["C", "F"])
def test_nan_is_an_error_with_its_place(order: Any) -> None:
    array = np.zeros((1500, 1000), np.float32, order)
    array[1400, 7] = np.nan
    with pytest.raises(tw.TilewalkError, match=r"at \[1400, 7\] of the array, NaN"):
        tw.peel(array)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (np.zeros((0, 3)), "empty"),
        ([], "empty"),
        ([[]], "empty"),
        (np.ones(3), "2 dimensions"),
        (np.ones((2, 2, 2)), "2 dimensions"),
        ([[1, 0], [1]], "differ in length"),
        ([[1, None]], "NaN"),
        ([["#", np.nan]], "mixes"),
        ([[1, {}]], "no number"),
        (np.ma.masked_equal([[1, 2]], 2), "masked"),
        (np.zeros((2, 2), "datetime64[s]"), "expected numbers"),
        (np.broadcast_to(True, (10**7, 10**7)), "memory limit"),
        ([(3, 4), (3, 5), (4, 4), (4, 5)], 'format="points"'),
        ({(0, 0, 0)}, "two columns"),
        ([[0, 1j]], "expected numbers"),
        (None, "not NoneType"),
    ],
)
def test_what_is_no_grid_is_refused(array: Any, words: str) -> None:
    with pytest.raises(tw.TilewalkError, match=words):
        tw.peel(array)


def test_occupied_chooses_among_several_values() -> None:
    with pytest.raises(tw.TilewalkError, match="occupied"):
        tw.peel([[0, 1, 2]])
    core = tw.peel([[0, 1, 2]], occupied="2", rounds=0).core
    assert core.tolist() == [[False, False, True]]


def test_a_result_does_not_follow_later_changes_to_its_input() -> None:
    cells = np.ones((5, 5), bool)
    peeled = tw.peel(cells)
    cells[:] = False
    assert peeled.core.sum() == peeled.remaining == 21


def test_an_array_too_large_for_the_limit_is_refused() -> None:
    far_apart = tw.peel("o999999999b$999999999$999999999bo!")
    assert far_apart.removed == 2
    for name in ["core", "round_map"]:
        with pytest.raises(tw.TilewalkError, match="memory limit"):
            getattr(far_apart, name)
