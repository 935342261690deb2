"""How evenly a full round robin spreads meetings, for up to 24 players at tables of 2 to 8.

python -m tests.benchmarks.schedules
"""

import time
from collections import Counter

from leagues.schedule.draws import TABLE_SIZES, round_robin, rounds_to_meet, table_sizes
from tests.leagues.test_schedule import meetings

MOST_PLAYERS = 24

if __name__ == "__main__":
    print("table  schedules by (most meetings of a pair - fewest)   pairs that never meet   slowest, CPU s")
    for size in TABLE_SIZES:
        spreads, unmet, pairs, slowest = Counter(), 0, 0, 0
        for count in range(size, MOST_PLAYERS + 1):
            sizes, start = table_sizes(count, size), time.process_time()
            met = meetings(range(count), round_robin(range(count), sizes, rounds_to_meet(count, sizes)))
            spreads[max(met) - min(met)] += 1
            unmet, pairs, slowest = unmet + met.count(0), pairs + len(met), max(slowest, time.process_time() - start)
        print(f"{size:5}  {dict(sorted(spreads.items()))!s:50}{unmet / pairs:21.1%}{slowest:17.1f}")
