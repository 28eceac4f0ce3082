"""Percolation studies: their options, their files and their parts."""

import pickle
from pathlib import Path
from typing import get_args

import pytest
from matplotlib.figure import Figure

import tilewalk as tw
from tilewalk._percolation import SiteLattice

STUDY = {"size": [4, 8, 16], "lattice": "3.3.4.3.4", "k": 3, "clusters": True}


def test_the_type_of_lattices_lists_those_of_the_library():
    with pytest.raises(tw.TilewalkError) as error:
        tw.percolate(4, 1, lattice="penrose")
    assert str(error.value).endswith(", ".join(get_args(SiteLattice)))


def test_the_attributes_are_the_keys_of_the_json():
    found = tw.percolate(**STUDY, trials=[60, 40, 20], p=(0.6, 0.8, 0.1))
    keys = found.to_dict()
    assert [size.trials for size in found.sizes] == [60, 40, 20]
    assert [point._asdict() for point in found.curve] == keys["curve"]
    assert [point.p for point in found.curve] == [0.6, 0.7, 0.8]
    assert vars(found.fit) == keys["fit"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_study_goes_on_and_pools_with_results_and_tables(tmp_path):
    study, table = tmp_path / "study.json", tmp_path / "trials.csv"
    tw.percolate(**STUDY, trials=5, study=study)
    first = tw.percolate(**STUDY, trials=[30, 20, 10], study=study)
    assert tw.pool([study]) == first
    later = tw.percolate(**STUDY, trials=10, first_trial=[30, 20, 10])
    whole = tw.percolate(**STUDY, trials=[40, 30, 20], p="0.5:1:0.01")
    assert tw.pool([later, str(study)], p=(0.5, 1, 0.01)) == whole
    later.save_trials(table)
    pooled = tw.pool([study, table])
    assert (pooled.fit.nu, pooled.fit.beta_over_nu) == (whole.fit.nu, None)
    assert pooled.curve[700].core_density is None
    with pytest.raises(tw.TilewalkError, match="another study"):
        tw.percolate(**STUDY, trials=50, seed=1, study=study)


def test_an_interrupt_carries_the_trials_that_are_done():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="cut short") as caught:
        tw.percolate(32, 10**7, progress=interrupt)
    partial = caught.value.partial
    assert partial.cut_short
    assert tw.pool([partial]) == tw.percolate(32, partial.trials)


def test_a_released_pickle_pools_to_the_curves_of_one_run():
    path = Path(__file__).parent / "released/0.2.0/pickles/percolate.pickle"
    old = pickle.loads(path.read_bytes())
    pooled = tw.pool([old, tw.percolate([8, 12], 5, seed=3, first_trial=20)])
    whole = tw.percolate([8, 12], 25, seed=3)
    assert [at[:6] for at in pooled.curve] == [at[:6] for at in whole.curve]
    assert old.fit is None and len(old.plot(Figure().subplots()).lines) == 2


def test_a_collapse_is_scaled_by_the_fit():
    found = tw.percolate(**STUDY, trials=40)
    ax = found.plot(Figure().subplots(), curve="mean_cluster", collapse=True)
    at, fit = found.curve[700], found.fit
    x = (at.p - fit.threshold) * 16 ** (1 / fit.nu)
    y = at.mean_cluster / 16**fit.gamma_over_nu
    assert list(ax.lines[2].get_xydata()[700]) == pytest.approx([x, y])
    with pytest.raises(tw.TilewalkError, match="needs a fit"):
        tw.percolate(8, 5).plot(collapse=True)
    with pytest.raises(tw.TilewalkError, match="has not measured"):
        tw.percolate(8, 5).plot(curve="largest_cluster")
