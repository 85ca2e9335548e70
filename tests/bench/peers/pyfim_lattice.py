"""The lattice as frequent itemsets, by Borgelt's miners in pyfim.

    python pyfim_lattice.py DIRECT_COUNTS KIND MIN_COMMON MIN_LEVEL MAX_LEVEL

For each miner it prints the seconds to list the itemsets, the seconds only to count them, and their number. Reading
the direct counts is not timed.
"""
import gc
import sys
import time

import fim

path, kind, (min_common, min_level, max_level) = sys.argv[1], sys.argv[2], map(int, sys.argv[3:])
numbers, transactions = {}, {}
with open(path) as lines:
    for of, count, datasets in (line.rstrip("\n").split("\t") for line in lines):
        if of == kind and " " in datasets:
            transactions[tuple(numbers.setdefault(name, len(numbers)) for name in datasets.split())] = int(count)

gc.disable()
for miner in (fim.eclat, fim.fpgrowth):
    seconds = []
    for report in ("#", "a"):
        started = time.perf_counter()
        found = miner(transactions, target="s", supp=-min_common, zmin=min_level, zmax=max_level, report=report)
        seconds.append(time.perf_counter() - started)
    print(f"{seconds[1]:.2f} {seconds[0]:.2f} {len(found)}")
    del found
