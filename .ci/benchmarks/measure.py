"""Timing commands side by side, and holding the results to their targets."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXERCISES = str(ROOT / "target/release/exercises")
# Unbuffered output would halve a Python peer's speed, and a version manager's shim would slow its start.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}:{ENVIRONMENT['PATH']}"

missed: list[str] = []


@dataclass
class Command:
    words: list[str]
    stdin: Path = Path(os.devnull)
    may_fail: bool = False

    def spawn(self) -> int:
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, self.stdin, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ]
        return os.posix_spawnp(self.words[0], self.words, ENVIRONMENT, file_actions=streams)

    def __call__(self) -> None:
        self.check(os.waitpid(self.spawn(), 0)[1])

    def check(self, status: int) -> None:
        if status != 0 and not self.may_fail:
            sys.exit(f"failed: {' '.join(self.words)}")

    def output(self) -> bytes:
        with self.stdin.open("rb") as stdin:
            return subprocess.check_output(self.words, stdin=stdin, env=ENVIRONMENT)

    def peak_megabytes(self) -> float:
        """The process's own high-water mark; getrusage would mix in its parent and children."""
        pid, kibibytes = self.spawn(), 0
        while (ended := os.waitpid(pid, os.WNOHANG))[0] == 0:
            for line in Path(f"/proc/{pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    kibibytes = int(line.split()[1])
            time.sleep(0.005)
        self.check(ended[1])
        if kibibytes == 0:
            sys.exit(f"too brief to measure: {' '.join(self.words)}")
        return kibibytes * 1024 / 1e6


def median_seconds(rounds: int, *works: Callable[[], None]) -> list[float]:
    """The works take turns, so that a busy moment slows them all."""
    samples: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, times in zip(works, samples):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return [statistics.median(times) for times in samples]


def at_most(name: str, value: float, limit: float) -> None:
    report(name, value, f"at most {limit}", value <= limit)


def at_least(name: str, value: float, limit: float) -> None:
    report(name, value, f"at least {limit}", value >= limit)


def show(name: str, value: float) -> None:
    print(f"{name:<62}{value:8.2f}", flush=True)


def report(name: str, value: float, target: str, is_met: bool) -> None:
    print(f"{name:<62}{value:8.2f}  {target:<12} {'ok' if is_met else 'MISSED'}", flush=True)
    if not is_met:
        missed.append(name)
