"""Real hands over real loopback sockets, beside a bare uvicorn. Run `python -m tests.benchmarks.load --help`."""
