import os
import sys

if not os.path.exists(sys.argv[1]):
    print("No such file!", file=sys.stderr)
    sys.exit(1)
with open(sys.argv[1]) as text, open("count.txt", "w") as result:
    print("Word count:", len(text.read().split()), file=result)
