"""Judges a learner's answer or function, and makes inputs to try it on."""

import contextlib
import html
import io
import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from . import _native
from ._inputs import GridInput, reading
from ._options import (
    OnProgress,
    Options,
    Puzzle,
    count,
    reporter,
    seed_text,
    text,
    whole_number,
    wrong_option,
)
from ._results import Result

# The calls that a solver's traceback shows, counted from where it raised.
TRACEBACK_DEPTH = 3


class Probe(NamedTuple):
    """A tiny input, with the right answer and the one that a mistake gives."""

    input: str
    expected: int
    mistaken: int


@dataclass(frozen=True)
class Mistake:
    """A known mistake, and an input that tells it apart."""

    id: str
    description: str = field(repr=False)
    probe: Probe = field(repr=False)


class Untried(NamedTuple):
    """A known mistake that could not be run on the input, and so is not ruled out."""

    id: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Verdict(Result):
    """A result that `print` and a notebook show in words."""

    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


@dataclass(frozen=True, kw_only=True)
class Explanation(Verdict):
    """The result of `explain`.

    Attributes:
        correct: Whether the answer is right.
        expected: The right answer, which is shown only if you ask for it.
        mistakes: The known mistakes that give exactly the wrong answer on this input.
    """

    correct: bool
    expected: int = field(repr=False)
    mistakes: list[Mistake]
    untried: list[Untried] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Check(Verdict):
    """The result of `check`. The attributes from `failure` on describe a failure.

    Attributes:
        cases: The number of inputs that were tried.
        parts: Whether each part that was tried is right, by `"1"` and `"2"`.
        failure: Its kind, such as `wrong-answer` or `crash`.
        input: The input on which the solver fails.
        minimal: Whether that input cannot be shrunk further.
        stderr: What the solver raised.
        only_when: The conditions without which it passes, such as `final-newline`.
        mistakes: The mistakes that predict every answer that it gave.
    """

    passed: bool
    cases: int
    skipped: int = field(repr=False)
    seed: int = field(repr=False)
    input_file: None = field(repr=False)
    parts: dict[str, bool]
    reversed: bool = field(default=False, repr=False)
    failure: str | None = None
    input: str | None = field(default=None, repr=False)
    minimal: bool | None = field(default=None, repr=False)
    part: int | None = field(default=None, repr=False)
    expected: int | None = field(default=None, repr=False)
    got: int | str | None = field(default=None, repr=False)
    status: str | None = field(default=None, repr=False)
    stdout: str | None = field(default=None, repr=False)
    stderr: str | None = field(default=None, repr=False)
    delivered: bool | None = field(default=None, repr=False)
    started: bool | None = field(default=None, repr=False)
    only_when: list[str] = field(default_factory=list, repr=False)
    mistakes: list[Mistake] = field(default_factory=list, repr=False)
    doubtful: bool | None = field(default=None, repr=False)


def explain(
    job: Puzzle,
    input: GridInput,
    answer: int,
    *,
    part: Literal[1, 2] = 1,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Explanation:
    """Tells whether an answer is right and, if not, which known mistakes give it.

    >>> explain("flip", ["e", "e", "w"], 2).mistakes[0]
    Mistake(id='never-flipped-back')
    """
    number = whole_number(answer)
    if number is None:
        raise wrong_option("answer", "a whole number", answer)
    options = Options(part=part, threads=threads, max_memory=max_memory)
    with reading(input, options, is_grid=text("job", job) == "peel") as source:
        result, words = _native.explain(
            text("job", job), source.content, str(number), options, reporter(progress)
        )
    keys = json.loads(result)
    keys["mistakes"] = [_mistake(**mistake) for mistake in keys["mistakes"]]
    keys["untried"] = [Untried(**untried) for untried in keys["untried"]]
    return Explanation(**keys, _json=result, _text=words)


def check(
    job: Puzzle,
    solver: Callable[[str], object],
    *,
    part: Literal[1, 2] | None = None,
    seed: int | str = 0,
    messy: bool = False,
    lenient: bool = False,
    shrink: bool = True,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: OnProgress | None = None,
) -> Check:
    """Tries a solver on many inputs, and shrinks the first on which it fails.

    An exception is a failure. What the solver prints is not shown. It has no time
    limit, so stop one that hangs with Ctrl-C.

    Args:
        solver: Takes the text of an input. Returns a number, or a pair for both parts.
        part: The one part that the solver answers.
        seed: A number or a word that chooses the random inputs.
        messy: Also try inputs with other line ends and stray white space.
        lenient: Judge the logic alone, on inputs that are shaped like the puzzle's.
        shrink: Make a failing input as small as possible.

    >>> check("walk", lambda text: len(text.split(",")), part=1).passed
    False
    """
    if not callable(solver):
        raise wrong_option("solver", "a function", solver)
    options = Options(
        part=part,
        messy=messy,
        lenient=lenient,
        shrink=shrink,
        seed=seed_text(seed),
        threads=threads,
        max_memory=max_memory,
    )
    report, calls = reporter(progress), 0

    def solve(input: str) -> list[str] | str:
        nonlocal calls
        outcome, calls = _call(solver, input), calls + 1
        if report is not None:
            report("inputs", calls, None)
        return outcome

    result, words = _native.check(text("job", job), solve, options)
    keys = json.loads(result)
    keys["mistakes"] = [_mistake(**mistake) for mistake in keys.get("mistakes", [])]
    return Check(**keys, _json=result, _text=words)


def generate(
    kind: Puzzle | Literal["grid", "soup"],
    *,
    size: int | None = None,
    seed: int | str = 0,
    density: float | None = None,
    symmetry: str | None = None,
    rule: str | None = None,
    max_memory: int | None = None,
) -> str:
    """The text of a random input. A seed gives the same one as it gives the command.

    Args:
        size: The steps of a walk, the lines to flip, or the side of a grid.
        seed: A number or a word.
        density: The share of a grid's cells that is occupied, from 0 to 1.
        symmetry: That of a soup, whose seed is that of a census followed by a number.
        rule: The rule that a soup is for.

    >>> len(generate("walk", size=100, seed="ada").split(","))
    100
    """
    if not isinstance(density, int | float | np.floating | None):
        raise wrong_option("density", "a number from 0 to 1", density)
    size = None if size is None else count("size", size)
    options = Options(
        seed=seed_text(seed), symmetry=symmetry, rule=rule, max_memory=max_memory
    )
    return _native.generate(text("kind", kind), size, density, options)


def _call(solver: Callable[[str], object], input: str) -> list[str] | str:
    """The solver's answers as text, or the end of the traceback of what it raised."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return [text("answer", str(answer)) for answer in _answers(solver(input))]
    except (Exception, SystemExit) as error:
        # The first frame is this function's own.
        frames = error.__traceback__ and error.__traceback__.tb_next
        lines = traceback.format_exception(None, error, frames, -TRACEBACK_DEPTH, False)
        return text("error", "".join(lines))


def _answers(returned: Any) -> list[object]:
    if isinstance(returned, np.ndarray):
        returned = returned.tolist()
    if isinstance(returned, Mapping):
        return list(returned.values())
    if isinstance(returned, tuple | list | Iterator):
        return list(returned)
    return [] if returned is None else [returned]


def _mistake(id: str, description: str, probe: dict[str, Any]) -> Mistake:
    return Mistake(id, description, Probe(**probe))
