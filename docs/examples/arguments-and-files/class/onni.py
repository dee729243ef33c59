import sys

with open(sys.argv[1]) as text, open("count.txt", "w") as result:
    print(len(text.read().split()), file=result)
