"""Times the real server on loopback. See docs/performance.md."""

import argparse
import asyncio
import json

from tests.bench.rows import ALONE, TAKING_TURNS
from tests.bench.server import fresh_server
from tests.bench.sockets import take_turns
from tests.server.client import Host

ROWS = [*TAKING_TURNS, *ALONE]
MOST_SAMPLES = 10_000


async def measure(names, samples):
    with fresh_server() as server, Host(server.url) as host:
        host.server = server
        results = await take_turns({name: row(host) for name, row in TAKING_TURNS.items() if name in names}, samples)
    return results | {name: await row(samples) for name, row in ALONE.items() if name in names}


def table(results):
    lines = [f"{'row':<10}{'p50 ms':>10}{'p99 ms':>10}{'× floor':>10}"]
    for name, row in results.items():
        line = f"{name:<10}"
        if "p50_ms" in row:
            ratio = f"{row['p50_ms'] / results['floor']['p50_ms']:.1f}" if "floor" in results else "-"
            line += f"{row['p50_ms']:>10.2f}{row['p99_ms']:>10.2f}{ratio:>10}"
        lines.append(line + "".join(f"  {key} {row[key]}" for key in row if key not in ("p50_ms", "p99_ms", "during")))
        for load, figures in row.get("during", {}).items():
            lines.append(f"{'':<10}{figures['p50_ms']:>10.2f}{figures['p99_ms']:>10.2f}{'':>10}  during {load}")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one object, with a key for each row")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--samples", type=int, default=540, metavar="N", help="for each row; default: 540")
    options = parser.parse_args()
    if not 2 <= options.samples <= MOST_SAMPLES:
        parser.error(f"--samples runs from 2 to {MOST_SAMPLES:,}.")
    results = asyncio.run(measure(options.rows, options.samples))
    print(json.dumps(results) if options.json else table(results))


if __name__ == "__main__":
    main()
