"""Drives the fourfold engine as a subprocess. Needs Python 3.9 and nothing else.

with Engine() as engine:
    engine.play("4453")
    print(engine.search(depth=10).best_move)
"""

from __future__ import annotations

import contextlib
import enum
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

_ERROR = "info string error: "
# Unlike `isready`, a query waits for a search to end, so its reply closes any command's output.
_FENCE, _FENCE_REPLY = "query result", "response "
# Far less than a pipe holds, so that a write cannot block on an engine that has hung.
_LONGEST_TEXT = 2000
_MOST_COLUMNS = 12
_SECONDS_TO_QUIT = 2.0


class EngineError(Exception):
    """The base of the errors that come from the engine."""


class CommandError(EngineError):
    """The engine refused a command, and is still usable."""


class EngineDiedError(EngineError):
    """The engine could not start, has exited, or was killed for its silence."""


class Outcome(enum.Enum):
    """How a game has ended."""

    FIRST_WINS = "p1win"
    SECOND_WINS = "p2win"
    DRAW = "draw"


@dataclass(frozen=True)
class Line:
    """A move and the play that is expected after it. Values are for the side to move."""

    rank: int
    """1 for the best move, 2 for the next, and so on."""
    moves: tuple[int, ...]
    depth: int
    nodes: int
    estimate: int | None
    """A guess, in which 100 is about one threat; None if a win or a loss is proven."""
    mate: int | None
    """The most moves that the winner needs, negative in a loss; None without a proof."""
    exact: int | None
    """The exact score, once it is proven."""


@dataclass(frozen=True)
class SearchResult:
    """How a search ended. A finished game has no best move and no lines."""

    best_move: int | None
    lines: tuple[Line, ...]


