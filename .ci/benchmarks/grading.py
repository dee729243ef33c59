"""Grading a class, beside only building and launching its programs."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .dialogues import HEIGHT_PEER
from .measure import EXERCISES, Command, at_most, median_seconds

C_PEER = HEIGHT_PEER.with_suffix(".c")
STUDENTS = 10


def grading(folder: Path, program: Path, students: int, *options: str) -> Command:
    folder.mkdir()
    for student in range(students):
        shutil.copy(program, folder / f"{student}{program.suffix}")
    return Command([EXERCISES, "grade", "height", str(folder), "--format", "csv", *options])


def on_every_core(students: list[list[Command]]) -> None:
    """Each student's commands run in turn."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda commands: [command() for command in commands], students))


def own_exercise(folder: Path) -> Path:
    """The height converter as a teacher's own exercise, with 20 cases of two heights each."""
    folder.mkdir()
    shutil.copy(HEIGHT_PEER, folder / "model.py")
    for case in range(20):
        (folder / f"{case}.in").write_text(f"{1 + case % 9}\n{case % 12}\n1\n5\n7\n0\n")
    return folder


def run(scratch: Path) -> None:
    # One case is also played at a terminal.
    runs = len(Command([EXERCISES, "grade", "height", "--list"]).output().splitlines()) + 1
    script = scratch / "one.in"
    script.write_text("5\n7\n0\n")

    out = ["--out", str(scratch / "results")]
    small = grading(scratch / "small", HEIGHT_PEER, STUDENTS, *out)
    large = grading(scratch / "large", HEIGHT_PEER, 10 * STUDENTS, *out)
    launches = [[Command(["python3", str(HEIGHT_PEER)], script)] * runs] * STUDENTS
    ours, bare = median_seconds(15, small, lambda: on_every_core(launches))
    at_most(f"grading {STUDENTS} Python programs / launching them as often", ours / bare, 1.1)
    ours, tenfold = median_seconds(3, small, large)
    at_most(f"grading {10 * STUDENTS} programs / {STUDENTS}, with --out", tenfold / ours, 12)
    at_most(f"grading {10 * STUDENTS} programs with --out: the grader's peak MB", large.peak_megabytes(), 50)

    piped = grading(scratch / "piped", HEIGHT_PEER, STUDENTS)
    at_terminal = Command([*piped.words, "--terminal"])
    typed, in_pipe = median_seconds(15, at_terminal, piped)
    at_most(f"grading {STUDENTS} Python programs with --terminal / in a pipe", typed / in_pipe, 1.3)

    exact = Command([EXERCISES, "grade", str(own_exercise(scratch / "own")), str(scratch / "piped")])
    free, in_pipe = median_seconds(15, Command([*exact.words, "--any-wording"]), exact)
    at_most(f"grading {STUDENTS} Python programs with --any-wording / without", free / in_pipe, 1.3)

    executables = [str(scratch / f"built-{student}") for student in range(STUDENTS)]
    builds = [
        [Command(["cc", "-o", executable, str(C_PEER), "-lm"]), *[Command([executable], script)] * runs]
        for executable in executables
    ]
    ours, bare = median_seconds(15, grading(scratch / "c", C_PEER, STUDENTS), lambda: on_every_core(builds))
    at_most(f"grading {STUDENTS} C programs / compiling once and launching", ours / bare, 1.6)
