"""Estimates percolation thresholds and critical exponents."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from . import _native, _notebooks
from ._errors import TilewalkError
from ._files import file_name
from ._options import (
    FilePath,
    Lattice,
    OnProgress,
    Options,
    count,
    real,
    reporter,
    wrong_option,
)
from ._results import Result

SiteLattice = Literal[
    Lattice,
    "honeycomb",
    "kagome",
    "3.12.12",
    "4.6.12",
    "4.8.8",
    "3.4.6.4",
    "3.3.3.3.6",
    "3.3.3.4.4",
    "3.3.4.3.4",
    "cubic",
]
Curve = Literal[
    "wrapping", "wrapping_both", "core_density", "largest_cluster", "mean_cluster"
]
# From, to and step, or those as `FROM:TO:STEP`.
Densities = tuple[float, float, float] | str
# The JSON of a result, and its bytes.
Kept = tuple[str, bytes]

_LABELS: dict[Curve, str] = {
    "wrapping": "wrapping probability",
    "wrapping_both": "probability of wrapping in two directions",
    "core_density": "core density",
    "largest_cluster": "largest cluster",
    "mean_cluster": "mean cluster",
}


class Point(NamedTuple):
    """The torus on average, when each site is occupied with probability `p`.

    What was not measured is `None`.
    """

    p: float
    wrapping: float
    wrapping_both: float
    core_density: float | None
    wrapping_stderr: float | None = None
    wrapping_both_stderr: float | None = None
    core_density_stderr: float | None = None
    largest_cluster: float | None = None
    mean_cluster: float | None = None
    largest_cluster_stderr: float | None = None
    mean_cluster_stderr: float | None = None


@dataclass(frozen=True, kw_only=True)
class Fit:
    """What three sizes or more say of the infinite lattice. The errors are statistical.

    Attributes:
        beta_over_nu: It needs `clusters`, and so does `gamma_over_nu`.
        sizes: Those that were fitted, which have ten trials or more.
        biased: The names of the values that shift by more than chance when the smallest
            size is left out. They need larger sizes.
    """

    threshold: float
    threshold_stderr: float
    nu: float
    nu_stderr: float
    beta_over_nu: float | None = None
    beta_over_nu_stderr: float | None = None
    gamma_over_nu: float | None = None
    gamma_over_nu_stderr: float | None = None
    sizes: list[int]
    biased: list[str]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What the trials of one size give.

    Attributes:
        threshold: The mean of the trials' estimates. In the plane, each is the density
            midway between wrapping in one direction and two.
        stderr: The standard error of that mean; `None` for a single trial.
        drifts: Whether the threshold is known to drift toward 1 as the size grows.
        curve: The curves, at rising densities.
    """

    threshold: float
    stderr: float | None
    drifts: bool = field(repr=False)
    lattice: SiteLattice
    min_neighbors: int
    size: int
    trials: int
    first_trial: int = field(repr=False)
    seed: int = field(repr=False)
    curve: list[Point] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Percolation(Estimate, Result):
    """The result of `percolate`: its largest size, with all of them in `sizes`.

    Attributes:
        fit: It takes three sizes, and a threshold that does not drift.
        cut_short: Whether the run was stopped before all its trials were done.
    """

    sizes: list[Estimate] = field(repr=False)
    fit: Fit | None = field(default=None, repr=False)
    cut_short: bool = field(default=False, repr=False)
    _study: bytes = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the curves as a table (.csv), or as a plot with their collapse (.svg)."""
        _native.save_study(self._study, file_name("path", path), is_trials=False)

    def save_trials(self, path: FilePath) -> None:
        """Writes a table with a row for each trial (.csv)."""
        _native.save_study(self._study, file_name("path", path), is_trials=True)

    def plot(
        self, ax: Any = None, *, curve: Curve = "wrapping", collapse: bool = False
    ) -> Any:
        """Draws a curve of each size with Matplotlib, and returns the axes.

        A band shows its standard error. With `collapse`, the fit scales both axes.
        """
        if curve not in _LABELS:
            raise wrong_option("curve", f"one of {', '.join(_LABELS)}", curve)
        sizes = [it for it in self.sizes if getattr(it.curve[0], curve) is not None]
        if not sizes:
            raise TilewalkError(f"the study has not measured `{curve}`", "option")
        origin, stretch, power = self._scaling(curve) if collapse else (0.0, 0.0, 0.0)
        ax = _notebooks.axes(ax)
        rise: list[float] = []
        for estimate in sizes:
            points, factor = estimate.curve, estimate.size**power
            x = [(point.p - origin) * estimate.size**stretch for point in points]
            y = np.array([getattr(it, curve) for it in points]) * factor
            error = (
                np.array([getattr(it, f"{curve}_stderr") or 0 for it in points])
                * factor
            )
            [line] = ax.plot(x, y, label=f"size {estimate.size}")
            ax.fill_between(
                x, y - error, y + error, color=line.get_color(), alpha=0.3, lw=0
            )
            rise += [
                at
                for at, it in zip(x, points, strict=True)
                if 1e-3 < it.wrapping < 0.999
            ]
        ax.set(xlabel="density p", ylabel=_LABELS[curve])
        if collapse:
            scaled = f" $\\times L^{{{power:.3f}}}$" if power else ""
            ax.set(xlabel=r"$(p - p_c) L^{1/\nu}$", ylabel=_LABELS[curve] + scaled)
            if len(rise) > 1:
                ax.set_xlim(min(rise), max(rise))
        ax.legend()
        return ax

    def _scaling(self, curve: Curve) -> tuple[float, float, float]:
        """The threshold, and the powers of the size that scale the two axes."""
        if self.fit is None:
            raise TilewalkError(
                "a collapse needs a fit, and the study has none", "option"
            )
        gamma_over_nu = self.fit.gamma_over_nu
        power = {
            "core_density": None,
            "largest_cluster": self.fit.beta_over_nu,
            "mean_cluster": gamma_over_nu and -gamma_over_nu,
        }.get(curve, 0.0)
        if power is None:
            raise TilewalkError(f"the fit has no exponent for `{curve}`", "option")
        return self.fit.threshold, 1 / self.fit.nu, power

    def _repr_svg_(self) -> str:
        return _native.study_plot(self._study).decode()


class Plan(NamedTuple):
    """What `percolate` is asked for beside the options."""

    sizes: list[int]
    trials: list[int]
    first_trials: list[int]
    p: str | None
    study: Path | None


def percolate(
    size: int | Iterable[int],
    trials: int | Iterable[int],
    *,
    lattice: SiteLattice = "moore",
    min_neighbors: int | None = None,
    k: int | None = None,
    first_trial: int | Iterable[int] = 0,
    seed: int = 0,
    clusters: bool = False,
    p: Densities | None = None,
    study: FilePath | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Percolation:
    """Estimates the density at which the k-core of a random torus wraps around it.

    If it is interrupted, the `KeyboardInterrupt` has the result so far as `partial`,
    which is `None` if no trial was done.

    Args:
        size: The unit cells along each side of the torus, or several such sizes.
        trials: How many random tori to try: one number, or one for each size.
        min_neighbors: The occupied neighbors that a site needs to stay; by default, 4.
        k: Short for `min_neighbors`.
        first_trial: The number of the first trial, or one for each size, so that jobs
            can share a study.
        seed: Chooses the random tori. The number of threads changes no result.
        clusters: Also measure the largest and the mean cluster.
        p: The densities of the curves, as from, to and step. By default they resolve
            the transition at every size.
        study: A file that keeps the work as it goes, and from which a later call goes on.

    >>> round(percolate(32, 400, lattice="hex", min_neighbors=2).threshold, 2)
    0.5
    """
    options = Options(
        lattice=lattice,
        min_neighbors=min_neighbors,
        k=k,
        clusters=clusters,
        seed=str(count("seed", seed)),
        threads=threads,
        max_memory=max_memory,
    )
    plan = Plan(
        _counts("size", size),
        _counts("trials", trials),
        _counts("first_trial", first_trial),
        densities(p),
        None if study is None else file_name("study", study),
    )
    found: list[Kept] = []
    try:
        _native.percolate(plan, options, reporter(progress), found.append)
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["partial"] = percolation_of(found[0]) if found else None
        interrupt.args = (
            "the run was cut short; `partial` has the trials that were done",
        )
        raise
    return percolation_of(found[0])


def _counts(name: str, value: int | Iterable[int]) -> list[int]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return [count(name, it) for it in (cast(Any, value) if is_list else [value])]


def densities(p: Densities | None) -> str | None:
    """As the library spells them."""
    if p is None or isinstance(p, str):
        return p
    if not isinstance(p, tuple | list) or len(p) != 3:
        raise wrong_option("p", "from, to and step", p)
    return ":".join(str(real("p", number)) for number in p)


def percolation_of(kept: Kept) -> Percolation:
    text, study = kept
    keys = json.loads(text)
    sizes = keys.pop("sizes")
    for estimate in [keys, *sizes]:
        estimate["curve"] = [Point(**point) for point in estimate["curve"]]
    if "fit" in keys:
        keys["fit"] = Fit(**keys["fit"])
    sizes = [Estimate(**estimate) for estimate in sizes]
    return Percolation(**keys, sizes=sizes, _json=text, _study=study)
