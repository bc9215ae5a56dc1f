#!/usr/bin/env python3
"""Studies the balance of every game for an equal share of the time, and prints a table."""

import argparse
import json
import os
from typing import Any

from common import game_names, motley, output_of


def percent(estimate: dict[str, float] | None) -> str:
    if estimate is None:
        return "–"
    value, low, high = (f"{100 * estimate[part]:.0f}" for part in ["value", "low", "high"])
    return f"{value}% ({low}–{high})"


def row(game: str, balance: dict[str, Any]) -> str:
    sizes = [f"{balance[name]['value']:.0f}" if balance[name] else "–" for name in ["length", "branching"]]
    endings = sorted(balance["endings"].items(), key=lambda ending: -ending[1]["value"])[:3]
    commonest = ", ".join(f"{name} {100 * share['value']:.0f}%" for name, share in endings)
    cells = [game, str(balance["games"]), percent(balance["whiteScore"]), percent(balance["draws"]), *sizes, commonest]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games; by default all")
    parser.add_argument("--minutes", type=float, default=10, help="on one thread, for all games together")
    parser.add_argument("--nodes", default="250")
    arguments = parser.parse_args()
    engine = motley()
    names = arguments.names or game_names(engine)
    flags = ["--balance-only", "--json", "--threads", "1", "--nodes", arguments.nodes]
    flags += ["--time", f"{60 * arguments.minutes / len(names):.3f}"]
    print("| game | games | White's score | draws | actions | legal actions | commonest endings |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for game in names:
        print(row(game, json.loads(output_of([engine, "study", game, *flags]))["balance"]), flush=True)
    used = os.times()
    print(f"\nThat took {(used.children_user + used.children_system) / 60:.1f} minutes of processor time.")


if __name__ == "__main__":
    main()
