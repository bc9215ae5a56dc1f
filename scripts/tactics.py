#!/usr/bin/env python3
"""Counts the chess positions of an EPD file that a UCI engine solves: by a best move (bm Nf3), or a mate (bm #3).

It fails if the engine claims a mate that is quicker than the file's, or a loss where the file has a mate.
"""

import argparse
import re
import sys
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine

from common import motley


def claimed_mates(engine: SimpleEngine, line: str, moves: int, seconds: float) -> list[int]:
    """Each distance that the engine claims. It may stop once it has the file's."""
    board = chess.Board(" ".join(line.split()[:4]))
    with engine.analysis(board, Limit(time=seconds, mate=moves), game=line) as analysis:
        claims = [info["score"].relative.mate() for info in analysis if "score" in info]
    return [claim for claim in claims if claim is not None]


def finds_best_move(engine: SimpleEngine, line: str, seconds: float) -> bool:
    board, operations = chess.Board.from_epd(line)
    wanted = operations.get("bm")
    if not isinstance(wanted, list):
        sys.exit(f"error: no bm in '{line}'")
    return engine.play(board, Limit(time=seconds), game=line).move in wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--engine", help="by default motley")
    arguments = parser.parse_args()
    lines = [line for line in arguments.epd.read_text().splitlines() if line.strip()]
    solved, shortest, false_claims = 0, 0, []
    with SimpleEngine.popen_uci(arguments.engine or motley()) as engine:
        for line in lines:
            if mate := re.search(r"bm #(\d+)", line):
                claims = claimed_mates(engine, line, int(mate[1]), arguments.seconds)
                false_claims += [f"mate in {claim} in {line}" for claim in claims if claim < int(mate[1])]
                is_solved, shortest = bool(claims), shortest + (int(mate[1]) in claims)
            else:
                is_solved = finds_best_move(engine, line, arguments.seconds)
            solved += is_solved
            if not is_solved:
                print(f"missed {line}", flush=True)
    print(f"Solved {solved} of {len(lines)}" + (f", {shortest} by the quickest mate" if shortest else ""))
    if false_claims:
        sys.exit("error: false claims of " + "; ".join(false_claims))


if __name__ == "__main__":
    main()
