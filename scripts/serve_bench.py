#!/usr/bin/env python3
"""Times the server's replies while many people play at once, half of them against motley."""

import argparse
import json
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any

from common import game_names, motley

# A quick player, in seconds a move.
PACE = 0.5


def play(host: str, game: str, number: int, seconds: float) -> dict[str, list[float]]:
    """The times of one player's requests, by their kind."""
    connection, lots = HTTPConnection(host), random.Random(number)
    times: dict[str, list[float]] = {"a file of the page": [], "a view": [], "an action": []}

    def call(kind: str | None, path: str, body: Any = None) -> bytes:
        start = time.perf_counter()
        connection.request(
            "POST" if body else "GET", path, body and json.dumps(body), {"Content-Type": "application/json"}
        )
        reply = connection.getresponse()
        text = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{game}: {text.decode()}")
        times.get(kind or "", []).append(time.perf_counter() - start)
        return text

    def begin() -> str:
        seats = [{"who": "me"}, {"who": "motley" if number % 2 else "me"}]
        return "/api/tables/" + str(json.loads(call(None, "/api/tables", {"game": game, "seats": seats}))["key"])

    time.sleep(lots.uniform(0, 2))
    table, end = begin(), time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(lots.uniform(0, 2 * PACE))
        call("a file of the page", "/app.js")
        view = json.loads(call("a view", table))
        if view["result"]:
            table = begin()
        elif actions := view["boards"][0]["actions"]:
            call("an action", table + "/act", {"action": lots.choice(actions)["text"]})
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30)
    arguments = parser.parse_args()
    engine = motley()
    names = game_names(engine)
    with tempfile.TemporaryDirectory() as data:
        server = subprocess.Popen([engine, "serve", "--port", "0", "--data", data], stdout=subprocess.PIPE, text=True)
        try:
            assert server.stdout
            host = server.stdout.readline().split("/")[2]
            with ThreadPoolExecutor(arguments.games) as pool:
                players = [
                    pool.submit(play, host, names[n % len(names)], n, arguments.seconds) for n in range(arguments.games)
                ]
                results = [player.result() for player in players]
        finally:
            server.kill()
    print("| request | count | median, ms | 99th percentile, ms |\n|---|--:|--:|--:|")
    for kind in results[0]:
        times = sorted(1000 * taken for result in results for taken in result[kind])
        print(f"| {kind} | {len(times)} | {times[len(times) // 2]:.1f} | {times[len(times) * 99 // 100]:.1f} |")


if __name__ == "__main__":
    main()
