"""Runs the examples against the real packages."""

import importlib
import random
import runpy
import subprocess
import sys

import numpy as np
import pytest

from fourfold import UNPLAYABLE, Position, Solver


@pytest.fixture
def examples(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "examples/python")
    random.seed(1)
    return root / "examples/python"


@pytest.mark.parametrize("name", ["kaggle_agent", "pettingzoo_agent", "open_spiel_agent"])
def test_an_agent_wins_both_its_games_against_random_moves(examples, name, capsys):
    runpy.run_path(str(examples / f"{name}.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    assert [float(line.split()[-1]) for line in lines if "reward:" in line] == [1, 1]


def test_kaggle_loads_the_agent_from_its_file_to_play_second(examples):
    from kaggle_environments import make

    env = make("connectx", {"columns": 6, "rows": 5, "inarow": 4}, debug=True)
    last_step = env.run(["random", str(examples / "kaggle_agent.py")])[-1]
    assert [(it.status, it.reward) for it in last_step] == [("DONE", -1), ("DONE", 1)]


def test_pettingzoo_observations_give_the_position_for_either_side():
    import pettingzoo

    env = pettingzoo.make("aec", "classic/connect_four-v3")
    env.reset()
    position = Position()
    for column in [3, 3, 4, 2, 0]:
        env.step(column)
        position = position.play(column)
        planes = env.observe(env.agent_selection)["observation"]
        assert Position.from_array(planes, planes="last") == position
        assert np.array_equal(position.to_array(planes="last"), planes)


@pytest.mark.parametrize(
    ("name", "moves", "only_move"),
    [
        ("connect_four", [0, 1, 0, 1, 0, 1], 0),
        ("connect_four", [6, 1, 6, 1, 6], 6),
        ("connect_four(columns=8,rows=7,x_in_row=5)", [7, 1, 7, 1, 7, 2, 7], 7),
    ],
)
def test_the_open_spiel_bot_reads_a_state_with_no_history(examples, name, moves, only_move):
    import pyspiel

    game = pyspiel.load_game(name)
    bot = importlib.import_module("open_spiel_agent").FourfoldBot(game)
    state = game.new_initial_state()
    for column in moves[:-1]:
        state.apply_action(column)
    restored = game.new_initial_state(state.to_json())
    for it in [state, restored]:
        it.apply_action(moves[-1])
    unplayed = game.new_initial_state(state.to_json())
    assert [bot.step(it) for it in [state, restored, unplayed]] == [only_move] * 3


def test_a_process_pool_labels_each_board(examples, tmp_path):
    output = tmp_path / "labels.npz"
    subprocess.check_call([sys.executable, examples / "label_positions.py", output, "--games", "2"])
    with np.load(output) as saved:
        boards, scores = saved["boards"], saved["scores"]
    assert (~boards.any(axis=(1, 2))).sum() == 2
    assert ((scores == UNPLAYABLE) == (boards[:, 0] != 0)).all()
    assert scores.max(axis=1).tolist() == Solver().solve_batch(boards).tolist()
