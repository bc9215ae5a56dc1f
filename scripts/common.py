"""Finds and runs the programs that the scripts need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def motley(profile: str = "release") -> str:
    """The binary named by MOTLEY, or else a fresh build."""
    if "MOTLEY" in os.environ:
        return str(Path(os.environ["MOTLEY"]).resolve())
    subprocess.run(["cargo", "build", "--profile", profile, "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / profile.replace("dev", "debug") / "motley")


def program(name: str) -> str:
    """A program from the Debian package of the same name. Debian keeps games off the usual path."""
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    return found or sys.exit(f"error: {name} is not installed: try 'apt-get install {name}'")


def output_of(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def score_in(report: str) -> str:
    """What a match's report says after "Score:", which starts with the wins, losses and draws."""
    return report.split("Score: ")[1].strip()


def game_names(engine: str) -> list[str]:
    return [line.split()[0] for line in output_of([engine, "games"]).splitlines()]


class Uci(subprocess.Popen[str]):
    """An engine that is set to a game."""

    def __init__(self, engine: str, game: str) -> None:
        super().__init__([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask(f"uci\nsetoption name UCI_Variant value {game}\nisready", "readyok")

    def ask(self, commands: str, answer: str) -> list[str]:
        """The lines up to the one that starts with the answer."""
        assert self.stdin and self.stdout
        print(commands, file=self.stdin, flush=True)
        lines = []
        for line in self.stdout:
            lines.append(line.strip())
            if line.startswith(answer):
                return lines
        sys.exit(f"error: the engine ended before it said '{answer}'")
