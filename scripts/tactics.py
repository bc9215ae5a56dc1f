#!/usr/bin/env python3
"""Counts the chess positions of an EPD file in which a UCI engine finds a best move (bm)."""

import argparse
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine

from common import motley


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--engine", help="by default motley")
    arguments = parser.parse_args()
    lines = [line for line in arguments.epd.read_text().splitlines() if line.strip()]
    solved = 0
    with SimpleEngine.popen_uci(arguments.engine or motley()) as engine:
        for line in lines:
            board, operations = chess.Board.from_epd(line)
            wanted = operations.get("bm")
            if not isinstance(wanted, list):
                parser.error(f"no bm in '{line}'")
            move = engine.play(board, Limit(time=arguments.seconds), game=line).move
            solved += move in wanted
            if move not in wanted:
                print(f"played {move} in {line}", flush=True)
    print(f"Solved {solved} of {len(lines)}")


if __name__ == "__main__":
    main()
