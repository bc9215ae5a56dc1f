#!/usr/bin/env python3
"""Fits the two constants of UCI_ShowWDL to self-play in chess, and prints how well they foretell the results."""

import argparse
import math
import re
from collections import Counter

from common import Uci, motley


def play(engine: Uci, fen: str, nodes: int) -> list[tuple[int, int]]:
    """Each score of a game, to the nearest ten, with the result as 1, 0 or -1. Both are from White's side."""
    engine.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
    scores = []
    while (status := engine.ask("status", "status")[-1].split())[1] == "turn":
        *_, info, best = engine.ask(f"go nodes {nodes}", "bestmove")
        if score := re.search(r"score cp (\S+)", info):
            scores.append(round(int(score[1]), -1) * (1 if status[2] == "white" else -1))
        engine.ask(f"act {best.split()[1]}\nisready", "readyok")
    return [(score, {"1-0": 1, "0-1": -1}.get(status[2], 0)) for score in scores if abs(score) <= 1000]


def chance(score: int, result: int, half_won: int, spread: int) -> float:
    win, loss = (1 / (1 + math.exp((half_won - lead) / spread)) for lead in [score, -score])
    return [loss, 1 - win - loss, win][result + 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5000)
    arguments = parser.parse_args()
    with Uci(motley(), "chess") as engine:
        lines = engine.ask(f"genfens {arguments.games} seed 1 book None\nisready", "readyok")[:-1]
        fens = [line.split("genfens ")[1] for line in lines]
        samples = Counter(sample for fen in fens for sample in play(engine, fen, arguments.nodes))

    def loss(constants: tuple[int, int]) -> float:
        return -sum(count * math.log(max(chance(*key, *constants), 1e-9)) for key, count in samples.items())

    half_won, spread = min(((a, b) for a in range(10, 400, 5) for b in range(30, 400, 5)), key=loss)
    print(f"HALF_WON {half_won}, SPREAD {spread}, from {samples.total()} positions")
    for low in range(0, 500, 100):
        band = [(abs(s), r * (1 if s >= 0 else -1)) for s, r in samples.elements() if low <= abs(s) < low + 100]
        won = sum(result == 1 for _, result in band) / len(band)
        foretold = sum(chance(score, 1, half_won, spread) for score, _ in band) / len(band)
        print(f"a lead of {low} to {low + 99}: {won:.0%} won, {foretold:.0%} foretold")


if __name__ == "__main__":
    main()
