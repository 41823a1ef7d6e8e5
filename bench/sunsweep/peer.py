"""Times insolation on one thread: peer.py FOLDER COLUMNS CELL RUNS AZIMUTH,ALTITUDE...

Reads FOLDER/heights. For each sun, prints the quickest run in seconds and writes FOLDER/mask-N.
"""

import os
import sys
import time
import timeit

os.environ["NUMBA_NUM_THREADS"] = "1"

import numpy
from insolation import insolf

folder, columns, cell, runs, *suns = sys.argv[1:]
heights = numpy.fromfile(f"{folder}/heights", numpy.float32).reshape(-1, int(columns))

# The first call compiles it.
insolf.doshade(heights[:8, :8].copy(), float(cell), insolf.normalvector(45, 45))

for index, sun in enumerate(suns):
    azimuth, altitude = map(float, sun.split(","))
    towards_sun = insolf.normalvector(90 - altitude, azimuth)

    def shade():
        global mask
        mask = insolf.doshade(heights, float(cell), towards_sun)

    # A run is too long to escape interruption on a busy machine, so only its own time is counted.
    print(min(timeit.repeat(shade, timer=time.process_time, number=1, repeat=int(runs))))
    (mask != 0).tofile(f"{folder}/mask-{index}")
