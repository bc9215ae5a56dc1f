"""Plays darkness against Misty, under Misty's referee. Run it in an environment that has PyPI's misty-chess.

motley is sent the true moves and hides them from itself. Its pawns see the squares that they attack and what blocks
them, and Misty's do not. A game is set aside if Misty stalls, fails, or takes en passant, which darkness does not have.
"""

import argparse
import importlib
import os
import signal
from collections import Counter
from typing import Any

import chess

from common import Uci, motley, program


class SetAside(BaseException):
    """Misty carries on after an ordinary exception."""


class Motley:
    """A player as Misty's referee wants it."""

    def __init__(self, engine: Uci, milliseconds: int, patience: int) -> None:
        self.engine = engine
        self.milliseconds = milliseconds
        self.patience = patience
        self.moves: list[str] = []

    def reset(self, _: chess.Color) -> None:
        self.engine.ask("ucinewgame\nisready", "readyok")

    def observe_own_move(self, *_: object) -> None:
        pass

    def observe_opp_move(self, *_: object) -> None:
        pass

    def note(self, board: chess.Board, move: chess.Move, _: chess.Color) -> None:
        if board.is_en_passant(move):
            raise SetAside("en passant")
        self.moves.append(move.uci())
        signal.alarm(self.patience)

    def pick_move(self, view: Any) -> chess.Move:
        position = f"position startpos moves {' '.join(self.moves)}"
        # The referees disagree about en passant and about castling across an attacked square.
        ours = self.engine.ask(f"{position}\nactions", "actions")[-1].split()
        shared = " ".join(move.uci() for move in view.own_legal_moves if move.uci() in ours)
        answer = self.engine.ask(f"go movetime {self.milliseconds} searchmoves {shared}", "bestmove")
        return chess.Move.from_uci(answer[-1].split()[1])


def stall(*_: object) -> None:
    raise SetAside("stalled")


def play(number: int, engine: Uci, arguments: argparse.Namespace) -> str:
    ours = Motley(engine, arguments.movetime, arguments.patience)
    misty = importlib.import_module("fow_chess").EngineV2Strategy(
        seed=number, time_budget_seconds=arguments.misty_seconds, use_rust_state=False, use_rust_tree=False
    )
    colour, players = ("white", (ours, misty)) if number % 2 else ("black", (misty, ours))
    signal.alarm(arguments.patience)
    try:
        winner = importlib.import_module("fow_chess.selfplay").play_game(*players, analyzer=ours.note).winner
    except SetAside as reason:
        return f"set aside ({reason})"
    except RuntimeError as error:
        return f"set aside (failed: {error})"
    finally:
        signal.alarm(0)
        misty.close()
    return "drawn" if winner is None else "won" if winner == colour else "lost"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=1, help="the first game's number, to go on with a match")
    parser.add_argument("--movetime", type=int, default=1000, help="motley's milliseconds a move")
    parser.add_argument("--misty-seconds", type=float, default=10)
    parser.add_argument("--patience", type=int, default=60, help="the seconds after which a move has stalled")
    arguments = parser.parse_args()
    os.environ["FOW_STOCKFISH"] = program("stockfish")
    signal.signal(signal.SIGALRM, stall)
    results: Counter[str] = Counter()
    with Uci(motley(), "darkness") as engine:
        for number in range(arguments.first, arguments.games + 1):
            result = play(number, engine, arguments)
            results[result] += 1
            print(f"Game {number}: {result}", flush=True)
    print(", ".join(f"{count} {result}" for result, count in results.most_common()))


if __name__ == "__main__":
    main()
