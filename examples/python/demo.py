"""Scores each column of a position, and lets the engine play it to the end."""

import argparse
import sys

from fourfold_client import Engine, EngineError


def show(engine: Engine, moves: str) -> None:
    """Prints the position after `moves`, its scores, and the rest of the game."""
    engine.play(moves)
    print(engine.board())
    for column, score in engine.analyse(movetime_ms=10_000).items():
        print(f"column {column} scores {'unknown' if score is None else score}")

    played = []
    while (column_to_play := engine.search(movetime_ms=200).best_move) is not None:
        engine.play(column_to_play)
        played.append(column_to_play)
    print("the engine plays", *played)
    print(engine.board())


def main() -> None:
    """Runs the demo on the command line's position."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", nargs="?", default="226744515337", help="the moves so far")
    parser.add_argument("--engine", default="fourfold", help="the path of the engine")
    args = parser.parse_args()
    try:
        with Engine(args.engine) as engine:
            show(engine, args.moves)
    except (EngineError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
