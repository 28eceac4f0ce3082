"""The pickles of earlier releases open whole.

The folders in `released` are never edited: if a test here fails, the package is at fault.
"""

import hashlib
import json
import pickle
from pathlib import Path

import pytest

import tilewalk as tw

RELEASE = Path(__file__).parent / "released" / "0.2.0"


def digest(array):
    return hashlib.sha256(repr(array.tolist()).encode()).hexdigest()[:16]


def facts(it):
    """What the release gave for the same pickle."""
    if isinstance(it, tw.Universe):
        found = {
            "rule": it.rule,
            "generation": it.generation,
            "bounds": list(it.bounds),
        }
        if it.bounds.width < 100:
            found["array"] = digest(it.to_array())
        it.advance(5)
        return found | {"later": digest(it.cells())}
    names = [
        name for name in ("route", "cells", "core", "round_map") if hasattr(it, name)
    ]
    found = it.to_dict() | {name: digest(getattr(it, name)) for name in names}
    if isinstance(it, tw.Percolation):
        later = tw.percolate([8, 12], 5, seed=3, first_trial=20)
        found = {"threshold": it.threshold, "pooled": tw.pool([it, later]).threshold}
    return found


@pytest.mark.parametrize(
    "path", sorted(RELEASE.glob("pickles/*")), ids=lambda it: it.stem
)
def test_a_pickle_of_0_2_0_opens_whole(path):
    records = map(json.loads, (RELEASE / "facts.jsonl").read_text().splitlines())
    [old] = [record["facts"] for record in records if record["name"] == path.stem]
    new = facts(pickle.loads(path.read_bytes()))
    assert {key: new[key] for key in old} == old
