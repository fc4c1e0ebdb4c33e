"""Does the jobs of `cargo bench --bench interfaces` with the Python package: see `driver.rs`."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Sequence
from typing import Any, Callable, TypeVar

try:
    from fourfold import UNPLAYABLE, Engine, MoveReview, Position, Rules, Solver, generate, grade
except ImportError as error:
    print(error)
    sys.exit(1)

Input = TypeVar("Input")
Json = dict[str, Any]


def time_calls(inputs: Sequence[Input], call: Callable[[Input], object]) -> Json:
    """The first call is off the clock."""
    answers = [call(inputs[0])]
    start = time.perf_counter()
    answers.extend(map(call, inputs[1:]))
    return {"answers": answers, "seconds": time.perf_counter() - start}


def run(task: Json, rules: Rules, games: list[list[int]]) -> Json | None:
    positions = [Position.from_moves(moves, rules) for moves in games]
    feature, depth, nodes = task["feature"], task.get("depth"), task.get("nodes")
    if feature == "solve":
        return time_calls(positions, Solver().solve)
    if feature == "scores":
        return time_calls(positions, Solver().analyze)
    if feature == "move":
        player = Engine(strategy=task["strategy"], level=task["level"], seed=0)
        return time_calls(positions, lambda it: player.best_move(it, depth=depth, nodes=nodes))
    if feature == "analyze":
        analyst = Engine()
        return time_calls(positions, lambda it: analyst.analyze(it, nodes=nodes))
    if feature == "review":
        reviewer, start = Engine(), Position(rules)

        def review(moves: list[int]) -> dict[str, list[MoveReview]]:
            reviewer.new_game()
            return {"moves": reviewer.review(moves, start, nodes=nodes)}

        return time_calls(games, review)
    return None


def run_whole(feature: str, rules: Rules, count: int, seed: int) -> Json | None:
    """The features that draw their own positions."""
    start = time.perf_counter()
    if feature == "dataset":
        _, scores = generate(count, rules, seed=seed, balance_phases=True, balance_results=True)
        answers = [[None if it == UNPLAYABLE else it for it in row] for row in scores.tolist()]
    elif feature == "grade":
        phases = grade(lambda it: it.legal_moves()[0], rules, count=count, seed=seed).phases
        answers = [
            [round(rate.value * it.positions) for rate in (it.keeps_result, it.best_move)]
            for it in phases.values()
        ]
    else:
        return None
    return {"answers": answers, "seconds": time.perf_counter() - start}


def plain(value: object) -> object:
    return value.to_fen() if isinstance(value, Position) else vars(value)


def main() -> None:
    print("ready", flush=True)
    for job in map(json.loads, sys.stdin):
        task, rules = job["task"], Rules(**job["rules"])
        result = run(task, rules, job["games"]) or run_whole(
            task["feature"], rules, job["calls"], job["seed"]
        )
        print(json.dumps(result, default=plain), flush=True)


if __name__ == "__main__":
    main()
