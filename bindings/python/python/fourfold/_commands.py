"""The entry points of the scripts `fourfold` and `arena`."""

import os
import signal
import sys

from fourfold._native import run_arena, run_fourfold


def fourfold() -> int:
    _prepare()
    return run_fourfold(sys.argv)


def arena() -> int:
    _prepare()
    return run_arena(sys.argv)


def _prepare() -> None:
    # Python's handler would only take effect once the program had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Players get this environment's `fourfold` and Python, even if it has not been activated.
    scripts = os.path.dirname(os.path.realpath(sys.argv[0]))
    os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
