"""Draws with Matplotlib and ipywidgets, which are imported only when they are used."""

import importlib
import io
import json
from typing import Any

import numpy as np

from . import _native

# The most positions of a slider. Each step of a longer one skips some.
SLIDER_STEPS = 10_000


def axes(ax: Any) -> Any:
    """The given axes, or new ones."""
    return _optional("matplotlib.pyplot").subplots()[1] if ax is None else ax


def plot(job: _native.Job, ax: Any) -> Any:
    ax, collections = axes(ax), _optional("matplotlib.collections")
    text, caption, png = job.diagram()
    diagram = json.loads(text)
    (left, top), (right, bottom) = diagram["extent"]
    if diagram["background"]:
        ax.set_facecolor(diagram["background"])
    if png:
        image = _optional("matplotlib.image").imread(io.BytesIO(png))
        ax.imshow(image, extent=(left, right, bottom, top))
    for cells in diagram["cells"] or []:
        polygons = np.reshape(cells["at"], (-1, 1, 2)) + diagram["corners"]
        # An edge of their own color closes the seams between small cells.
        style = {"color": cells["color"], "label": cells["label"], "linewidth": 0.3}
        ax.add_collection(collections.PolyCollection(polygons, **style))
    labels = {cells["label"] for cells in diagram["cells"] or []}
    for line in diagram["lines"]:
        label = None if line["label"] in labels else line["label"]
        style = {"color": line["color"], "label": label, "capstyle": "round"}
        ax.add_collection(collections.LineCollection(line["at"], **style))
    for marker in diagram["markers"]:
        ax.plot(*marker["at"][0], "o", color=marker["color"], label=marker["label"])
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", title=caption)
    return ax


def widget(job: _native.Job) -> Any:
    widgets, film = _optional("ipywidgets"), job.film()
    steps = min(film.length(), SLIDER_STEPS)
    picture = widgets.Image(value=film.png(0), format="png")
    picture.layout.align_self = "flex-start"
    play = widgets.Play(max=steps, interval=100)
    slider = widgets.IntSlider(max=steps, readout=steps == film.length())
    widgets.link((play, "value"), (slider, "value"))

    def show(change: Any) -> None:
        picture.value = film.png(change.new * film.length() // steps)

    slider.observe(show, "value")
    return widgets.VBox([picture, widgets.HBox([play, slider])])


def _optional(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        package = module.split(".")[0]
        raise ImportError(f"this needs {package}: pip install {package}") from error