class Engine:
    """One engine process. Columns count from 1. Only `stop` may be called from another thread."""

    def __init__(
        self, program: str = "fourfold", flags: Sequence[str] = (), timeout: float = 30.0
    ) -> None:
        """Starts `program`. It is killed if it owes a reply and is silent for `timeout` seconds."""
        self.timeout = timeout
        self._output: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._writing = threading.Lock()
        self._searching = False
        self._death: str | None = None
        try:
            self._process = subprocess.Popen(
                [program, *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise EngineDiedError(f"cannot start {program}: {error}") from error
        threading.Thread(target=self._read_output, daemon=True).start()
        try:
            # Boards wider than 9 would get letters.
            self.set_option("Notation", "digits")
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        """The id of the engine's process."""
        return self._process.pid

    def set_option(self, name: str, value: str | int | bool) -> None:
        """Sets an option. The client relies on `Notation`, and sets `MultiPV` for each search."""
        if not name.isalnum():
            raise ValueError(f"{name!r} is not the name of an option")
        self._ask(f"setoption name {_checked(name)} value {_checked(str(value))}")

    def new_game(self) -> None:
        """Empties the board, and makes the engine forget its searches."""
        self._ask("newgame")

    def set_position(self, moves: str = "", fen: str | None = None) -> None:
        """Sets the position after `moves`, played from `fen` or from the empty board."""
        start = "startpos" if fen is None else f"fen {_checked(fen)}"
        self._ask(f"position {start} moves {_checked(moves)}")

    def play(self, moves: str | int) -> None:
        """Plays a column, or moves in any notation. If one is illegal, none is played."""
        self._ask(f"moves {_checked(str(moves))}")

    def board(self) -> str:
        """The board as text, with its FEN and the legal moves."""
        return "\n".join(self._ask("d")[:-1])

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        # A blank line is no command, which leaves the reply to the fence.
        result = self._ask("")[-1].removeprefix(_FENCE_REPLY)
        return None if result == "none" else Outcome(result)

    def search(
        self, *, depth: int | None = None, nodes: int | None = None, movetime_ms: int | None = None
    ) -> SearchResult:
        """Finds a move, but does not play it. With no limit, it takes up to a second."""
        self.start_search(depth=depth, nodes=nodes, movetime_ms=movetime_ms)
        return self.wait()

    def analyse(self, *, movetime_ms: int | None = None) -> dict[int, int | None]:
        """The exact score of each legal column, or None where the time was too short."""
        self.start_search(solve=True, lines=_MOST_COLUMNS, movetime_ms=movetime_ms)
        scores = {line.moves[0]: line.exact for line in self.wait().lines}
        return dict(sorted(scores.items()))

    def start_search(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime_ms: int | None = None,
        solve: bool = False,
        lines: int = 1,
    ) -> None:
        """Starts a search for the best `lines` moves; with `solve`, for their exact scores.

        Until `wait` has returned, only `stop` and `close` may be called.
        """
        limits = {"depth": depth, "nodes": nodes, "movetime": movetime_ms}
        words = ["go solve" if solve else "go"]
        words += [f"{name} {limit:d}" for name, limit in limits.items() if limit is not None]
        self.set_option("MultiPV", lines)
        self._send(f"{' '.join(words)}\n{_FENCE}")
        self._searching = True

    def stop(self) -> None:
        """Makes a running search end at once with what it has. Otherwise it does nothing."""
        self._send("stop")

    def wait(self, on_line: Callable[[Line], None] | None = None) -> SearchResult:
        """Waits for the search to end, and passes each line to `on_line` as it is reported.

        An exception from `on_line` closes the engine.
        """
        if not self._searching:
            raise RuntimeError("no search has been started")
        lines: dict[int, Line] = {}

        def note(text: str) -> None:
            if text.startswith("info depth "):
                line = _parse_line(text)
                lines[line.rank] = line
                if on_line is not None:
                    on_line(line)

        try:
            replies = self._receive(note)
        finally:
            self._searching = False
        move = next(text for text in replies if text.startswith("bestmove ")).split()[1]
        best_first = tuple(lines[rank] for rank in sorted(lines))
        return SearchResult(None if move == "none" else int(move), best_first)

    def close(self) -> None:
        """Ends the process, by force if need be. Closing twice does no harm."""
        self._send("quit")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_QUIT)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with self._writing, contextlib.suppress(OSError):
            self._process.stdin.close()
        self._death = self._death or "the engine is closed"

    def _ask(self, command: str) -> list[str]:
        if self._searching:
            raise RuntimeError("a search is running: call wait() first")
        self._send(f"{command}\n{_FENCE}")
        return self._receive()

    def _send(self, text: str) -> None:
        stdin = self._process.stdin
        assert stdin is not None
        # A dead engine is reported by the next read, which also has its last words.
        with self._writing, contextlib.suppress(OSError):
            if not stdin.closed:
                stdin.write(text + "\n")
                stdin.flush()

    def _receive(self, on_text: Callable[[str], None] | None = None) -> list[str]:
        """The lines up to and including the reply to the fence."""
        replies: list[str] = []
        try:
            while not (replies and replies[-1].startswith(_FENCE_REPLY)):
                replies.append(self._next_line(replies))
                if on_text is not None:
                    on_text(replies[-1])
        except BaseException:
            # The replies that are left would be taken for those of the next command.
            self.close()
            raise
        for text in replies:
            if text.startswith(_ERROR):
                raise CommandError(text.removeprefix(_ERROR))
        return replies

    def _next_line(self, earlier: list[str]) -> str:
        if self._death is None:
            try:
                text = self._output.get(timeout=self.timeout)
            except queue.Empty:
                self._process.kill()
                self._death = f"the engine was silent for {self.timeout:g} seconds"
            else:
                if text is not None:
                    return text
                self.close()
                status = f"the engine exited with status {self._process.returncode}"
                self._death = "\n".join([status, *earlier[-5:]])
        raise EngineDiedError(self._death)

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as stdout:
            for text in stdout:
                self._output.put(text.rstrip("\n"))
        self._output.put(None)


def _checked(text: str) -> str:
    """`text`, unless it could end its line, or hide the rest of it in a comment."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"the text is longer than {_LONGEST_TEXT} characters")
    if not text.isprintable():
        raise ValueError(f"{text!r} has a line break or a control character")
    if any(word.startswith("#") for word in text.split()):
        raise ValueError(f"{text!r} has a '#' that would start a comment")
    return text


def _parse_line(text: str) -> Line:
    head, _, moves = text.partition(" pv ")
    words = head.split()
    following = dict(zip(words, words[1:]))

    def optional(name: str) -> int | None:
        return int(following[name]) if name in following else None

    return Line(
        rank=optional("multipv") or 1,
        moves=tuple(int(move) for move in moves.split()),
        depth=int(following["depth"]),
        nodes=int(following["nodes"]),
        estimate=optional("cp"),
        mate=optional("mate"),
        exact=optional("exact"),
    )
