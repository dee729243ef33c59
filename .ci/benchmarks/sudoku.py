"""Solving and generating, beside qqwing (Debian's package of that name)."""

import os
import shutil
import sys
from pathlib import Path

from . import climb
from .measure import EXERCISES, ROOT, Command, at_least, at_most, median_seconds, show

SUDOKU = [EXERCISES, "sudoku"]


def compare_solving(puzzles: Path) -> None:
    ours = Command([*SUDOKU, "solve"], puzzles)
    peer = Command(["qqwing", "--solve", "--count-solutions", "--one-line"], puzzles)
    if ours.output().split() != [word for word in peer.output().split() if len(word) == 81]:
        sys.exit(f"qqwing solves {puzzles.name} differently")
    our_time, peer_time = median_seconds(15, ours, peer)
    at_least(f"solving {puzzles.name}: times as fast as qqwing", peer_time / our_time, 10)


def compare_cores(puzzles: Path, scratch: Path) -> None:
    long = scratch / "long.txt"
    long.write_bytes((puzzles.read_bytes().rstrip() + b"\n") * 100)
    check = Command([*SUDOKU, "check", str(long)])
    one_core = Command(["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *check.words])
    every, one = median_seconds(9, check, one_core)
    show(f"{puzzles.name} 100 times: every core against one", one / every)
    if earlier := os.environ.get("EARLIER_BINARY"):
        for command in ("check", "solve"):
            both = [Command([binary, "sudoku", command, str(long)]) for binary in (EXERCISES, earlier)]
            now, then = median_seconds(9, *both)
            show(f"{puzzles.name} 100 times: {command} against the earlier binary", then / now)


def run(scratch: Path, puzzle_files: list[Path]) -> None:
    if not shutil.which("qqwing"):
        sys.exit("this part needs qqwing: apt-get install qqwing")
    hard = [*SUDOKU, "generate", "--difficulty", "hard", "--seed", "1", "--count"]
    thousand = Command([*hard, "1000"]).output()
    (scratch / "generated-hard.txt").write_bytes(thousand)
    for puzzles in [scratch / "generated-hard.txt", *puzzle_files]:
        compare_solving(puzzles)
        compare_cores(puzzles, scratch)

    peer = Command(["qqwing", "--generate", "200", "--difficulty", "intermediate", "--one-line"])
    our_time, peer_time = median_seconds(3, Command([*hard, "200"]), peer)
    at_least("generating hard puzzles: times as fast as qqwing", peer_time / our_time, 5)

    traps = (ROOT / "tests/puzzles/traps.tsv").read_text().splitlines()[1:]
    solves = [Command([*SUDOKU, "check", row.split("\t")[1]], may_fail=True) for row in traps]
    at_most("the slowest trap grid: milliseconds, whole process", 1000 * max(median_seconds(5, *solves)), 50)

    starts = [grid for row in traps if len(grid := row.split("\t")[1]) == 81]
    seconds, grid = climb.slowest(starts, 60)
    at_most("the slowest grid of a minute's climb: milliseconds", 1000 * seconds, 100)
    print(f"  {grid}")

    peaks: list[float] = []
    for thousands in (10, 100):
        (scratch / "many.txt").write_bytes(thousand * thousands)
        peaks.append(Command([*SUDOKU, "solve", str(scratch / "many.txt")]).peak_megabytes())
    at_most("peak memory for 100,000 puzzles / for 10,000", peaks[1] / peaks[0], 1.1)
