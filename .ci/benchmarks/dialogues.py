"""Start-up beside an empty Rust program, and height conversions beside Python."""

import random
import subprocess
import sys
from pathlib import Path

from .measure import EXERCISES, ROOT, Command, at_least, at_most, median_seconds

HEIGHT_PEER = Path(__file__).with_name("height_peer.py")


def heights(path: Path, millions: int) -> Path:
    chance = random.Random(1)
    million = "1\n".join(f"{chance.randint(1, 9)}\n{chance.randint(0, 11)}\n" for _ in range(1_000_000))
    path.write_text("1\n".join([million] * millions) + "0\n")
    return path


def run(scratch: Path) -> None:
    (scratch / "empty.rs").write_text("fn main() {}")
    subprocess.run(["rustc", "-O", "-Clto", "-Cstrip=symbols", "empty.rs"], cwd=scratch, check=True)
    script = ROOT / "tests/transcripts/dice-1.in"
    ours, empty = median_seconds(3000, Command([EXERCISES, "dice"], script), Command([str(scratch / "empty")], script))
    at_most("one documented run / an empty Rust program", ours / empty, 1.3)

    small = Command([EXERCISES, "height"], heights(scratch / "small.in", 1))
    large = Command([EXERCISES, "height"], heights(scratch / "large.in", 10))
    peer = Command([sys.executable, str(HEIGHT_PEER)], small.stdin)
    if small.output() != peer.output():
        sys.exit("the Python peer prints something else")
    ours, python, tenfold = median_seconds(7, small, peer, large)
    at_least("1,000,000 heights: times as fast as Python", python / ours, 5)
    at_most("10,000,000 heights / 1,000,000", tenfold / ours, 12)
    at_most("10,000,000 heights: peak MB", large.peak_megabytes(), 8)
