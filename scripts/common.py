"""Finds the programs that the scripts run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def motley() -> str:
    """The binary named by MOTLEY, or else a fresh release build."""
    if "MOTLEY" in os.environ:
        return str(Path(os.environ["MOTLEY"]).resolve())
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "motley")


def program(name: str) -> str:
    """A program from the Debian package of the same name. Debian keeps games off the usual path."""
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    return found or sys.exit(f"error: {name} is not installed: try 'apt-get install {name}'")


def output_of(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def game_names(engine: str) -> list[str]:
    return [line.split()[0] for line in output_of([engine, "games"]).splitlines()]
