"""Runs the student's game with the draws of the case's NAME.args, which are fractions from 0 to 1."""

import random
import runpy
import sys
from pathlib import Path

SOURCE: Path = Path(__file__).with_name("guess.py")

draws: list[float] = [float(word) for word in sys.argv[1:]]
later_draws: random.Random = random.Random(0)


class Scripted(random.Random):
    """The functions of `random` are built on these two methods."""

    def random(self) -> float:
        return draws.pop(0) if draws else later_draws.random()

    def _randbelow(self, count: int) -> int:
        return min(int(self.random() * count), count - 1)


scripted: Scripted = Scripted()
for name in random.__all__:
    if hasattr(scripted, name):
        setattr(random, name, getattr(scripted, name))
vars(random).update(Random=Scripted, SystemRandom=Scripted)

sys.argv = [SOURCE.name]
runpy.run_path(str(SOURCE), run_name="__main__")
