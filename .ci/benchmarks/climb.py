"""Hill-climbing towards a grid that stalls the solver: change a clue, and keep the slower grid."""

import random
import subprocess
import time

from .measure import EXERCISES

# A climb that has found nothing slower for this many changes starts again elsewhere.
PATIENCE = 4000


class Checker:
    """One `sudoku check`, which answers each grid before it gets the next."""

    def __init__(self) -> None:
        self.process = subprocess.Popen([EXERCISES, "sudoku", "check"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def seconds(self, grid: str) -> float:
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write(f"{grid}\n".encode())
        self.process.stdin.flush()
        if not self.process.stdout.readline():
            raise RuntimeError(f"no verdict on {grid}")
        return time.perf_counter() - start


def changed(grid: str, chance: random.Random) -> str:
    cells = list(grid)
    clues = [cell for cell, symbol in enumerate(cells) if symbol != "."]
    if clues and chance.random() < 0.6:
        cells[chance.choice(clues)] = "."
    if chance.random() < 0.7:
        cells[chance.randrange(81)] = chance.choice("123456789")
    return "".join(cells)


def slowest(starts: list[str], seconds: float, seed: int = 1) -> tuple[float, str]:
    chance, checker = random.Random(seed), Checker()
    deadline = time.monotonic() + seconds
    peaks: list[tuple[float, str]] = []
    while time.monotonic() < deadline:
        cost, grid, tries = 0.0, chance.choice(starts), 0
        while tries < PATIENCE and time.monotonic() < deadline:
            rival, tries = changed(grid, chance), tries + 1
            # Timing it again keeps a busy moment from passing for a slow grid.
            if checker.seconds(rival) > cost and (again := min(checker.seconds(rival) for _ in range(3))) > cost:
                cost, grid, tries = again, rival, 0
        peaks.append((cost, grid))
    checker.process.communicate()
    return max(peaks)
