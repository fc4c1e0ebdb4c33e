"""These calls would never end by themselves, so a test that ends shows that they were stopped."""

import contextlib
import os
import signal
import subprocess
import sys
import threading

import pytest

from fourfold import Engine, Position, Rules, Solver, generate

ENDLESS = Position(Rules(12, 9))
EASY = Position.from_moves("226744515337")
FOR_EVER = {"seconds": 1e9}


@contextlib.contextmanager
def ctrl_c(handler=signal.default_int_handler):
    """The signal comes from a Python thread, which can only run if the call lets go of the GIL."""
    usual = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        try:
            yield
        finally:
            timer.join()
    signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("method", "argument"),
    [
        ("solve", ENDLESS),
        ("analyze", ENDLESS),
        ("solve_batch", [ENDLESS]),
        ("analyze_batch", [ENDLESS] * 10_000),
    ],
)
def test_ctrl_c_stops_a_solver_and_leaves_it_usable(threads, method, argument):
    solver = Solver(threads=threads)
    with ctrl_c():
        getattr(solver, method)(argument)
    assert solver.solve(EASY) == 7


@pytest.mark.parametrize("settings", [{}, {"threads": 2}, {"strategy": "mcts"}])
def test_ctrl_c_stops_an_engine_and_leaves_it_usable(settings):
    engine = Engine(**settings)
    with ctrl_c():
        engine.best_move(ENDLESS, **FOR_EVER)
    assert engine.best_move(Position.from_moves("121212"), nodes=1000) == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_batch_of_moves_and_a_data_set(threads):
    with ctrl_c():
        Engine(threads=threads).best_moves([ENDLESS] * 100, **FOR_EVER)
    with ctrl_c():
        generate(100, ENDLESS.rules, phase="begin", nodes=10**18, threads=threads)


def test_ctrl_c_stops_an_analysis_and_a_review():
    engine = Engine()
    with ctrl_c():
        engine.analyze(ENDLESS, **FOR_EVER)
    with ctrl_c():
        engine.review([5, 6, 5], ENDLESS, **FOR_EVER)
    assert engine.analyze(EASY, **FOR_EVER).columns[3].score == 7


def test_a_busy_engine_refuses_another_call():
    engine = Engine()

    def call_again(*_):
        with pytest.raises(RuntimeError, match="the engine is busy"):
            engine.new_game()
        raise KeyboardInterrupt

    with ctrl_c(call_again):
        engine.best_move(ENDLESS, **FOR_EVER)


def test_python_exits_cleanly_while_a_daemon_thread_solves():
    script = """
import threading, time
from fourfold import Position, Rules, Solver
threading.Thread(target=Solver().solve, args=[Position(Rules(12, 9))], daemon=True).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
