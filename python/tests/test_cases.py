"""The cases that the command passes, through the package."""

import json
from pathlib import Path
from typing import Any

import pytest

import tilewalk as tw

FOLDER = Path(__file__).parents[2] / "crates/tilewalk-cli/tests"
CASES = [
    json.loads(line)
    for file in [FOLDER / "cases.jsonl", *sorted(FOLDER.glob("cases/*.jsonl"))]
    for line in file.read_text("utf-8").splitlines()
]
SHORT_FLAGS = {"-k": "min_neighbors", "-n": "generations"}


def option(flag: str, value: str) -> tuple[str, object]:
    name = SHORT_FLAGS.get(flag, flag[2:].replace("-", "_"))
    if name == "occupied" or not value[0].isdigit() or "/" in value:
        return name, value
    base, _, power = value.replace("1e", "10^").partition("^")
    return name, int(base) ** int(power or 1)


def in_python(words: str) -> str:
    """A flag in the command's words, as Python's would name it."""
    return words.split()[0][2:].replace("-", "_") if words.startswith("--") else words


@pytest.mark.filterwarnings("ignore::tilewalk.TilewalkWarning")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_of_the_command(case: dict[str, Any]) -> None:
    job, *flags = case["args"]
    options = dict(map(option, flags[::2], flags[1::2]))
    text = case["input"]
    input = text.encode(case["encoding"]) if "encoding" in case else text
    try:
        result = getattr(tw, job)(input, **options)
    except tw.TilewalkError as error:
        report, wanted = f":{error.line}:{error.column} {error}", case.get("error")
        assert wanted is not None, report
    else:
        keys = result.to_dict()
        assert {key: keys[key] for key in case["expect"]} == case["expect"]
        report = "".join(f"note: {note}\n" for note in result.notes)
        wanted = case.get("note", [])
    assert [words for words in wanted if in_python(words) not in report] == [], report
