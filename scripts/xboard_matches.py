#!/usr/bin/env python3
"""Plays matches in the real XBoard, under Xvfb, and fails on a forfeit, a false claim or a loss on time."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from common import motley, program

# XBoard's name for each game, and the opponent, which is motley itself where none is named.
MATCHES = {"normal": "fairymax", "crazyhouse": "fairy-stockfish", "3check": "fairy-stockfish", "actress": ""}
KNOWN_TO_XBOARD = {"normal", "fischerandom", "crazyhouse", "3check"}


def play(engine: str, game: str, games: int, folder: Path) -> bool:
    opponent = program(MATCHES[game]) if MATCHES.get(game) else engine
    record, judges = folder / f"{game}.pgn", str(game in KNOWN_TO_XBOARD).lower()
    flags = (
        f"-variant {game} -mg {games} -tc 0:05 -inc 0.1 -matchPause 100 -testLegality {judges} -testClaims {judges}"
        " -ruleMoves 0 -repeatsToDraw 0 -autoCallFlag true -xponder -noGUI -xexit -saveSettingsOnExit false"
    )
    command = ["xvfb-run", "-a", program("xboard"), "-fcp", engine, "-scp", opponent, *flags.split()]
    command += ["-soundMove", "", "-saveGameFile", str(record)]
    subprocess.run(["timeout", str(300 * games), *command], cwd=folder, capture_output=True, check=False)
    text = record.read_text() if record.exists() else ""
    endings = [" ".join(ending.split()) for ending in re.findall(r"\{[^}]*\}\s+(?:1-0|0-1|1/2-1/2|\*)", text)]
    print(f"{game} against {Path(opponent).name}: {'; '.join(endings)}", flush=True)
    return len(endings) == games and not re.search(r"Forfeit|False|on time|\*", " ".join(endings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(MATCHES), help="games, by XBoard's names")
    parser.add_argument("--games", type=int, default=2)
    arguments = parser.parse_args()
    engine = motley()
    with tempfile.TemporaryDirectory() as folder:
        failed = [game for game in arguments.names if not play(engine, game, arguments.games, Path(folder))]
    if failed:
        sys.exit(f"error: not every game ended properly in {', '.join(failed)}")


if __name__ == "__main__":
    main()
