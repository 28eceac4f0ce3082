"""Long calls share the interpreter, stop when told to, and work after a fork."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
from reference import soup

import tilewalk as tw

# None of these would end within a day.
ENDLESS: dict[str, Callable[..., object]] = {
    "evolve": lambda **more: tw.evolve(
        soup(200, 200), rule="B2/S12", edges="wrap", generations=10**15, **more
    ),
    "hashlife": lambda **more: tw.evolve(
        soup(200, 200), rule="B2/S12", engine="hashlife", generations=10**12, **more
    ),
    "identify": lambda **more: tw.identify(
        soup(200, 200), rule="B2/S12", edges="wrap", max_generations=10**15, **more
    ),
    "flip": lambda **more: tw.flip(tw.generate("flip"), days=10**9, **more),
    "percolate": lambda **more: tw.percolate(1024, 10**7, **more),
}


class Enough(Exception):
    pass


def stop(progress: tw.Progress) -> None:
    raise Enough(progress, threading.current_thread())


@pytest.mark.parametrize("job", ENDLESS)
def test_another_thread_runs_and_its_ctrl_c_stops_the_call(job: str) -> None:
    timer = threading.Timer(0.15, signal.raise_signal, [signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[job]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("job", ENDLESS)
def test_progress_comes_on_the_calling_thread_and_can_stop_the_call(job: str) -> None:
    with pytest.raises(Enough) as raised:
        ENDLESS[job](progress=stop)
    assert raised.value.args[1] is threading.current_thread()


def test_a_short_call_reports_its_end() -> None:
    reports: list[tw.Progress] = []
    tw.percolate(8, 30, progress=reports.append)
    assert reports[-1] == ("trials", 30, 30)


def test_a_stopped_universe_goes_on_from_where_it_is() -> None:
    options: dict[str, Any] = {"rule": "B2/S12", "edges": "wrap"}
    life = tw.Universe(soup(200, 200), **options)
    with pytest.raises(Enough):
        life.advance(10**15, progress=stop)
    life.advance(1)
    again = tw.evolve(soup(200, 200), generations=life.generation, **options)
    assert (life.to_array() == again.to_array()).all()


def test_the_memory_limit_is_an_error_that_names_its_option() -> None:
    with pytest.raises(tw.TilewalkError, match=r"1 MiB.*`max_memory`") as error:
        tw.peel(soup(2048, 2048), max_memory=1 << 20)
    assert error.value.kind == "limit"


def test_threads_may_call_at_once_and_change_no_result() -> None:
    cells = soup(1500, 1500)
    with ThreadPoolExecutor() as executor:
        results = list(
            executor.map(lambda n: tw.peel(cells, threads=n), [1, 2, 3, 10**9])
        )
    assert results == [results[0]] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="fork is for Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_universe_whose_threads_have_started_works_after_a_fork() -> None:
    life = tw.Universe(soup(2000, 2000, 0.4), engine="chunks", threads=2)
    life.advance(2)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()

    def go_on() -> None:
        life.advance(2)
        answers.put((life.population, tw.percolate(64, 40, threads=2).threshold))

    context.Process(target=go_on, daemon=True).start()
    from_child = answers.get(timeout=120)
    go_on()
    assert from_child == answers.get(timeout=120)
