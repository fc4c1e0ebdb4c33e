"""The scripts that pip installs, and through them `proto=kaggle` beside Kaggle's own referee."""

import functools
import json
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest
from kaggle_environments import make

SCRIPTS = Path(sysconfig.get_path("scripts"))
LEFTMOST = "def agent(obs, config):\n    return obs.board.index(0)\n"
# It imports a neighbour, prints, keeps state, and is not the first function of its file.
SPY = """
import copy, json, neighbour
calls = []
def helper(): pass
def spy(obs, config):
    print("thinking")
    calls.append(obs["step"])
    with open(config["__raw_path__"] + ".log", "a") as log:
        print(json.dumps([calls, obs, config]), file=log)
    return neighbour.rightmost(copy.deepcopy(obs).board[: config.columns])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("leftmost.py").write_text(LEFTMOST)
    Path("empty").write_text("startpos\n")


def run(line, stdin=None):
    program, *arguments = line.split()
    return subprocess.run(
        [SCRIPTS / program, *arguments], input=stdin, capture_output=True, text=True
    )


def play(agent, flags=""):
    """The games of `agent` against leftmost.py, the first of which it begins."""
    engines = f"--engine cmd={agent} {flags} --engine cmd=leftmost.py --each proto=kaggle"
    ended = run(f"arena run {engines} --openings empty --rounds 1 --out j")
    assert ended.returncode == 0, ended.stderr
    return [json.loads(line) for line in Path("j").read_text().splitlines()[1:]]


def test_fourfold_has_its_book_its_protocol_and_its_exit_codes():
    assert json.loads(run("fourfold solve --json", "4453").stdout)["nodes"] == 0
    assert run("fourfold", "position moves 121212\ngo").stdout.endswith("bestmove 1\n")
    assert [run("fourfold solve", "9").returncode, run("fourfold nonsense").returncode] == [1, 2]


def test_ctrl_c_ends_fourfold():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([SCRIPTS / "fourfold"], **pipes, bufsize=0, preexec_fn=heed) as process:
        process.stdin.write(b"isready\n")
        assert process.stdout.readline() == b"readyok\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT


def test_an_agent_is_told_all_that_kaggle_tells_it(tmp_path):
    spy, log = tmp_path / "agents/spy.py", tmp_path / "agents/spy.py.log"
    spy.parent.mkdir()
    spy.write_text(SPY)
    spy.with_name("neighbour.py").write_text(
        "def rightmost(row): return len(row) - 1 - row[::-1].index(0)"
    )
    results = [game["result"] for game in play(spy, "--size 8x5 --connect 5")]
    ours = [json.loads(line) for line in log.read_text().splitlines()]
    log.unlink()
    for agents, result in zip([[str(spy), "./leftmost.py"], ["./leftmost.py", str(spy)]], results):
        last = make("connectx", {"columns": 8, "rows": 5, "inarow": 5}).run(agents)[-1]
        assert (last[0].reward, result) == (1, "1-0")
    assert ours == [json.loads(line) for line in log.read_text().splitlines()]


@pytest.mark.parametrize(
    ("action", "status", "reason"),
    [
        ("1 // 0", "ERROR", "crash"),
        ("7", "INVALID", "illegal_move"),
        ("-1", "INVALID", "illegal_move"),
        ("'3'", "INVALID", "illegal_move"),
        ("True", "INVALID", "illegal_move"),
        ("__import__('numpy').int64(3)", "INVALID", "illegal_move"),
        ("None", "INVALID", "illegal_move"),
        ("3", "DONE", "line"),
    ],
)
def test_an_action_ends_a_game_as_on_kaggle(action, status, reason):
    Path("agent.py").write_text(f"def agent(observation):\n    return {action}\n")
    steps = make("connectx").run(["./agent.py", "./leftmost.py"])
    game, _ = play("agent.py")
    assert (steps[-1][0].status, game["reason"]) == (status, reason)
    assert len(game["moves"]) == sum(map(bool, steps[-1][0].observation.board))


def test_slow_moves_use_up_the_overage_and_a_hang_forfeits():
    slow = (
        "import time\ndef agent(obs):\n    time.sleep(0.2 if obs.step < 2 else 600)\n    return 3\n"
    )
    Path("agent.py").write_text(slow)
    games = play("agent.py", "st=0.01 overage=3")
    assert [(it["reason"], it["result"], len(it["moves"])) for it in games] == [
        ("hang", "0-1", 2),
        ("hang", "1-0", 3),
    ]
    assert all(float(it["fault"]["detail"].split()[-1].rstrip("s")) < 5 for it in games)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def agent(:", "SyntaxError"),
        ("import absent", "No module named"),
        ("", "defines no function"),
    ],
)
def test_a_file_that_cannot_load_is_an_error_before_any_game(source, cause):
    Path("agent.py").write_text(source)
    ended = run("arena rate agent.py proto=kaggle")
    assert (ended.returncode, ended.stdout) == (2, "") and cause in ended.stderr


def test_one_command_rates_an_agent_and_another_grades_it(root):
    assert "nearest to level 1\n" in run("arena rate leftmost.py proto=kaggle --rounds 3").stdout
    agent = root / "examples/python/kaggle_agent.py"
    ended = run(
        f"fourfold suite - --json --engine cmd={agent} proto=kaggle", "4455 18\n121212 18\n"
    )
    assert json.loads(ended.stdout)["optimal"] == 2


def test_an_agents_own_module_comes_before_one_in_the_current_folder():
    Path("saved").mkdir()
    Path("saved/main.py").write_text("import util\ndef agent(obs):\n    return util.move(obs)\n")
    Path("saved/util.py").write_text("def move(obs):\n    return obs.board.index(0)\n")
    Path("util.py").write_text("raise RuntimeError('the wrong module')\n")
    ended = run("arena rate saved/main.py proto=kaggle --rounds 1 --json")
    assert "crash" not in json.loads(ended.stdout)["endings"]
