"""`plot` and `widget`."""

import numpy as np
from matplotlib.figure import Figure

import tilewalk as tw


def test_hexagons_are_plotted_as_regular_ones_that_touch():
    ax = Figure().subplots()
    assert tw.flip("e\nse\n").plot(ax) is ax
    one, other = (path.vertices[:6] for path in ax.collections[0].get_paths())
    sides = np.linalg.norm(one - np.roll(one, 1, axis=0), axis=1)
    assert np.allclose(sides, 3**-0.5)
    assert np.isclose(np.linalg.norm(one.mean(0) - other.mean(0)), 1)
    assert ax.yaxis_inverted() and ax.get_title() == "Day 0: 2 black"


def test_a_plot_counts_cells_as_its_array_does():
    ax = tw.Universe([[0, 0, 0], [0, 0, 1]], edges="wrap").plot(Figure().subplots())
    [square] = ax.collections[0].get_paths()
    assert square.vertices[:4].mean(0).tolist() == [2, 1]


def test_everything_that_has_a_picture_is_plotted():
    large = tw.peel(tw.generate("peel", size=500))
    small = (
        tw.walk("n,ne,se"),
        tw.peel("@@\n@."),
        tw.Universe(),
        tw.percolate(8, 5, k=3),
    )
    for result in large, *small:
        ax = result.plot(Figure().subplots())
        assert ax.has_data() and bool(ax.images) == (result is large)
        ax.figure.draw_without_rendering()


def test_play_and_the_slider_go_both_ways():
    life = tw.Universe("bo$2bo$3o!")
    for widget, length in (life.widget(12), 12), (tw.peel(np.ones((3, 3))).widget(), 3):
        picture, controls = widget.children
        play, slider = controls.children
        seen = []
        for play.value in 0, length, 1, 0:
            seen.append(bytes(picture.value))
        assert slider.max == length and len(set(seen)) == 3 and seen[0] == seen[3]
    assert life.generation == 0
