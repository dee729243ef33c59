"""Grading a class, beside only launching its programs."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .dialogues import HEIGHT_PEER
from .measure import EXERCISES, Command, at_most, median_seconds

STUDENTS = 10


def grading(folder: Path, students: int) -> Command:
    folder.mkdir()
    for student in range(students):
        shutil.copy(HEIGHT_PEER, folder / f"{student}.py")
    return Command([EXERCISES, "grade", "height", str(folder), "--format", "csv"])


def run(scratch: Path) -> None:
    # One case is also played at a terminal.
    runs = len(Command([EXERCISES, "grade", "height", "--list"]).output().splitlines()) + 1
    small, large = grading(scratch / "small", STUDENTS), grading(scratch / "large", 10 * STUDENTS)
    (scratch / "one.in").write_text("5\n7\n0\n")
    launch = Command(["python3", str(HEIGHT_PEER)], scratch / "one.in")

    def launch_all() -> None:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(lambda _: launch(), range(STUDENTS * runs)))

    ours, launches, tenfold = median_seconds(3, small, launch_all, large)
    at_most(f"grading {STUDENTS} programs / launching them as often", ours / launches, 1.2)
    at_most(f"grading {10 * STUDENTS} programs / {STUDENTS}", tenfold / ours, 12)
    at_most(f"grading {10 * STUDENTS} programs: the grader's peak MB", large.peak_megabytes(), 50)
