"""Calls the ConnectX agent in a file as kaggle-environments does, for `kaggle.rs`.

Each line of input is JSON: a seed, which starts a game, or the agent's arguments. Each gets a line.
"""

from __future__ import annotations

import json
import os
import random
import sys
from typing import Any


class Fields(dict[str, Any]):
    """Agents read these as keys or as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def load(path: str, seed: int) -> Any:
    """The last callable that the file defines."""
    names: dict[str, Any] = {}
    random.seed(seed)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), names)
    callables = [it for it in names.values() if callable(it)]
    if not callables:
        sys.exit(f"{path} defines no function")
    return callables[-1]


def act(agent: Any, arguments: list[Fields]) -> str:
    """The column, or else what came instead. Kaggle refuses even NumPy's integers."""
    count = agent.__code__.co_argcount if hasattr(agent, "__code__") else len(arguments)
    action = agent(*arguments[:count])
    if action is None:
        # Kaggle fills in its default action.
        return "0"
    if isinstance(action, int) and not isinstance(action, bool):
        return str(int(action))
    return " ".join(f"{type(action).__name__} {action}".split())


def main() -> None:
    path, agent = sys.argv[1], None
    # Python puts the current folder first, where its modules would hide the agent's own.
    sys.path[:] = [*filter(None, sys.path), os.path.dirname(path), ""]
    # The pipes are the arena's, so the agent prints to stderr and reads nothing.
    with open(os.dup(0)) as requests, open(os.dup(1), "w", encoding="utf-8") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        for request in map(json.loads, requests):
            if isinstance(request, int):
                agent, reply = load(path, request), "ready"
            else:
                request[1]["__raw_path__"] = path
                reply = act(agent, [Fields(it) for it in request])
            print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
