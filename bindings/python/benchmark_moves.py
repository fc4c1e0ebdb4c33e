"""Times `Engine.best_moves` on one thread and on two, beside a loop over `best_move`.

Both start from one array of boards. Times are seconds on the clock, the least of all rounds, with
new engines whose tables are made off the clock.
"""

from __future__ import annotations

import argparse
import time

import numpy as np
from numpy.typing import NDArray

from fourfold import Engine, Position, generate

NODES = 10_000


def seconds(boards: NDArray[np.int8], level: int, threads: int | None) -> float:
    """The time of a batch on `threads`, or with none of the loop."""
    engine = Engine(level=level, seed=1, threads=threads or 1)
    engine.best_moves(boards[:1], nodes=NODES)
    start = time.perf_counter()
    if threads:
        engine.best_moves(boards, nodes=NODES)
    else:
        for board in boards:
            engine.best_move(Position.from_array(board), nodes=NODES)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=4096)
    parser.add_argument("--levels", type=int, nargs="+", default=[1, 3, 5, 7, 10])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    boards, _ = generate(arguments.boards, threads=2)
    print(
        "| Level | Loop, µs a board | Times as fast: one thread | Two threads |\n|--:|--:|--:|--:|"
    )
    for level in arguments.levels:
        rounds = [
            [seconds(boards, level, it) for it in (None, 1, 2)] for _ in range(arguments.rounds)
        ]
        loop, one, two = np.min(rounds, axis=0)
        print(f"| {level} | {loop * 1e6 / len(boards):.1f} | {loop / one:.2f} | {loop / two:.2f} |")


if __name__ == "__main__":
    main()
