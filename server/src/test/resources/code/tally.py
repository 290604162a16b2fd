"""Reads (field, kilos) sorted by field, and writes each field's letter from compass.txt, its count and its kilos."""
import itertools
import sys

with open("compass.txt") as compass:
    letters = dict(line.split() for line in compass)
rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for field, group in itertools.groupby(rows, lambda row: row[0]):
    kilos = [row[1] for row in group]
    print(letters.get(field, "\\N"), len(kilos), sum(float(k) for k in kilos if k != "\\N"), sep="\t")
