#!/usr/bin/env python3
"""Referees fast games of every kind in a debug build, which checks overflows and assertions. It needs Linux.

It fails on a panic, a hang, a forfeit, or memory that grows from the first third of a match to its end.
"""

import argparse
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from common import game_names, motley

# No single game takes this many seconds, unless it hangs.
PATIENCE = 120
# The peak of memory follows the longest game so far, so it may rise by this many megabytes.
SLACK = 8


def peak_megabytes(process: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def soak(command: list[str], games: int) -> tuple[list[str], float]:
    """The faults of one match, and how much its memory grew."""
    faults, peaks = [], []
    with subprocess.Popen([*command, "--games", str(games)], stdout=subprocess.PIPE, text=True) as referee:
        assert referee.stdout
        while True:
            watchdog = threading.Timer(PATIENCE, referee.kill)
            watchdog.start()
            line = referee.stdout.readline()
            watchdog.cancel()
            if not line:
                break
            if line.startswith("Game "):
                peaks.append(peak_megabytes(referee.pid))
                faults += [line.strip()] if line.endswith(")\n") else []
    growth = max(peaks, default=0) - max(peaks[: games // 3 + 1], default=0)
    faults += (
        [f"exit {referee.returncode} after {len(peaks)} games"] if referee.returncode or len(peaks) < games else []
    )
    faults += [f"memory grew by {growth:.0f} MB"] if growth > SLACK else []
    return faults, growth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games; by default all")
    parser.add_argument("--games", type=int, default=10_000, help="in all")
    parser.add_argument("--nodes", default="60")
    parser.add_argument("--seed", default=str(os.getpid()))
    arguments = parser.parse_args()
    engine, faults, played, most_growth = motley("dev"), [], 0, 0.0
    names = arguments.names or game_names(engine)
    share = -(-arguments.games // (4 * len(names)))
    for game in names:
        for second, games in [("random", 3 * share), ("motley", share)]:
            command = [engine, "match", game, "--second", second, "--nodes", arguments.nodes, "--seed", arguments.seed]
            found, growth = soak([*command, "--option", "Hash=1", "--max-actions", "1000"], games)
            faults += [f"{game} against {second}: {fault}" for fault in found]
            played, most_growth = played + games, max(most_growth, growth)
        print(f"{game}: {played} games, {len(faults)} faults, memory grew by at most {most_growth:.1f} MB", flush=True)
    if faults:
        sys.exit(f"error: with --seed {arguments.seed}: " + "; ".join(faults))


if __name__ == "__main__":
    main()
