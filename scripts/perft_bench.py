#!/usr/bin/env python3
"""Times perft beside the peers: one thread, no hash table, taking turns, the best of several rounds."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from common import ROOT, Uci, game_names, motley, output_of, program

# A counter takes a game, a depth and a FEN, and returns the leaves and the seconds.
Counter = Callable[[str, int, str], tuple[int, float]]

WORKLOADS = {
    "chess": [
        (6, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        (5, "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/P3BPPP/R1BQ1RK1 w - - 0 9"),
        (5, "r3k2r/ppq1bppp/2n1bn2/3pp3/2P1P3/2N1BN2/PP1QBPPP/R3K2R w KQkq - 0 11"),
        (6, "8/2r2pk1/6p1/1P5p/7P/4N1P1/5PK1/1R6 b - - 0 40"),
    ],
    "crazyhouse": [
        (6, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1"),
        (4, "r1bq1rk1/pp3ppp/2n1p3/3p4/3P4/2PBP3/P4PPP/R1BQ1RK1[NPnnb] w - - 0 12"),
        (5, "r1bqk2r/ppp2ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPP2PPP/R1BQK2R[Pp] w KQkq - 0 7"),
    ],
}
LIBRARIES = {"chess": ["cozy-chess", "shakmaty"], "crazyhouse": ["shakmaty"]}
ENGINES = {"chess": ["stockfish", "fairy-stockfish"], "crazyhouse": ["fairy-stockfish"]}
# A game without a peer is counted one level deeper until that takes this long.
LEAST_SECONDS = 0.4


def timed(command: list[str]) -> tuple[int, float]:
    start = time.perf_counter()
    leaves = int(output_of(command).split()[-1])
    return leaves, time.perf_counter() - start


def by_motley(engine: str) -> Counter:
    return lambda game, depth, fen: timed([engine, "perft", game, str(depth), *(["--fen", fen] if fen else [])])


def by_library(name: str) -> Counter:
    crate = ROOT / "scripts" / "peers"
    features = ["--features", "pext"] if "bmi2" in Path("/proc/cpuinfo").read_text() else []
    subprocess.run(
        ["cargo", "build", "--release", "--quiet", "--target-dir", "target", *features], cwd=crate, check=True
    )
    return lambda game, depth, fen: timed([str(crate / "target" / "release" / "peers"), name, game, str(depth), fen])


def by_engine(name: str) -> Counter:
    """The engine's start-up is left out of its time."""

    def count(game: str, depth: int, fen: str) -> tuple[int, float]:
        with Uci(program(name), game) as engine:
            engine.ask(f"position fen {fen}\nisready", "readyok")
            start = time.perf_counter()
            return int(engine.ask(f"go perft {depth}", "Nodes searched")[-1].split()[-1]), time.perf_counter() - start

    return count


def race(game: str, counters: dict[str, Counter], rounds: int) -> dict[str, float]:
    """Each counter's speed over the game's workload, in millions of leaves a second."""
    leaves, seconds = 0, dict.fromkeys(counters, 0.0)
    for depth, fen in WORKLOADS[game]:
        runs = [(name, *count(game, depth, fen)) for _ in range(rounds) for name, count in counters.items()]
        if len({counted for _, counted, _ in runs}) > 1:
            sys.exit(f"error: the counts differ in {fen}: {runs}")
        leaves += runs[0][1]
        for name in counters:
            seconds[name] += min(taken for runner, _, taken in runs if runner == name)
    return {name: leaves / taken / 1e6 for name, taken in seconds.items()}


def speed_from_start(game: str, count: Counter, rounds: int) -> float:
    depth = next(depth for depth in range(1, 100) if count(game, depth, "")[1] >= LEAST_SECONDS)
    return max(leaves / taken / 1e6 for leaves, taken in (count(game, depth, "") for _ in range(rounds)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default all; chess is always timed")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    engine, yardstick = motley(), 0.0
    print("| game | M leaves/s | peer | its M leaves/s | ratio |\n|---|--:|---|--:|--:|")
    for game in dict.fromkeys(["chess", *(arguments.games or game_names(engine))]):
        if game in WORKLOADS:
            peers = {name: by_library(name) for name in LIBRARIES[game]} | {
                name: by_engine(name) for name in ENGINES[game]
            }
            speeds = race(game, {"motley": by_motley(engine)} | peers, arguments.rounds)
            yardstick = yardstick or speeds["fairy-stockfish"]
            ours = speeds.pop("motley")
        else:
            ours = speed_from_start(game, by_motley(engine), arguments.rounds)
            speeds = {"fairy-stockfish in chess": yardstick}
        for peer, theirs in speeds.items():
            print(f"| {game} | {ours:.0f} | {peer} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
