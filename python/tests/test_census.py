"""The census, its files and its soups."""

import pickle

import pytest
from PIL import Image

import tilewalk as tw


def test_a_sample_soup_leaves_its_object():
    found = tw.census(40, rule="B2o/S2m34H", symmetry="C6", seed="hex")
    rarest = found.census[-1]
    objects = tw.identify(found.soup(rarest.samples[0])).objects
    assert rarest.apgcode in [it.apgcode for it in objects]
    assert found.objects == sum(entry.count for entry in found.census)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_study_goes_on_and_pools_with_a_result(tmp_path):
    study = tmp_path / "study.json"
    tw.census(10, study=study)
    assert tw.census(25, study=study) == tw.census(25)
    assert tw.pool([tw.census(5, first_soup=25), str(study)]) == tw.census(30)
    kept = study.read_bytes()
    with pytest.raises(tw.TilewalkError, match="another study"):
        tw.census(30, seed=1, study=study)
    assert study.read_bytes() == kept
    with pytest.raises(tw.TilewalkError, match="takes a list"):
        tw.pool([tw.census(1), tw.percolate(8, 1)])


def test_a_census_is_saved_as_a_table_or_a_sheet(tmp_path):
    found = tw.census(30)
    found.save(tmp_path / "table.csv")
    first = (tmp_path / "table.csv").read_text().splitlines()[1]
    assert first.startswith(f"xs4_33,{found.census[0].count},block,")
    found.save(tmp_path / "sheet.png", theme="dark")
    assert max(Image.open(tmp_path / "sheet.png").convert("RGB").getpixel((0, 0))) < 60
    with pytest.raises(tw.TilewalkError, match="as a table"):
        found.save(tmp_path / "sheet.gif")


def test_identify_names_the_objects():
    found = tw.identify("b2o$2o$bo!")
    assert (found.kind, found.start) == ("settled", 1103)
    assert found.objects[1] == tw.ObjectCount("xq4_153", 6, "glider")
