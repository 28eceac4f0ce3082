"""Points, DataFrames, images and sparse arrays."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from PIL import Image

import tilewalk as tw

GRID = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]], bool)
BLOCK = [(3, 4), (4, 4), (3, 5), (4, 5)]


def core(input, **options):
    return tw.peel(input, rounds=0, **options).core.tolist()


def test_points_are_the_same_in_every_form():
    frame = pd.DataFrame(BLOCK, columns=["x", "y"])
    for input, format in [
        (set(BLOCK), None),
        (BLOCK, "points"),
        (np.asfortranarray(BLOCK, float), "points"),
        (frame, None),
        (frame[["y", "x"]], None),
        (frame.rename(columns={"x": "col", "y": "Row"}), None),
        (pd.read_csv(io.StringIO(frame.to_csv())), None),
    ]:
        result = pickle.loads(pickle.dumps(tw.evolve(input, format=format)))
        assert list(map(tuple, result.cells.tolist())) == BLOCK


@pytest.mark.parametrize("pattern", ["2o$2o!", "o!", "x = 0, y = 0\n!", "bo$2bo$3o!"])
def test_the_cells_of_a_result_are_never_a_grid(pattern):
    for cells in tw.evolve(pattern).cells, tw.Universe(pattern).cells():
        assert np.array_equal(tw.evolve(cells).cells, cells)
        assert np.array_equal(tw.evolve(cells[:2]).cells, cells[:2])


def test_the_tiles_of_a_floor_go_on_as_hexagons():
    tiles = tw.flip("e\nse\nnwnw").cells
    later = tw.evolve(tiles, rule="B2/S12H", generations=9)
    assert later.population == tw.flip("e\nse\nnwnw", days=9).black
    with pytest.raises(tw.TilewalkError, match="hexagons"):
        tw.evolve(tiles, generations=1)


def test_the_saved_index_of_a_frame_is_no_cell():
    frame = pd.read_csv(io.StringIO(pd.DataFrame(GRID).to_csv()))
    assert core(frame) == GRID.tolist()
    assert core(GRID, header=True, index=True) == GRID[1:, 1:].tolist()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "CMYK"])
def test_the_darker_pixels_of_an_image_are_occupied(mode):
    assert core(Image.fromarray(~GRID).convert(mode)) == GRID.tolist()


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float32])
def test_a_sparse_array_means_what_the_dense_one_does(dtype):
    assert core(scipy.sparse.csr_array(GRID.astype(dtype))) == GRID.tolist()
    values = scipy.sparse.coo_matrix(np.float32([[0.1, 0, 0.2]]))
    assert core(values, occupied="0.1") == [[True, False, False]]
    with pytest.raises(tw.TilewalkError, match="third value"):
        tw.peel(values)


def test_a_sparse_array_is_not_made_dense():
    vast = scipy.sparse.coo_array(([1, 1], ([5, 10**9], [7, 0])), shape=(2**31, 2**31))
    assert tw.evolve(vast).cells.tolist() == [[7, 5], [0, 10**9]]


def test_words_come_back_in_their_shape():
    words = np.array([["wall", "tree", "rock"], ["rock", "wall", "w"]])
    assert (
        core(words, occupied="wall,tree") == np.isin(words, ["wall", "tree"]).tolist()
    )


def test_the_name_of_a_file_is_no_grid():
    with pytest.raises(tw.TilewalkError, match="name of a file"):
        tw.peel("missing.txt", occupied="s")
