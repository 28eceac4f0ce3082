import pickle
from pathlib import Path

import numpy as np
import pytest

import tilewalk as tw

EXAMPLES = Path(__file__).parents[2] / "examples"
STATES = np.array([[0, 1, 2], [2, 1, 0]])


def test_arrays_hold_states_in_both_directions():
    for rows in (
        STATES,
        STATES.astype(float),
        np.asfortranarray(STATES),
        STATES.tolist(),
    ):
        result = tw.evolve(rows, rule="/2/3")
        assert result.states == [2, 2]
        assert result.to_array().dtype == np.uint8
        assert np.array_equal(result.to_array(), STATES)
    letters = np.array(list(".|#"))[STATES]
    assert tw.evolve(letters, rule="/2/3", symbols=".|#").states == [2, 2]
    with pytest.raises(tw.TilewalkError, match="state 3"):
        tw.evolve(STATES + 1, rule="/2/3")


def test_a_cell_is_a_number_only_with_more_than_two_states():
    life, brain = tw.Universe("o!"), tw.Universe("o!", rule="BriansBrain")
    assert life[0, 0] is True
    assert life.states is None
    assert "states" not in tw.evolve(life).to_dict()
    brain[1, 0] = 2
    brain.paste(STATES, at=(0, 1))
    assert (brain[0, 0], brain[1, 0], brain.states) == (1, 2, [3, 3])
    for universe, state in (life, 2), (brain, 3), (brain, -1), (brain, 1.5):
        with pytest.raises(tw.TilewalkError):
            universe[0, 0] = state


def test_a_table_is_found_and_goes_along(tmp_path):
    table, pattern = tmp_path / "Lumber.rule", tmp_path / "trees.rle"
    table.write_text((EXAMPLES / "Lumber.rule").read_text())
    pattern.write_text("x = 3, y = 1, rule = Lumber\n3A!")
    universe = tw.Universe(pattern)
    assert tw.evolve(pattern.read_text(), rule_dir=tmp_path).rule == "Lumber"
    assert tw.evolve("3o!", rule=table).rule == "Lumber"
    table.unlink()
    assert tw.evolve(universe, generations=1).states == [5, 0]
    assert pickle.loads(pickle.dumps(universe)).states == [3, 0]
    with pytest.raises(tw.TilewalkError, match="rule_dir"):
        tw.Universe(pattern)
