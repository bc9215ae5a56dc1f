#!/usr/bin/env python3
"""Has both sides play every kind of special move in the real XBoard, under Xvfb.

A pilot stands between XBoard and each motley, and steers it with `exclude` and `include`. After a kind of move that is
new, the other side resigns, and the board that XBoard saves must be the one that motley has.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from common import game_names, motley, output_of, program
from xboard_matches import NOT_RELAYED, xboard_name

LONGEST_GAME = 60
# What games are steered towards, and how many kinds of each the two sides have together.
GOALS = {"castling": 4, "en passant": 2, "promotion": 4}
Square = tuple[int, int]
Note = dict[str, Any]


def squares_of(text: str) -> list[Square]:
    return [(ord(file) - ord("a"), int(rank) - 1) for file, rank in re.findall(r"([a-z])(\d+)", text)]


def placement(fen: str) -> str:
    return re.split(r"[ \[]", fen)[0].replace("~", "")


def pieces_of(fen: str) -> dict[Square, str]:
    rows = re.sub(r"\d+", lambda run: "." * int(run[0]), placement(fen)).split("/")[::-1]
    return {(file, rank): sign for rank, row in enumerate(rows) for file, sign in enumerate(row) if sign.isalpha()}


def kind_of(action: str, pieces: dict[Square, str], fen: str) -> str | None:
    """None for a plain move or capture."""
    path = squares_of(action)
    if ":" in action:
        return action.split(":")[0]
    if "@" in action:
        return "pawn drop" if action[0] == "P" else "drop"
    if len(path) != 2:
        return "multi-leg" if path else action
    mover, victim = (pieces.get(square, "") for square in path)
    files = path[1][0] - path[0][0]
    if action[-1].isalpha():
        return {"q": "promotion", "k": "promotion to king"}.get(action[-1], "underpromotion")
    is_own = victim != "" and victim.isupper() == mover.isupper()
    if mover.upper() == "K" and path[0][1] == path[1][1] and (abs(files) > 1 or is_own):
        return "short castling" if files > 0 else "long castling"
    if mover.upper() == "P" and files and path[1] in squares_of(fen.split()[3]):
        return "en passant"
    return None


def appeal(action: str, pieces: dict[Square, str], wanted: str) -> float:
    """How likely a move is to lead to the kind of move that this game is steered towards."""
    path = squares_of(action)
    if len(path) != 2 or ":" in action:
        return 0
    (file, rank), (to_file, to_rank) = path
    mover = pieces.get(path[0], "")
    is_pawn = mover.upper() == "P"
    last_file, last_rank = (max(square[axis] for square in pieces) for axis in (0, 1))
    if wanted == "castling":
        if rank in (0, last_rank):
            return -9 if mover.upper() == "K" or file in (0, last_file) else 2 * (to_rank != rank)
        return -9 if to_rank in (0, last_rank) or path[1] in pieces else 0.5 * is_pawn
    if not is_pawn:
        return 0
    if wanted == "en passant":
        is_beside = any(pieces.get((to_file + side, to_rank)) == mover.swapcase() for side in (-1, 1))
        advance = to_rank if mover == "P" else last_rank - to_rank
        return 5 if is_beside and abs(to_rank - rank) > 1 else 1.5 * (advance == last_rank - 3) + 0.5 * (advance < 5)
    return 1 + (to_rank if mover == "P" else last_rank - to_rank) / 3


class Pilot:
    """Stands for one engine. The two pilots of a match share a folder."""

    def __init__(self, engine: str, folder: Path) -> None:
        self.engine = subprocess.Popen([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.folder = folder
        self.game = 0
        self.turns = 0
        self.is_playing = False

    def ask(self, commands: str) -> list[str]:
        assert self.engine.stdin and self.engine.stdout
        print(commands, "ping pilot", sep="\n", file=self.engine.stdin, flush=True)
        lines = []
        while (line := self.engine.stdout.readline().rstrip("\n")) != "pong pilot":
            if self.engine.poll() is not None:
                sys.exit("error: the engine has ended")
            lines.append(line)
        return lines

    def notes(self) -> list[Note]:
        return read_notes(self.folder)

    def note(self, **fields: object) -> None:
        with (self.folder / "notes").open("a") as file:
            print(json.dumps({"game": self.game, **fields}), file=file)

    def run(self) -> None:
        for line in map(str.strip, sys.stdin):
            command = line.split(" ")[0]
            if command == "quit":
                return
            if command == "result":
                self.game += 1
                self.turns = 0
            if command in ("go", "force", "new", "result"):
                self.is_playing = command == "go"
            answers = [] if command == "go" else self.ask(line)
            if command == "new":
                self.ask("force")
            if command in ("go", "usermove") and self.is_playing:
                answers += self.take_turn()
            for answer in answers:
                print(answer, flush=True)

    def take_turn(self) -> list[str]:
        state = self.ask("status\nactions\nd")
        side = state[0].split()[-1]
        actions = state[1].split()[2:] if side in ("white", "black") else []
        fen = state[-1].removeprefix("# Fen: ")
        pieces = pieces_of(fen)
        notes = self.notes()
        done = checked_kinds(notes)
        kinds = {action: f"{side} {kind}" for action in actions if (kind := kind_of(action, pieces, fen))}
        new = [action for action, kind in kinds.items() if kind not in done]
        goals = [goal for goal, count in GOALS.items() if sum(goal in kind for kind in done) < count] or list(GOALS)
        wanted = goals[self.game % len(goals)]
        lots = random.Random(f"{self.game} {self.turns} {fen}")
        choice = max(new or actions, key=lambda action: appeal(action, pieces, wanted) + lots.random(), default="all")
        answers = self.ask(f"post\nexclude all\ninclude {choice}\ngo")
        self.ask("force")
        # Only when all steps of earlier actions have reached XBoard does the engine think.
        if not any(re.match(r"\d+ ", answer) for answer in answers):
            return answers
        self.turns += 1
        if self.turns > LONGEST_GAME or any(note["game"] == self.game and "kind" in note for note in notes):
            self.note(board=placement(fen))
            return ["resign"]
        if choice in new:
            self.note(kind=kinds[choice], action=choice, fen=fen)
        return answers


def read_notes(folder: Path) -> list[Note]:
    path = folder / "notes"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def checked_kinds(notes: list[Note]) -> set[str]:
    compared = {note["game"] for note in notes if "board" in note}
    return {note["kind"] for note in notes if "kind" in note and note["game"] in compared}


def drive(engine: str, game: str, games: int) -> bool:
    name = xboard_name(motley(), game)
    # XBoard checks the moves of the games that it knows, which are those that get no `setup`.
    judges = str("setup" not in output_of([engine], f"xboard\nvariant {name}\n")).lower()
    with tempfile.TemporaryDirectory() as folder:
        pilot = Path(folder, "pilot")
        pilot.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, __file__, '--pilot', engine, folder])}\n")
        pilot.chmod(0o755)
        flags = (
            f"-fcp {pilot} -scp {pilot} -variant {name} -mg {games} -tc 60 -depth 1 -matchPause 10 -xponder -xanimate"
            f" -testLegality {judges} -testClaims false -ruleMoves 0 -repeatsToDraw 0 -xexit -size Tiny"
            " -saveSettingsOnExit false -saveGameFile games -savePositionFile boards"
        )
        command = ["xvfb-run", "-a", "timeout", str(20 * games), program("xboard"), "-soundMove", "", *flags.split()]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        record, saved = (
            path.read_text() if path.exists() else "" for path in map(Path(folder).joinpath, ["games", "boards"])
        )
        notes = read_notes(Path(folder))
    boards = [placement(line) for line in saved.splitlines() if re.match(r"\S+/\S+ [wb] ", line)]
    endings = [" ".join(ending.split()) for ending in re.findall(r"\{[^}]*\}\s+(?:1-0|0-1|1/2-1/2|\*)", record)]
    faults = [f"only {len(boards)} games were played"] if len(boards) < games else []
    for number, (board, ending) in enumerate(zip(boards, endings, strict=False)):
        facts = {key: value for note in notes if note["game"] == number for key, value in note.items()}
        is_unfair = re.search(r"Forfeit|False|on time|\*", ending) or "resigns" in ending and "board" not in facts
        if is_unfair or facts.get("board", board) != board:
            faults.append(f"{ending}, with {board} in XBoard, after {facts}")
    print(f"{game}: {', '.join(sorted(checked_kinds(notes)))}", *faults, sep="\n  ", flush=True)
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games; by default all that XBoard can relay")
    parser.add_argument("--games", type=int, default=20, help="each checks at most one kind of move")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--pilot", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.pilot:
        return Pilot(arguments.pilot[0], Path(arguments.pilot[1])).run()
    engine = motley()
    names = arguments.names or [name for name in game_names(engine) if name not in NOT_RELAYED]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda game: drive(engine, game, arguments.games), names))
    if failed := [game for game, has_passed in zip(names, passed, strict=True) if not has_passed]:
        sys.exit(f"error: XBoard did not follow every move of {', '.join(failed)}")


if __name__ == "__main__":
    main()
