"""The measurements. Each prints Cardclub's figure beside the bare server's, or beside its own first one."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager
from random import Random
from statistics import median

import psutil
import uvloop

from tests.benchmarks.load import scene
from tests.benchmarks.load.clients import ApiSeat, PageSeat, Table, parrot
from tests.benchmarks.load.stage import bare, cardclub

KINDS = {"API": ApiSeat, "HTML": PageSeat}
ROUNDS = 6  # the things compared take turns, so that a busy moment of the machine falls on all of them
rng = Random(1)


@asynccontextmanager
async def seated(stage, kind, rooms):
    """On a cluster, every table has sockets on both web processes."""
    doors, gate = stage.doors(), asyncio.Semaphore(16)
    tables = [
        Table([kind(doors[(first + n) % len(doors)], room, person) for n, person in enumerate(people)])
        for first, (room, people) in enumerate(rooms)
    ]

    async def open_table(table):
        async with gate:
            await table.open()

    await asyncio.gather(*map(open_table, tables))
    try:
        yield tables
    finally:
        for table in tables:
            await table.close()


async def cpu_ms(contenders, moves):
    """For each (stage, table, repeats), the server's CPU milliseconds a move."""
    spent = [0] * len(contenders)
    for warm in (False, *[True] * ROUNDS):
        for number, (stage, table, repeats) in enumerate(contenders):
            before, count = stage.cpu(), moves // ROUNDS * repeats
            for _ in range(count):
                await table.move(rng)
            spent[number] += warm * (stage.cpu() - before) / count
    return [1000 * seconds / ROUNDS for seconds in spent]


def move(stage, options):
    """Server CPU for a three-seat move."""

    async def run(name, kind, rooms):
        async with seated(stage, kind, rooms) as [table]:
            for _ in range(8):  # to the middle of a hand, for a frame of the usual size
                await table.move(rng)
            body, *sample = table.sample
            with bare(*sample) as yardstick:
                async with seated(yardstick, parrot(kind, body), rooms) as [echo]:
                    ours, least = await cpu_ms([(stage, table, 1), (yardstick, echo, 5)], options.moves)
        print(f"{name:5} {ours:5.2f} ms of CPU a move; bare {least:.2f} ms; {ours / least:.1f} times")

    for name in options.through:
        uvloop.run(run(name, KINDS[name], scene.seat_tables(1)))


async def paced(tables, every, seconds):
    """Each table moves on a fixed schedule of its own. A move that starts late is charged for the wait."""
    began, delays = time.perf_counter(), []

    async def play(table):
        due = began + rng.uniform(0, every)
        while due < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await table.move(rng)
            delays.append(1000 * (time.perf_counter() - due))
            due += every

    gc.disable()  # this process's pauses are not the server's
    try:
        await asyncio.gather(*map(play, tables))
    finally:
        gc.enable()
    return sorted(delays)


def spread(delays):
    p99 = delays[int(0.99 * len(delays))]
    return f"{len(delays)} moves, median {median(delays):.1f} ms, p99 {p99:.1f} ms, worst {delays[-1]:.0f} ms"


def tables(stage, options):
    """Many tables at once: the time from a move to the last seat's update, and memory."""

    async def run(name, stage, kind, rooms):
        async with seated(stage, kind, rooms) as crowd:
            before = stage.cpu()
            psutil.cpu_times_percent()
            delays = await paced(crowd, options.every, options.seconds)
            busy = (stage.cpu() - before) / options.seconds
            stolen = getattr(psutil.cpu_times_percent(), "steal", 0)  # by a virtual machine's neighbours
            usage = f"{busy:.0%} of a core; {stage.megabytes():.0f} MB; {stolen}% of the machine stolen"
            print(f"{name:10} {spread(delays)}; {usage}", flush=True)
            return crowd[0].sample

    for name in options.through:
        rooms = scene.seat_tables(options.tables)
        scene.gather_statistics()
        body, *sample = uvloop.run(run(name, stage, KINDS[name], rooms))
        scene.close_all()
        with bare(*sample) as yardstick:
            uvloop.run(run(f"{name} bare", yardstick, parrot(KINDS[name], body), rooms))


def history(stage, options):
    """A move in a room's 1,000th hand, and in a database of a million moves, beside one in a new room."""

    async def run(small, early, latest):
        async with seated(small, PageSeat, early) as [new, old], seated(stage, PageSeat, latest) as [last]:
            return await cpu_ms([(small, new, 1), (small, old, 1), (stage, last, 1)], options.moves)

    early = scene.seat_tables(2)
    scene.age(early[1][0], 999)
    with cardclub(cluster=options.cluster, copy_of=stage) as small:  # so that the two databases can take turns
        for room, _ in scene.seat_tables(1_000_000 // scene.MOVES_A_HAND // 100 + 1):
            scene.age(room, 100)
        scene.close_all()
        stage.settle()
        first, late, full = uvloop.run(run(small, early, scene.seat_tables(1)))
    for name, cost in (("a new room", first), ("its 1,000th hand", late), ("a million moves", full)):
        print(f"{name:17} {cost:5.2f} ms of CPU a move; {cost / first:.2f} times")


def bots(stage, options):
    """A table of people, alone and then while strong bots think without a pause at twenty others."""

    async def hurry(table):
        [seat] = table.seats
        while True:
            await (table.move(rng) if seat.frame["prompt"] else seat.reach(seat.frame["version"] + 1))

    async def run(name, rooms, others):
        async with seated(stage, PageSeat, rooms) as people, seated(stage, ApiSeat, others) as crowd:
            playing = [asyncio.create_task(hurry(table)) for table in crowd]
            delays = await paced(people, 0.1, options.seconds)
            elsewhere = sum(table.seats[0].frame["version"] - 1 for table in crowd)
            print(f"{name:11} {spread(delays)}; {elsewhere} moves at other tables")
            for task in playing:
                task.cancel()

    uvloop.run(run("alone", scene.seat_tables(1), []))
    uvloop.run(run("beside bots", scene.seat_tables(1), scene.seat_bots(20)))
    scene.close_all()


def idle(stage, options):
    """A site that nobody is using."""
    with bare({}, {}) as yardstick:
        yardstick.settle()
        before = stage.cpu(), yardstick.cpu()
        time.sleep(options.seconds)
        ours, least = (
            (each.cpu() - was) / options.seconds for each, was in zip((stage, yardstick), before, strict=True)
        )
    print(f"idle  {ours:.2%} of a core, {stage.megabytes():.0f} MB; bare {least:.2%}")
