"""`check` of a function, `explain` and `generate`."""

import sys
from typing import Any

import numpy as np
import pytest

import tilewalk as tw

STEPS = {
    "n": (0, -1),
    "ne": (1, -1),
    "se": (1, 0),
    "s": (0, 1),
    "sw": (-1, 1),
    "nw": (-1, 0),
}


def places(text: str) -> Any:
    return np.cumsum([STEPS[step] for step in text.strip().split(",")], axis=0).T


def solve(text: str) -> tuple[Any, Any]:
    q, r = places(text)
    distances = (abs(q) + abs(r) + abs(q + r)) / 2
    return distances[-1], distances.max()


def test_a_right_function_passes_however_it_returns_its_answers(
    capsys: pytest.CaptureFixture[str],
) -> None:
    def chatty(text: str) -> object:
        print("thinking")
        return dict(zip("ab", solve(text), strict=True))

    for solver in [solve, chatty, lambda text: np.array(solve(text), int)]:
        report = tw.check("walk", solver)
        assert (report.passed, report.parts) == (True, {"1": True, "2": True})
    assert tw.check("walk", lambda text: solve(text)[1], part=2, seed="ada").passed
    assert capsys.readouterr().out == ""


def test_a_solver_may_call_the_package() -> None:
    assert tw.check("peel", lambda text: tw.peel(text).accessible, part=1).passed


def test_a_wrong_function_gets_a_small_input_and_its_mistake() -> None:
    report = tw.check("walk", lambda text: abs(places(text)[:, -1]).sum(), part=1)
    assert (report.failure, report.expected, report.got) == ("wrong-answer", 1, 2)
    assert report.input in ("ne\n", "sw\n")
    probe = report.mistakes[0].probe
    assert abs(places(probe.input)[:, -1]).sum() == probe.mistaken != probe.expected


@pytest.mark.parametrize("exception", [KeyError, SystemExit, RecursionError])
def test_an_exception_is_a_failure_with_the_input_that_raises_it(
    exception: type[BaseException],
) -> None:
    def solver(text: str) -> object:
        if "sw" in text:
            raise exception("<b>")
        return solve(text)

    report = tw.check("walk", solver)
    assert (report.passed, report.failure, report.input) == (False, "crash", "sw\n")
    assert exception.__name__ in str(report)
    assert '_learn.py", line' not in str(report).replace("test_learn", "")
    assert "&lt;b&gt;" in report._repr_html_()


def test_a_function_that_returns_nothing_fails() -> None:
    assert tw.check("flip", lambda text: None).failure == "no-answer"


def test_ctrl_c_in_the_solver_ends_the_check() -> None:
    def solver(text: str) -> int:
        raise KeyboardInterrupt

    out = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        tw.check("walk", solver)
    assert sys.stdout is out


def test_explain_words_its_verdict_and_keeps_the_answer_to_itself() -> None:
    text = tw.generate("peel", size=90, seed=3)
    cells = np.array([list(row) for row in text.split()]) == "@"
    right = tw.peel(cells).removed
    assert tw.explain("peel", cells, right, part=2).correct
    wrong = tw.explain("peel", cells, tw.peel(cells).accessible, part=2)
    assert (wrong.correct, wrong.expected) == (False, right)
    assert wrong.mistakes and "Run your program" in str(wrong)
    assert str(right) not in str(wrong) + repr(wrong)
    assert not tw.explain("walk", "n", 10**30).correct


def test_generate_gives_the_commands_text_within_the_limit() -> None:
    assert (
        tw.generate("grid", size=4, density=0.5, seed=3) == "@...\n.@@.\n.@.@\n@@@@\n"
    )
    with pytest.raises(tw.TilewalkError, match="memory limit"):
        tw.generate("grid", size=10**9, max_memory=1 << 20)
