#!/usr/bin/env python3
"""Measures motley's strength and speed, and prints tables in Markdown. It fails on any forfeit.

Each match is kept in the folder --out, so the same command goes on after a kill, or with more --games.
"""

import argparse
import math
import re
import shlex
import statistics
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from common import ROOT, Uci, game_names, motley, output_of, program, score_in

# The games that Fairy-Stockfish plays too, with their books.
SHARED = {
    "chess": "chess-uho.epd",
    "pocketknight": None,
    "crazyhouse": "crazyhouse.epd",
    "chessgi": "crazyhouse.epd",
    "3check": "3check.epd",
}
# Scores are trusted to end a game only where both players' evaluations are known to be sound.
ADJUDICATION = ["--resign", "movecount=3", "score=900", "twosided=true"]
ADJUDICATION += ["--draw", "movenumber=40", "movecount=8", "score=10"]
NEW_GAMES = ROOT / "scripts" / "new-games.ini"
TRAINING = ["--rounds", "3", "--games", "2000", "--nodes", "300", "--network", "--gate-games", "200"]


@dataclass
class Referee:
    arguments: argparse.Namespace
    engine: str
    forfeits: list[str] = field(default_factory=list)

    def play(self, name: str, game: str, flags: list[str], games: int, tc: str, cores: int = 1) -> float:
        """Prints a match's row, and returns the first player's share of the points."""
        book = SHARED.get(game) if self.arguments.books else None
        pgn = self.arguments.out / f"{name}-{game}.pgn"
        command = [self.engine, "match", game, "--seed", "1", "--pgnout", str(pgn), "--resume", *flags]
        command += ["--book", str(self.arguments.books / book)] if book else ["--random-plies", "4"]
        command += ["--games", str(self.arguments.games or games), "--tc", self.arguments.tc or tc]
        command += ["--concurrency", str(max(1, self.arguments.cores // cores)), "--max-actions", "1000"]
        report = output_of(command + (ADJUDICATION if game in SHARED else []))
        self.forfeits += [f"{pgn}: {fault}" for fault in re.findall(r'^\[Fault "(.*)"]', pgn.read_text(), re.MULTILINE)]
        share, error = estimate([int(count) for count in re.findall(r"\d+", report.split("0 to 2:")[1])[:5]])
        print(
            f"| {game} | {name} | {score_in(report).split()[0]} | {share:.0%} ± {100 * error:.0f} |",
            flush=True,
        )
        return share

    def games(self, usual: list[str]) -> list[str]:
        return [game for game in usual if not self.arguments.only or game in self.arguments.only.split(",")]


def estimate(pairs: list[int]) -> tuple[float, float]:
    """The share of the points and its 95% error, from the count of pairs with 0 to 4 half points."""
    mean, square = (
        sum(count * (points / 4) ** power for points, count in enumerate(pairs)) / sum(pairs) for power in (1, 2)
    )
    return mean, 1.96 * math.sqrt(max(0.0, square - mean**2) / sum(pairs))


def fairy(referee: Referee) -> None:
    flags = ["--second", shlex.quote(program("fairy-stockfish")), "--second-name", "Fairy-Stockfish"]
    # By default it thinks for 20 ms even when it has less, and loses on time.
    flags += ["--second-option", "Minimum Thinking Time=0"]
    for game in referee.games(list(SHARED)):
        referee.play("Fairy-Stockfish", game, [*flags, "--option", "Move Overhead=10"], 200, "3+0.03")


def threads(referee: Referee) -> None:
    for game in referee.games(["chess", "crazyhouse"]):
        referee.play("one-thread", game, ["--first-option", "Threads=2"], 200, "3+0.03", cores=2)


def skill(referee: Referee) -> None:
    for game in referee.games(["chess"]):
        for level in range(0, 20, 5):
            flags = ["--first-option", f"Skill Level={level + 5}", "--second-option", f"Skill Level={level}"]
            referee.play(f"level-{level}", game, flags, 100, "1+0.01")


def trained(referee: Referee) -> None:
    """A short training in each new game, and a match against the weights that were borrowed or guessed."""
    variants = ["--variants", str(NEW_GAMES)]
    for game in referee.games(re.findall(r"^\[(\w+)", NEW_GAMES.read_text(), re.MULTILINE)):
        folder = referee.arguments.out / f"train-{game}"
        weights = folder / f"{game}.weights"
        if not weights.exists():
            start = time.perf_counter()
            where = ["--dir", str(folder), "--threads", str(referee.arguments.cores)]
            report = output_of([referee.engine, "train", game, *variants, *TRAINING, *where])
            minutes = (time.perf_counter() - start) / 60
            print(f"{report}Training {game} took {minutes:.1f} minutes", file=sys.stderr)
        if not weights.exists():
            print(f"| {game} | untrained | the gate refused the new weights | |", flush=True)
            continue
        referee.play("untrained", game, [*variants, "--first-option", f"EvalFile={weights}"], 200, "3+0.03")


def earlier_build(referee: Referee) -> tuple[str, list[str]]:
    """Its path, and those of its games that are searched: letitdice is solved."""
    binary = str((referee.arguments.earlier or sys.exit("error: name the earlier binary with --earlier")).resolve())
    return binary, referee.games([game for game in game_names(binary) if game != "letitdice"])


def earlier(referee: Referee) -> None:
    binary, games = earlier_build(referee)
    flags = ["--second", shlex.quote(binary), "--second-name", "earlier"]
    shares = [referee.play("earlier", game, flags, 100, "1+0.01") for game in games]
    print(f"| on average | earlier | | {sum(shares) / len(shares):.0%} |")


def pace(referee: Referee) -> None:
    """Nodes a second against the earlier build: both search six positions of one game, and the best of three counts."""
    binary, games = earlier_build(referee)
    ratios = []
    for game in games:
        with Uci(binary, game) as theirs, Uci(referee.engine, game) as ours:
            lists = sample_lists(theirs)
            rounds = [[nodes_a_second(engine, lists) for engine in [theirs, ours]] for _ in range(3)]
        peer, own = (max(speeds) for speeds in zip(*rounds, strict=True))
        ratios.append(own / peer)
        print(
            f"| {game} | earlier | {own / 1000:.0f} and {peer / 1000:.0f} k nodes/s | {own / peer:.2f}× |", flush=True
        )
    print(f"| geometric mean | earlier | | {statistics.geometric_mean(ratios):.2f}× |")


def sample_lists(engine: Uci) -> list[str]:
    """Lists of actions from one quick game, after each of which a player is to act."""
    engine.ask("setoption name Seed value 1\nisready", "readyok")
    actions: list[str] = []
    lists: list[str] = []
    while len(lists) < 6:
        status = engine.ask(f"position startpos moves {' '.join(actions)}\nstatus", "status")[-1]
        if "over" in status:
            break
        if "chance" not in status and len(actions) >= 2 + 12 * len(lists):
            lists.append(" ".join(actions))
        actions += engine.ask("go nodes 300", "bestmove")[-1].split()[1].split(",")
    return lists


def nodes_a_second(engine: Uci, lists: list[str]) -> float:
    engine.ask("ucinewgame\nisready", "readyok")
    start = time.perf_counter()
    replies = [engine.ask(f"position startpos moves {actions}\ngo nodes 60000", "bestmove") for actions in lists]
    seconds = time.perf_counter() - start
    return sum(int(re.findall(r" nodes (\d+)", "\n".join(lines))[-1]) for lines in replies) / seconds


def speed(referee: Referee) -> None:
    race(referee, "Fairy-Stockfish", program("fairy-stockfish"))


def plain(referee: Referee) -> None:
    binary = referee.arguments.plain or sys.exit("error: name the plain build's binary with --plain")
    race(referee, "plain", str(binary.resolve()))


def race(referee: Referee, name: str, rival: str) -> None:
    """Both engines search each position of one game, in turn."""
    for game in referee.games(list(SHARED)):
        with Uci(referee.engine, game) as ours, Uci(rival, game) as theirs:
            moves, nodes, milliseconds = "", [0, 0], [0, 0]
            for _ in range(30):
                for index, engine in enumerate([theirs, ours]):
                    *infos, best = engine.ask(f"position startpos moves{moves}\ngo movetime 100", "bestmove")
                    count, spent = re.findall(r" nodes (\d+).* time (\d+)", "\n".join(infos))[-1]
                    nodes[index] += int(count)
                    milliseconds[index] += int(spent)
                moves += " " + best.split()[1]
                if " mate " in infos[-1]:
                    break
        peer, own = (count / spent for count, spent in zip(nodes, milliseconds, strict=True))
        print(f"| {game} | {name} | {own:.0f} and {peer:.0f} nodes a millisecond | {own / peer:.2f}× |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in [speed, plain, fairy, threads, skill, trained, earlier, pace]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--out", type=Path, default=Path("target/strength"))
    parser.add_argument(
        "--books", type=Path, help=f"a folder with {', '.join(sorted(set(filter(None, SHARED.values()))))}"
    )
    parser.add_argument("--earlier", type=Path, help="a binary of an earlier motley")
    parser.add_argument("--plain", type=Path, help="a binary that was built without the checkout's flags")
    parser.add_argument("--only", metavar="GAME,…")
    parser.add_argument("--games", type=int, help="in each match, in place of its usual number")
    parser.add_argument("--tc", help="in place of each match's usual clock")
    parser.add_argument("--cores", type=int, default=2)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    referee = Referee(arguments, motley())
    print("| game | against | result | score |\n|---|---|---|--:|")
    for part in arguments.parts:
        parts[part](referee)
    if referee.forfeits:
        sys.exit("error: " + "; ".join(referee.forfeits))


if __name__ == "__main__":
    main()
