import subprocess
import sys

import pytest

from fourfold import Engine, Position, Rules, Solver

STRATEGIES = ["random", "naive", "minimax", "alphabeta", "mcts", "best"]


def game(first, second):
    position, moves = Position(), []
    while not position.is_over:
        moves.append([first, second][position.ply % 2].best_move(position, nodes=2000))
        position = position.play(moves[-1])
    return moves


def test_full_strength_plays_a_best_move(reference):
    engine, solver = Engine(), Solver()
    for position, score in reference[Rules(4, 4)].items():
        assert solver.analyze(position)[engine.best_move(position, nodes=10**6)] == score


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_seed_repeats_a_game(strategy):
    engine = Engine(strategy=strategy, seed=5)
    moves = game(engine, engine)
    engine.new_game()
    assert game(engine, engine) == moves
    fresh = Engine(strategy=strategy, seed=5)
    assert game(fresh, fresh) == moves


def test_seeds_vary_the_games_of_a_low_level_and_it_loses_them():
    games = {tuple(game(Engine(level=1, seed=seed), Engine())) for seed in [1, 2, 3]}
    assert len(games) == 3
    assert {Position.from_moves(moves).winner for moves in games} == {2}


def test_depth_limits_what_the_engine_sees():
    threatened = Position.from_moves([0, 1, 0, 1, 0])
    assert Engine(strategy="alphabeta").best_move(threatened, depth=1) != 0
    assert Engine(strategy="alphabeta").best_move(threatened, depth=2) == 0


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "limits",
    [
        {"depth": 0},
        {"nodes": 0},
        {"seconds": 0},
        {"seconds": 0.01, "depth": 2**64 - 1, "nodes": 2**64 - 1},
        {"seconds": 1e19, "nodes": 100},
    ],
)
def test_any_limits_give_a_legal_move(strategy, limits):
    position = Position.from_moves([5] * 9, Rules(12, 9, connect=6))
    assert Engine(strategy=strategy).best_move(position, **limits) in position.legal_moves()


@pytest.mark.parametrize(
    ("settings", "limits", "cause"),
    [
        ({"level": 0}, {}, "'0' is not a level: give 1 to 10"),
        ({"level": 11}, {}, "'11' is not a level"),
        ({"strategy": "magic"}, {}, "'magic' is not a strategy: choose from random"),
        ({"strategy": "mcts", "level": 3}, {}, "only best has levels, not mcts"),
        ({"seed": -1}, {}, "seed is negative"),
        ({"seed": 2**64}, {}, "seed is too large"),
        ({}, {"depth": -1}, "depth is negative"),
        ({}, {"nodes": 2**64}, "nodes is too large"),
        ({}, {"seconds": -1}, "seconds is not a length of time: -1"),
        ({}, {"seconds": float("nan")}, "seconds is not a length of time"),
        ({}, {"seconds": float("inf")}, "seconds is not a length of time"),
        ({}, {"seconds": 10**400}, "far out of range"),
    ],
)
def test_bad_settings_and_limits_name_the_cause(settings, limits, cause):
    with pytest.raises(ValueError, match=cause):
        Engine(**settings).best_move(Position(), **limits)


def test_a_forked_process_can_use_an_engine_that_has_only_just_begun():
    script = """
import os, signal
from fourfold import Engine, Position, Rules
position = Position(Rules(9, 7))
for milliseconds in range(1, 21):
    engine = Engine()
    engine.best_move(position, seconds=milliseconds / 1000)
    if os.fork() == 0:
        signal.alarm(60)  # A child that hangs must not outlive the tests.
        engine.best_move(position, nodes=1000)
        os._exit(0)
    assert os.wait()[1] == 0
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_finished_game_has_no_best_move():
    with pytest.raises(ValueError, match="the game is over"):
        Engine().best_move(Position.from_moves("1212121"))
