"""Puts an agent through an exam that the library sets and marks."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Callable

import numpy as np

from fourfold._native import Exam, Position, Rules


@dataclass(frozen=True)
class Rate:
    """A share of the positions, from 0 to 1.

    Attributes:
        value: The agent's.
        low: The lower end of its 95% interval.
        high: The upper end.
        random: What a random legal move gets on average.
    """

    value: float
    low: float
    high: float
    random: float


@dataclass(frozen=True)
class PhaseGrade:
    """The figures for one phase of the game.

    Attributes:
        positions: The number of its positions.
        keeps_result: How often a win stays a win, and a draw a draw.
        best_move: How often no move scores more.
    """

    positions: int
    keeps_result: Rate
    best_move: Rate


@dataclass(frozen=True)
class PoorMove:
    """A move that is not among the best, or a failure to move.

    Attributes:
        position: The position.
        played: The column, unless there was a fault.
        score: Its score.
        fault: What the agent did instead of moving.
        best: The leftmost best column.
        best_score: Its score.
    """

    position: Position
    played: int | None
    score: int | None
    fault: str | None
    best: int
    best_score: int


@dataclass(frozen=True)
class Grading:
    """How an agent plays where its choice matters. Printing it gives a table.

    Attributes:
        phases: The figures for "begin", "middle", "end" and "all", where they have positions.
        faults: The positions in which it gave no legal move. They count as wrong.
        worst: Up to ten faults and moves that give away most, the worst first.
    """

    phases: dict[str, PhaseGrade]
    faults: int
    worst: tuple[PoorMove, ...]
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


class GradingInterrupted(KeyboardInterrupt):
    """Ctrl-C came while an agent was being graded. `grading` has its answers until then."""

    grading: Grading


def grade(
    agent: Callable[[Any], Any],
    rules: Rules | None = None,
    *,
    count: int = 1000,
    seed: int = 0,
    batch: int | None = None,
    nodes: int | None = None,
    threads: int = 1,
    **form: Any,
) -> Grading:
    """Grades `agent` against perfect play, on `count` positions in which its choice matters.

    The agent takes a `Position` and returns a column. With `batch`, it takes an array of up to that
    many boards, as `Position.to_array(**form)` writes them, and returns a column for each. The
    positions are drawn as in `generate`, but from other games than a data set with the same seed.

    An illegal move or an exception is a fault, and the grading goes on. Only an exception from the
    first call is raised, since it shows that the agent does not work at all.
    """
    if batch is None and form:
        raise TypeError(f"the keywords {sorted(form)} are for the boards of a batch: give batch=N")
    if batch is not None and batch < 1:
        raise ValueError(f"batch is a number of boards, not {batch}")
    # A bad keyword is found before the exam is set, and is not blamed on the agent.
    Position(rules).to_array(**form)

    def ask(positions: list[Position]) -> list[object]:
        if batch is None:
            return [agent(positions[0])]
        columns = list(agent(np.stack([position.to_array(**form) for position in positions])))
        if len(columns) != len(positions):
            raise ValueError(f"the agent gave {len(columns)} columns for {len(positions)} boards")
        return columns

    exam = Exam(count, rules, seed, nodes, threads)
    positions, size = exam.positions(), batch or 1
    asked = positions[:size]
    try:
        for start in range(0, len(positions), size):
            asked = positions[start : start + size]
            try:
                answers = ask(asked)
            except Exception as error:
                if start == 0:
                    raise
                answers = [error] * len(asked)
            for index, answer in enumerate(answers, start):
                exam.answer(index, answer)
    except KeyboardInterrupt as interrupt:
        interrupted = GradingInterrupted(f"the agent was asked about {asked[0]!r}")
        interrupted.grading = _read(exam, rules)
        raise interrupted from interrupt
    return _read(exam, rules)


def _read(exam: Exam, rules: Rules | None) -> Grading:
    serialized, text = exam.grading()
    data = json.loads(serialized)
    phases = {
        it["phase"]: PhaseGrade(
            it["positions"], Rate(**it["keeps_result"]), Rate(**it["best_move"])
        )
        for it in data["phases"]
    }
    worst = tuple(PoorMove(Position.from_fen(it.pop("fen"), rules), **it) for it in data["worst"])
    return Grading(phases, data["faults"], worst, text)
