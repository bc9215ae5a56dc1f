#!/usr/bin/env python3
"""Has motley play itself in every game, and prints a table of how the games went. It fails on any forfeit."""

import argparse
import re
import sys

from common import game_names, motley, output_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games; by default all")
    parser.add_argument("--games", default="20")
    parser.add_argument("--tc", default="1+0.01")
    parser.add_argument("--concurrency", default="1")
    arguments = parser.parse_args()
    engine, faults = motley(), []
    print("| game | first mover | draws | actions | endings |\n|---|--:|--:|--:|---|")
    for game in arguments.names or game_names(engine):
        flags = ["--games", arguments.games, "--tc", arguments.tc, "--concurrency", arguments.concurrency]
        report = output_of([engine, "match", game, "--seed", "1", *flags])
        cells = re.findall(r"^(?:First mover|Draws|Length|Endings): (.*?)(?: actions)?$", report, re.MULTILINE)
        print(f"| {game} | {' | '.join(cells)} |", flush=True)
        faults += [f"{game}: {line}" for line in report.splitlines() if re.match(r"Game .*\)$", line)]
    if faults:
        sys.exit("error: " + "; ".join(faults))


if __name__ == "__main__":
    main()
