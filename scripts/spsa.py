#!/usr/bin/env python3
"""Tunes the search's constants by SPSA, and prints them.

A constant takes part if its line ends in a step, as in `const FLIGHT: i32 = 80; // ± 30`. In each pair of games, one
player has every constant a step up or down by lot, and the other the opposite. All then move towards the winner's.

The folder --out keeps a build that reads the constants at its start, and each pair's result. So the same command goes
on after a kill, or with more --pairs.
"""

import argparse
import hashlib
import math
import random
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, output_of, score_in

TUNABLE = re.compile(r"^const (\w+): (?:i32|Score) = (-?\d+); // ± (\d+)$", re.MULTILINE)
READ_AT_START = (
    "static {0}: std::sync::LazyLock<i32> = "
    'std::sync::LazyLock::new(|| std::env::var("{0}").map_or({1}, |value| value.parse().unwrap()));'
)
# Two wins move each constant by this share of its step at first, and by half that after so many pairs.
FIRST_RATE = 0.03
HALVING = 1000
ADJUDICATION = shlex.split("--resign movecount=3 score=600 twosided=true --max-actions 400")


@dataclass
class Constant:
    name: str
    start: int
    step: int
    value: float

    def shifted(self, sign: int, lots: random.Random) -> str:
        """As a variable of the environment. It is rounded by lot, so that a fraction counts too."""
        return f"{self.name}={math.floor(self.value + sign * self.step + lots.random())}"


def build(folder: Path) -> tuple[str, list[Constant]]:
    """The binary, and the constants that it reads."""
    # Copies keep their times, so that nothing is built again while the source stays the same.
    for name in ["src", "assets", "docs", ".cargo"]:
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    for name in ["Cargo.toml", "Cargo.lock", "README.md"]:
        shutil.copy2(ROOT / name, folder / name)
    constants = []
    for path in sorted((folder / "src").rglob("*.rs")):
        text = path.read_text()
        found = TUNABLE.findall(text)
        text = TUNABLE.sub(r"static_\1", text)
        for name, start, step in found:
            text = re.sub(rf"\b{name}\b", f"(*{name})", text)
            text = re.sub(rf"\bstatic_{name}\b", READ_AT_START.format(name, start), text)
            constants.append(Constant(name, int(start), int(step), float(start)))
        if found:
            path.write_text(f"#![allow(unused_parens)]\n{text}")
            shutil.copystat(ROOT / path.relative_to(folder), path)
    if len({constant.name for constant in constants}) < len(constants):
        sys.exit("error: two constants with a step have the same name")
    subprocess.run(["cargo", "build", "--release", "--quiet", "--target-dir", "target"], cwd=folder, check=True)
    return str(folder.resolve() / "target/release/motley"), constants


def play_pair(engine: str, game: str, players: list[list[str]], nodes: int, seed: int) -> int:
    """The first player's wins less its losses."""
    first, second = (shlex.join(["env", *variables, engine]) for variables in players)
    command = [engine, "match", game, "--first", first, "--second", second, "--games", "2", "--random-plies", "4"]
    report = output_of([*command, "--nodes", str(nodes), "--seed", str(seed), "--option", "Hash=2", *ADJUDICATION])
    wins, losses, _ = score_in(report).split()[0].split("-")
    return int(wins) - int(losses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="+", metavar="GAME", help="they take turns")
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--nodes", type=int, default=25_000, help="a move")
    parser.add_argument("--out", type=Path, default=Path("target/spsa"))
    arguments = parser.parse_args()

    engine, constants = build(arguments.out)
    # Results count only for the same players and games.
    run = hashlib.sha256(Path(engine).read_bytes() + repr((arguments.games, arguments.nodes)).encode())
    log = arguments.out / f"{run.hexdigest()[:12]}.results"
    results = [int(word) for word in log.read_text().split()] if log.exists() else []
    for pair in range(arguments.pairs):
        lots = random.Random(pair)
        shifts = [(constant, lots.choice([-1, 1])) for constant in constants]
        if pair == len(results):
            players = [[constant.shifted(side * sign, lots) for constant, sign in shifts] for side in (1, -1)]
            game = arguments.games[pair % len(arguments.games)]
            results.append(play_pair(engine, game, players, arguments.nodes, pair + 1))
            with log.open("a") as file:
                print(results[-1], file=file)
        for constant, sign in shifts:
            constant.value += FIRST_RATE / (1 + pair / HALVING) * results[pair] / 2 * sign * constant.step
    for constant in constants:
        print(f"{constant.name:24} {constant.start:6} -> {constant.value:8.1f}")


if __name__ == "__main__":
    main()
