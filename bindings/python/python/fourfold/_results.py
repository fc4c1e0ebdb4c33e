"""What `Engine.analyze` and `Engine.review` return: immutable, picklable records.

They are read from the library's JSON, of which each takes the fields that it declares.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    from fourfold._native import Position

_Result = TypeVar("_Result", "Assessment", "Explanation", "Analysis", "MoveReview")


@dataclass(frozen=True)
class Assessment:
    """What one move is worth to the player who makes it.

    Attributes:
        column: The move.
        verdict: The result of perfect play, if it is proven.
        score: The exact score, if it is proven.
        bounds: The least and the most that the score can be.
        estimate: A guess in hundredths, positive for the mover, unless the verdict is proven.
        expected_points: 1, 0.5 or 0 for a proven win, draw or loss; else what the estimate implies.
        moves_to_end: The N of "wins in N" or "loses in N", if the score is exact. It counts the
            winner's moves, or in a draw this player's.
        line: The move and the best play after it, as far as that is known.
    """

    column: int
    verdict: Literal["win", "draw", "loss"] | None
    score: int | None
    bounds: tuple[int, int]
    estimate: int | None
    expected_points: float
    moves_to_end: int | None
    line: tuple[int, ...]


@dataclass(frozen=True)
class Explanation:
    """Why a position has its proven result. A cell is a column and a row, from the bottom left.

    Attributes:
        player: The winner, or in a draw the side to move.
        verdict: What that player gets.
        moves_to_end: The N of "wins in N", if there is a winner and the score is exact.
        line: The moves after which the idea holds, or with no idea all that are known.
        idea: How the player gets the result from there, against every defence.
        sequence: The moves of a forcing sequence, which follow the line.
        threats: The empty cells on which the player wins.
        claimed: The cells that following up gets.
        winning_cells: The lines that those cells complete.
        text: All this in a sentence or two, in which Red is the first player.
    """

    player: Literal["first", "second"]
    verdict: Literal["win", "draw"]
    moves_to_end: int | None
    line: tuple[int, ...]
    idea: Literal[
        "win_at_once",
        "double_threat",
        "stacked_threats",
        "forcing_sequence",
        "zugzwang",
        "follow_up",
        "none",
    ]
    sequence: tuple[int, ...]
    threats: tuple[tuple[int, int], ...]
    claimed: tuple[tuple[int, int], ...]
    winning_cells: tuple[tuple[int, int], ...]
    text: str


@dataclass(frozen=True)
class Analysis:
    """What is known of every move in a position.

    Attributes:
        position: The position.
        best_move: The column to play. Only a finished game has none.
        exact: Whether every move has its exact score.
        columns: For each column, what playing there is worth, or `None` if it cannot be played.
        explanation: Why the position has its result, if that is proven.
        depth: The plies of the search that gave the estimates.
        nodes: The positions that were searched.
    """

    position: Position
    best_move: int | None
    exact: bool
    columns: tuple[Assessment | None, ...]
    explanation: Explanation | None
    depth: int
    nodes: int


@dataclass(frozen=True)
class MoveReview:
    """The grade of one move of a game, and the reason for it.

    Attributes:
        position: The position in which the move was made.
        grade: How good it was. All but "good" and "likely_mistake" are proven.
        exact: Whether it and the best move both have exact scores, so that the grade is final.
        played: What it is worth. After a mistake, its line shows the punishment.
        better: The move to have played, unless the grade is "best" or "good".
        allowed: After a mistake whose result is proven, the explanation of where it leads.
        resistance: After a "quicker_loss", how many moves longer the better move holds out.
        first_player_points: The points that the first player expects after it, for a chart.
    """

    position: Position
    grade: Literal[
        "best", "good", "slower_win", "quicker_loss", "inferior", "likely_mistake", "mistake"
    ]
    exact: bool
    played: Assessment
    better: Assessment | None
    allowed: Explanation | None
    resistance: int | None
    first_player_points: float


def read_analysis(text: str, position: Position) -> Analysis:
    """The analysis of `position` that `text` holds."""
    data = json.loads(text)
    columns = tuple(map(_assessment, data["columns"]))
    explanation = _explanation(data["explanation"])
    return _record(Analysis, data, position=position, columns=columns, explanation=explanation)


def read_review(text: str, position: Position) -> list[MoveReview]:
    """The graded moves that `text` holds, the first of which is played in `position`."""
    moves = []
    for data in json.loads(text):
        assessed = {name: _assessment(data[name]) for name in ("played", "better")}
        allowed = _explanation(data["allowed"])
        moves.append(_record(MoveReview, data, position=position, allowed=allowed, **assessed))
        position = position.play(data["played"]["column"])
    return moves


def _assessment(data: dict[str, Any] | None) -> Assessment | None:
    if data is None:
        return None
    bounds = (data["bounds"]["lower"], data["bounds"]["upper"])
    return _record(Assessment, data, bounds=bounds, line=tuple(data["line"]))


def _explanation(data: dict[str, Any] | None) -> Explanation | None:
    if data is None:
        return None
    moves = {name: tuple(data[name]) for name in ("line", "sequence")}
    cells = {
        name: tuple((cell["column"], cell["row"]) for cell in data[name])
        for name in ("threats", "claimed", "winning_cells")
    }
    return _record(Explanation, data, **moves, **cells)


def _record(kind: type[_Result], data: dict[str, Any], **converted: object) -> _Result:
    # As in unpickling, the fields are set at once: a frozen class's `__init__` is slow.
    record = object.__new__(kind)
    values = data | converted
    vars(record).update({name: values[name] for name in kind.__dataclass_fields__})
    return record
