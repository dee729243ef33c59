import sys
from pathlib import Path

try:
    words: list[str] = Path(sys.argv[1]).read_text().split()
except OSError:
    sys.exit("Cannot read the file.")
Path("count.txt").write_text(f"{len(words)} words\n")
