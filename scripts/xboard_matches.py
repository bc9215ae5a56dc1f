#!/usr/bin/env python3
"""Plays matches in the real XBoard, under Xvfb.

It fails on a forfeit, a false claim or a loss on time, and if XBoard's last board is not motley's.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import game_names, motley, output_of, program

# docs/guis.md says why.
NOT_RELAYED = {
    *["binary", "key111", "letitdice", "outlands", "transporter", "cambodian", "karouk", "kyotoshogi", "micro"],
    *["duck", "amazons", "isolation", "isolation7x7", "ataxx"],
    *["flipersi", "flipello", "flipello10", "gomoku", "gomokufreestyle"],
}


def xboard_name(engine: str, game: str) -> str:
    """The name under which the engine lists a game to XBoard."""
    features = output_of([engine], "xboard\nprotover 2\n")
    names: list[str] = re.findall(r'variants="(.*)"', features)[0].split(",")
    listed = {name.replace("~", ""): name for name in names} | {"chess": "normal", "chess960": "fischerandom"}
    return listed.get(game, game)


def comparable(board: str, game: str) -> str:
    """A board with a dot for each empty square. A match shows no walls, and XBoard has its own letters in xiangqi."""
    spread = re.sub(r"\d+", lambda run: "." * int(run[0]), board).replace("~", "").replace("*", ".")
    return spread.translate(str.maketrans("HEhe", "NBnb")) if game == "xiangqi" else spread


def play(engine: str, opponent: str, game: str, games: int, limits: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        record, boards, log, wrapper = (Path(folder, name) for name in ["games.pgn", "boards", "log", "engine"])
        # XBoard kills an engine as soon as it has sent the last result, which motley still has to log.
        wrapper.write_text(f"#!/bin/sh\ntrap '' TERM\nRUST_LOG=info exec {shlex.quote(engine)} 2>>{log}\n")
        wrapper.chmod(0o755)
        # When XBoard ends a game by its own judgement, it saves the board before the last move.
        judges = str(opponent != engine).lower()
        flags = (
            f"-variant {xboard_name(engine, game)} -mg {games} {limits} -matchPause 100 -testLegality {judges}"
            f" -testClaims {judges} -ruleMoves 0 -repeatsToDraw 0 -autoCallFlag true -xponder -xanimate -xexit"
            f" -saveSettingsOnExit false -size Tiny -saveGameFile {record} -savePositionFile {boards}"
        )
        # A weaker first player makes the two games differ.
        options = ["-firstOptions", "Seed=7,Skill Level=10", "-secondOptions", "Seed=7"]
        extras = ["-soundMove", "", *(options if opponent == engine else [])]
        command = [
            "xvfb-run",
            "-a",
            "timeout",
            str(150 * games),
            program("xboard"),
            "-fcp",
            str(wrapper),
            "-scp",
            opponent,
        ]
        subprocess.run([*command, *flags.split(), *extras], cwd=folder, capture_output=True, check=False)
        text, shown, logged = (path.read_text() if path.exists() else "" for path in [record, boards, log])
    endings = [" ".join(ending.split()) for ending in re.findall(r"\{[^}]*\}\s+(?:1-0|0-1|1/2-1/2|\*)", text)]
    theirs, ours = (
        [comparable(board, game) for board in re.findall(r"\S+/[^\s\[]+(?=\S* [wb] )", side)]
        for side in [shown, logged]
    )
    print(f"{game} against {Path(opponent).name}: {'; '.join(endings)}", flush=True)
    agrees = opponent != engine or len(ours) == games and theirs == ours
    if not agrees:
        print(f"  XBoard ended with {theirs}, and motley with {ours}")
    is_fair = not re.search(r"Forfeit|False|on time|resigns|\*", " ".join(endings))
    return len(endings) == games and agrees and is_fair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games; by default all that XBoard can relay")
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--opponent", help="such as fairymax or fairy-stockfish; by default motley")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    engine = motley()
    opponent = program(arguments.opponent) if arguments.opponent else engine
    limits = "-tc 0:05 -inc 0.1" if arguments.opponent else "-tc 5 -inc 1 -depth 2"
    names = arguments.names or [name for name in game_names(engine) if name not in NOT_RELAYED]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda game: play(engine, opponent, game, arguments.games, limits), names))
    if failed := [game for game, has_passed in zip(names, passed, strict=True) if not has_passed]:
        sys.exit(f"error: not every game ended properly in {', '.join(failed)}")


if __name__ == "__main__":
    main()
