#!/usr/bin/env python3
"""Measures motley against current Fairy-Stockfish in that engine's own games, and fails if a perft count differs.

Build the peer twice from the source package of pyffish, for this processor: plainly, and with LARGEBOARDS and ALLVARS.
Each game is played by the plain build if that has it. Times are the processor's, so other work disturbs them little.
"""

import argparse
import random
import re
import shlex
import statistics
import sys
import time
from pathlib import Path

from common import ROOT, Uci, motley, output_of, score_in

SEVEN = ["shogi", "xiangqi", "capablanca", "makruk", "grand", "janggi", "seirawan"]
# The peer's template for other games.
NOT_A_GAME = "fairy"


def games_of(peer: str) -> list[str]:
    line = next(line for line in output_of([peer], "uci\nquit\n").splitlines() if "name UCI_Variant" in line)
    return [name for name in re.findall(r" var (\S+)", line) if name != NOT_A_GAME]


def processor_seconds(engine: Uci) -> float:
    """Linux names the clock of another process by the complement of its number."""
    return time.clock_gettime(~engine.pid << 3 | 2)


def timed(engine: Uci, commands: str, answer: str) -> tuple[list[str], float]:
    start = processor_seconds(engine)
    lines = engine.ask(commands, answer)
    return lines, processor_seconds(engine) - start


def perft(engine: Uci, fen: str, depth: int) -> tuple[int, float]:
    lines, seconds = timed(engine, f"position fen {fen}\ngo perft {depth}", "Nodes searched")
    return int(lines[-1].split()[-1]), seconds


def random_positions(engine: Uci, game: str, plies: list[int]) -> list[str]:
    """The FENs after so many moves of one seeded random game, as far as it lasts."""
    rng = random.Random(game)
    moves: list[str] = []
    fens = []
    for ply in range(max(plies) + 1):
        *counts, _ = engine.ask(f"position startpos moves {' '.join(moves)}\ngo perft 1", "Nodes searched")
        legal = sorted(line.split(": ")[0] for line in counts if ": " in line)
        if not legal:
            break
        if ply in plies:
            fens.append(engine.ask("d", "Fen:")[-1].removeprefix("Fen: "))
        moves.append(rng.choice(legal))
    return fens


def counts_up_to(engine: Uci, fen: str, most: int, stretch: int = 1) -> list[int]:
    """The counts at each depth, to the deepest that should have no more leaves than this."""
    counts = [1, perft(engine, fen, 1)[0]]
    while counts[-1] > 0 and len(counts) < 30:
        expected = counts[-1] ** 2 // counts[-2]
        # Where each level has hundreds of moves, a count that is too small to time is worse than a long one.
        if len(counts) > 2 and expected > most * (stretch if counts[-1] < most // 10 else 1):
            break
        counts.append(perft(engine, fen, len(counts))[0])
    return counts[1:]


def agreed_seconds(theirs: Uci, game: str, fen: str, depth: int, count: int) -> float:
    own, seconds = perft(theirs, fen, depth)
    return seconds if own == count else sys.exit(f"error: {game} counts {count} for {own} at depth {depth} in {fen}")


def perft_ratio(ours: Uci, theirs: Uci, game: str, arguments: argparse.Namespace) -> float:
    """From the start, and after 15 and 40 random moves."""
    own = peer = 0.0
    for fen in random_positions(ours, game, [0, 15, 40]):
        counts = counts_up_to(ours, fen, arguments.leaves, stretch=30)
        rounds = [
            (perft(ours, fen, len(counts))[1], agreed_seconds(theirs, game, fen, len(counts), counts[-1]))
            for _ in range(arguments.rounds)
        ]
        own += min(seconds for seconds, _ in rounds)
        peer += min(seconds for _, seconds in rounds)
    return peer / own


def speed_ratio(ours: Uci, theirs: Uci, _game: str, arguments: argparse.Namespace) -> float:
    """Nodes a second: both engines search each of the first 40 positions of the peer's game against itself."""
    moves = ""
    nodes = [0, 0]
    seconds = [0.0, 0.0]
    for _ in range(40):
        for index, engine in enumerate([ours, theirs]):
            lines, spent = timed(engine, f"position startpos moves{moves}\ngo nodes {arguments.nodes}", "bestmove")
            nodes[index] += int(re.findall(r" nodes (\d+)", "\n".join(lines))[-1])
            seconds[index] += spent
        moves += " " + lines[-1].split()[1]
        if " mate " in lines[-2]:
            break
    return nodes[0] / seconds[0] / (nodes[1] / seconds[1])


def write_suite(ours: Uci, theirs: Uci, game: str) -> None:
    """A perft file for a game that has none, with counts that both engines agree on."""
    path = ROOT / "perft" / f"{game}.epd"
    lines = []
    for fen, plies in zip(random_positions(ours, game, [0, 24, 60]), [0, 24, 60], strict=False):
        counts = counts_up_to(ours, fen, 30_000)[:6]
        agreed_seconds(theirs, game, fen, len(counts), counts[-1])
        depths = "".join(f" ;D{depth} {count}" for depth, count in enumerate(counts, 1))
        lines.append(f'{fen}{depths} ;id "{f"after {plies} random moves" if plies else "the start"}"\n')
    if not path.exists():
        path.write_text("".join(lines))


def score(engine: str, peer: str, game: str, arguments: argparse.Namespace) -> str:
    pgn = arguments.out / f"{game}.pgn"
    command = [engine, "match", game, "--second", shlex.quote(peer), "--second-name", "Fairy-Stockfish", "--seed", "1"]
    command += ["--games", str(arguments.games), "--tc", arguments.tc, "--max-actions", "600"]
    command += ["--book", str(arguments.book)] if arguments.book else ["--random-plies", "4"]
    command += ["--resign", "movecount=4", "score=1000", "twosided=true"]
    command += ["--pgnout", str(pgn), "--resume", "--concurrency", str(arguments.cores)]
    return score_in(output_of(command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["perft", "speed", "score", "suites"])
    parser.add_argument("plain", help="the peer's plain build")
    parser.add_argument("large", help="its build for large boards")
    parser.add_argument("--only", metavar="GAME,…")
    parser.add_argument("--leaves", type=int, default=10_000_000, help="about the most in one perft")
    parser.add_argument("--rounds", type=int, default=1, help="of each perft, of which the quickest counts")
    parser.add_argument("--nodes", type=int, default=30_000, help="in one search")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--tc", default="2+0.02", help="the clock of those games")
    parser.add_argument("--book", type=Path, help="their openings, in place of four random plies")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path("target/fairy"))
    arguments = parser.parse_args()
    engine = motley()
    small = games_of(arguments.plain)
    usual = games_of(arguments.large) if arguments.part in ["perft", "suites"] else SEVEN
    ratios = []
    for game in arguments.only.split(",") if arguments.only else usual:
        peer = arguments.plain if game in small else arguments.large
        if arguments.part == "score":
            arguments.out.mkdir(parents=True, exist_ok=True)
            print(f"| {game} | {score(engine, peer, game, arguments)} |", flush=True)
            continue
        with Uci(engine, game) as ours, Uci(peer, game) as theirs:
            if arguments.part == "suites":
                write_suite(ours, theirs, game)
            else:
                ratio = perft_ratio if arguments.part == "perft" else speed_ratio
                ratios.append(ratio(ours, theirs, game, arguments))
                print(f"| {game} | {ratios[-1]:.2f}× |", flush=True)
    if ratios:
        print(f"| geometric mean of {len(ratios)} | {statistics.geometric_mean(ratios):.2f}× |")


if __name__ == "__main__":
    main()
