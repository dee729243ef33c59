"""Grading a platform's zip, beside the same class in folders."""

import shutil
from pathlib import Path

from .measure import EXERCISES, Command, at_most, median_seconds

CASES = 10
PROGRAM = "read n; echo $((2 * n))\n"


def run(scratch: Path) -> None:
    exercise = scratch / "twice"
    exercise.mkdir()
    for case in range(CASES):
        (exercise / f"{case}.in").write_text(f"{case}\n")
        (exercise / f"{case}.out").write_text(f"{2 * case}\n")

    for students in (300, 3000):
        folder = scratch / f"class-{students}"
        for student in range(students):
            own = folder / f"Student {student}_{student}_assignsubmission_file"
            own.mkdir(parents=True)
            (own / "twice.sh").write_text(PROGRAM)
            (own / "README.md").write_text("Doubles a number.\n")
        zipped, in_folders = (
            Command([EXERCISES, "grade", str(exercise), path, "--run", "sh {}", "--out", f"{path}-results"])
            for path in (shutil.make_archive(str(folder), "zip", folder), str(folder))
        )
        from_zip, from_folders = median_seconds(3, zipped, in_folders)
        at_most(f"grading a zip of {students} students / the same in folders", from_zip / from_folders, 1.2)
        at_most(f"grading a zip of {students} students: the grader's peak MB", zipped.peak_megabytes(), 50)
