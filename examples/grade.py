"""Usage: python3 examples/grade.py hand-out|grade CLASS, where CLASS has a folder for each student."""

import csv
import json
import subprocess
import sys
from pathlib import Path

SECRET = "change this word"  # so that no one can work out the inputs


def tilewalk(folder: Path, *args: str) -> str:
    run = subprocess.run(
        ["tilewalk", *args], cwd=folder, stdout=subprocess.PIPE, text=True
    )
    if run.returncode not in (0, 1):
        sys.exit(f"tilewalk could not run in {folder}")
    return run.stdout


def hand_out(student: Path) -> list[object]:
    puzzle = tilewalk(student, "generate", "peel", "--seed", f"{SECRET} {student.name}")
    (student / "input.txt").write_text(puzzle)
    key = json.loads(tilewalk(student, "peel", "input.txt", "--json"))
    return [key["accessible"], key["removed"]]


def grade(student: Path) -> list[object]:
    flags = ["--json", "--lenient", "--timeout", "60", "--seed", SECRET]
    command = ["check", "peel", *flags, "--", "python3", "solve.py"]
    report = json.loads(tilewalk(student, *command))
    (student / "report.txt").write_text(report["text"], encoding="utf-8")
    return [report["parts"]["1"], report["parts"]["2"], report.get("failure")]


action = {"hand-out": hand_out, "grade": grade}[sys.argv[1]]
table = csv.writer(sys.stdout, lineterminator="\n")
table.writerow(["student", "part 1", "part 2"] + ["failure"] * (action is grade))
for student in sorted(path for path in Path(sys.argv[2]).iterdir() if path.is_dir()):
    table.writerow([student.name, *action(student)])
