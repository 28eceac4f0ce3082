"""Universes and results as values: changed, pasted, and passed to other jobs."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import tilewalk as tw

GLIDER = "bo$2bo$3o!"
SOUP = np.random.default_rng(3).random((6, 6)) < 0.5


def test_a_grid_between_walls_turns_as_its_array_does():
    life = tw.Universe(SOUP, edges="walls")
    life.rotate(90)
    life.reflect("y")
    assert np.array_equal(life.to_array(), np.rot90(SOUP, -1)[::-1])


def test_a_torus_rolls_and_is_cropped_from_its_first_cell():
    life = tw.Universe(SOUP, edges="wrap")
    life.move(2, -1)
    rolled = np.roll(SOUP, (-1, 2), (0, 1))
    assert np.array_equal(life.to_array(within=(1, 2, 4, 3)), rolled[2:5, 1:5])
    life.crop((0, 0, 6, 2))
    assert life.population == rolled[:2].sum()


def test_any_input_is_pasted():
    glider = tw.Universe(GLIDER)
    for input in GLIDER, glider, tw.evolve(GLIDER), glider.to_array(), glider.cells():
        life = tw.Universe()
        life.paste(input, at=(-5, 7))
        assert np.array_equal(life.cells(), np.add(glider.cells(), (-5, 7)))
    with pytest.raises(tw.TilewalkError, match="another shape"):
        life.paste(tw.flip("e"))


def test_a_result_goes_on_where_it_stopped(root):
    floor = tw.flip(root / "examples/tiles.txt", days=60)
    assert tw.evolve(floor, generations=40).population == 2208
    half = tw.evolve(SOUP, generations=3, edges="wrap")
    twice = pickle.loads(pickle.dumps(tw.evolve(half, generations=3)))
    whole = tw.evolve(SOUP, generations=6, edges="wrap")
    assert twice == whole and np.array_equal(twice.to_array(), whole.to_array())
    far = tw.evolve(GLIDER, generations=10**12)
    assert (
        tw.identify(far).apgcode == "xq4_153" and tw.Universe(far).bounds == far.bounds
    )
    with pytest.raises(tw.TilewalkError, match="evolve"):
        tw.flip(floor)


def test_a_core_is_peeled_further_on_its_own_lattice_and_edges():
    grid = np.random.default_rng(1).random((40, 30)) < 0.8
    options = {"lattice": "hex", "edges": "wrap"}
    first = tw.peel(grid, k=2, **options)
    expected = tw.peel(grid, min_neighbors=3, **options).core
    assert np.array_equal(tw.peel(first, k=3).core, expected)
    assert np.array_equal(first.core_numbers >= 3, expected)
    assert np.array_equal(first.core_numbers < 0, ~grid)
    with pytest.raises(tw.TilewalkError, match="only one"):
        tw.peel(grid, k=2, min_neighbors=3)


def test_clusters_are_those_of_scipy_on_open_squares():
    peeled = tw.peel(tw.generate("peel", size=150, density=0.62), clusters=True)
    labels, count = ndimage.label(peeled.core, np.ones((3, 3)))
    assert np.array_equal(peeled.cluster_map, labels)
    assert peeled.clusters == peeled.to_dict()["clusters"] == count
    assert peeled.largest_cluster == np.bincount(labels.ravel())[1:].max()


def test_save_takes_the_options_of_the_command(tmp_path: Path):
    gif, png, chart = (tmp_path / name for name in ("a.gif", "a.png", "chart.svg"))
    tw.Universe(GLIDER).save(gif, loop=True, bare=True, fps=20)
    with Image.open(gif) as film:
        assert (film.n_frames, film.info["duration"]) == (4, 50)
    evolved = tw.evolve(GLIDER, generations=40)
    evolved.save(png, gif, plot=chart, view=(0, 0, 9, 5), cell=3, bare=True, every=10)
    with Image.open(png) as picture, Image.open(gif) as film:
        assert (picture.size, film.n_frames) == ((27, 15), 5)
    assert "population" in chart.read_text()
    evolved.save(chart, view="start")
    assert "5 outside" in chart.read_text()
    with pytest.raises(tw.TilewalkError, match="animation"):
        evolved.save(png, fps=3)


def test_a_torus_turns_as_its_array_does():
    life = tw.Universe(SOUP[:5], edges="wrap")
    life.rotate(180)
    assert np.array_equal(life.to_array(), SOUP[4::-1, ::-1])
