"""Times the real server on loopback. See docs/performance.md."""

import argparse
import asyncio
import json
import statistics
import tempfile
from contextlib import AsyncExitStack, aclosing

from tests.bench.rows import ROWS
from tests.server.client import Host
from tests.servers import Server

# One round of the fight. Rows take turns, a block each, so that a noisy moment falls on all of them.
BLOCK = 18
WARM_UP = 2 * BLOCK
MOST_SAMPLES = 10_000


async def measure(host, names, samples):
    times = {name: [] for name in names}
    async with AsyncExitStack() as stack:
        rows = {name: await stack.enter_async_context(aclosing(ROWS[name](host))) for name in names}
        for done in range(0, WARM_UP + samples, BLOCK):
            for name, row in rows.items():
                times[name] += [await anext(row) for _ in range(min(BLOCK, WARM_UP + samples - done))]
    return {name: summary(each[WARM_UP:]) for name, each in times.items()}


def summary(times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return {"p50_ms": round(cuts[49], 3), "p99_ms": round(cuts[98], 3)}


def table(results):
    lines = [f"{'row':<8}{'p50 ms':>10}{'p99 ms':>10}{'× floor':>10}"]
    for name, row in results.items():
        ratio = f"{row['p50_ms'] / results['floor']['p50_ms']:.1f}" if "floor" in results else "-"
        lines.append(f"{name:<8}{row['p50_ms']:>10.2f}{row['p99_ms']:>10.2f}{ratio:>10}")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one object, with a key for each row")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--samples", type=int, default=540, metavar="N", help="for each row; default: 540")
    options = parser.parse_args()
    if not 2 <= options.samples <= MOST_SAMPLES:
        parser.error(f"--samples runs from 2 to {MOST_SAMPLES:,}.")
    with (
        tempfile.TemporaryDirectory(prefix="rushlight-bench-") as data,
        Server(data, env={"DJANGO_SETTINGS_MODULE": "tests.bench.settings"}) as server,
        Host(server.url) as host,
    ):
        results = asyncio.run(measure(host, options.rows, options.samples))
    print(json.dumps(results) if options.json else table(results))


if __name__ == "__main__":
    main()
