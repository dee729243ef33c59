"""The height exercise as a quick, buffered Python solution."""

import sys


def main() -> None:
    read, write = sys.stdin.readline, sys.stdout.write
    write("Ohjelma muuttaa tuumina ja jalkoina annetun pituuden senteiksi.\n")
    while True:
        write("Anna pituuden jalat (1-9).\n")
        feet = int(read())
        write("Anna pituuden tuumat (0-11).\n")
        inches = int(read())
        if 1 <= feet <= 9 and 0 <= inches <= 11:
            write(f"Pituus on {(feet * 12 + inches) * 254 / 100} cm.\n")
        else:
            write("Antamasi luvut eivat ole sallitulla valilla!\n")
        write("Haluatko jatkaa (1 = kylla / 0 = ei)?\n")
        if int(read()) == 0:
            break
    write("Ohjelman suoritus paattyy.\n")


main()
