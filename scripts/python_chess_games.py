#!/usr/bin/env python3
"""Has python-chess drive motley through whole games, UCI against XBoard, and through an analysis in each."""

import logging
import sys

import chess
import chess.engine
import chess.variant
from chess.engine import Limit, SimpleEngine

from common import motley

MATE_IN_THREE = "6k1/8/8/5K2/8/8/8/R7 w - - 0 1"


class Fatal(logging.Handler):
    """python-chess only logs what it cannot read."""

    complaints: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        # It asks for the state of an analysis, and then does not know the protocol's own reply.
        if "stat01:" not in record.getMessage():
            self.complaints.append(record.getMessage())


def play(board: chess.Board, white: SimpleEngine, black: SimpleEngine) -> str:
    limit, game = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01), object()
    # Under XBoard the engine ends a game at a third repetition or the fiftieth move, so the game stops there.
    while not board.is_game_over(claim_draw=True):
        engine = white if board.turn == chess.WHITE else black
        move = engine.play(board, limit, game=game, info=chess.engine.INFO_ALL, ponder=board.ply() % 8 < 2).move
        if move is None or not board.is_legal(move):
            sys.exit(f"error: {move} in {board.fen()}")
        board.push(move)
    return f"{board.result(claim_draw=True)} after {board.ply()} plies"


def analyse(engine: SimpleEngine) -> None:
    with engine.analysis(chess.Board(MATE_IN_THREE)) as analysis:
        for info in analysis:
            if "score" in info and info["score"].white() == chess.engine.Mate(3):
                analysis.stop()
                analysis.wait()
                return
    sys.exit("error: the analysis ended without the mate")


def main() -> None:
    logging.getLogger("chess.engine").addHandler(Fatal(logging.WARNING))
    binary = motley()
    with SimpleEngine.popen_uci(binary) as uci, SimpleEngine.popen_xboard(binary) as xboard:
        boards = {
            "chess": chess.Board(),
            "chess960": chess.Board.from_chess960_pos(707),
            "crazyhouse": chess.variant.CrazyhouseBoard(),
            "3check": chess.variant.ThreeCheckBoard(),
        }
        for name, board in boards.items():
            print(f"{name}: {play(board.copy(), uci, xboard)}; {play(board, xboard, uci)}")
        for name in ["atomic", "antichess", "kingofthehill", "racingkings", "horde"]:
            print(f"{name}: {play(chess.variant.find_variant(name)(), uci, uci)}")
        analyse(uci)
        analyse(xboard)
    if Fatal.complaints:
        sys.exit(f"error: python-chess complained: {Fatal.complaints}")


if __name__ == "__main__":
    main()
