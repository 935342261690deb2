import argparse
import resource

from tests.benchmarks.load.stage import cardclub

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.load")
parser.add_argument("runs", nargs="+", choices=["idle", "move", "tables", "bots", "history"])
parser.add_argument("--cluster", action="store_true", help="two web processes, a worker, PostgreSQL and Redis")
parser.add_argument("--through", nargs="+", choices=["API", "HTML"], default=["API", "HTML"])
parser.add_argument("--moves", type=int, default=900, help="for `move` and `history`; at most 3,600")
parser.add_argument("--tables", type=int, default=1000)
parser.add_argument("--every", type=float, default=10, help="seconds between a table's moves")
parser.add_argument("--seconds", type=float, default=60, help="for `idle`, `tables` and `bots`")
options = parser.parse_args()

resource.setrlimit(resource.RLIMIT_NOFILE, (options.tables * 3 + 1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
with cardclub(cluster=options.cluster) as stage:
    stage.join()
    from tests.benchmarks.load import runs

    for name in options.runs:
        print(getattr(runs, name).__doc__, flush=True)
        getattr(runs, name)(stage, options)
