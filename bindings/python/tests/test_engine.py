import subprocess
import sys

import numpy as np
import pytest

from fourfold import UNPLAYABLE, Engine, Position, Rules, Solver, generate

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


def test_engines_and_games_with_no_seed_differ():
    engines = [Engine(strategy="random", hash_mib=1) for _ in range(2)]
    first, second = (game(it, it) for it in engines)
    engines[0].new_game()
    assert first != second and first != game(engines[0], engines[0])


def test_forked_workers_of_an_engine_with_no_seed_differ():
    script = """
import os
from fourfold import Engine, Position
engine = Engine(strategy="random", hash_mib=1)
engine.best_moves([Position()])
for _ in range(2):
    if os.fork() == 0:
        print(engine.best_moves([Position()] * 30).tolist(), flush=True)
        print([engine.best_move(Position()) for _ in range(30)], flush=True)
        os._exit(0)
    os.wait()
"""
    assert len(set(subprocess.check_output([sys.executable, "-c", script]).splitlines())) == 4


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_at_full_strength_keeps_every_result(threads):
    boards, scores = generate(100, phase="end", planes="last")
    moves = Engine(threads=threads).best_moves(boards, nodes=10**6, planes="last")
    assert np.array_equal(np.sign(scores[range(100), moves]), np.sign(scores.max(axis=1)))


@pytest.mark.parametrize("settings", [{"level": 2}, {"strategy": "mcts"}])
def test_a_seed_repeats_a_batch_on_any_threads_and_each_board_draws_anew(settings):
    boards = [Position.from_moves("44")] * 200
    one, three = (Engine(seed=7, threads=it, hash_mib=4, **settings) for it in [1, 3])
    moves = one.best_moves(boards, nodes=50).tolist()
    assert three.best_moves(boards, nodes=50).tolist() == moves and len(set(moves)) > 1
    assert one.best_moves(boards, nodes=50).tolist() != moves
    one.new_game()
    assert one.best_moves(boards, nodes=50).tolist() == moves


def test_a_batch_may_be_empty_or_hold_a_finished_game():
    engine = Engine(threads=2)
    assert engine.best_moves([]).shape == (0,)
    games = [Position.from_moves(moves) for moves in ["1212121", "121212"]]
    assert engine.best_moves(games).tolist() == [UNPLAYABLE, 0]
