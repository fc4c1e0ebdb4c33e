from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Final, Literal, SupportsIndex, TypedDict, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from fourfold._results import Analysis, MoveReview

__all__ = [
    "UNKNOWN",
    "UNPLAYABLE",
    "VERSION",
    "Engine",
    "Exam",
    "Position",
    "Rules",
    "Solver",
    "generate",
    "run_arena",
    "run_fourfold",
]

UNKNOWN: Final[int]
UNPLAYABLE: Final[int]
VERSION: Final[str]

class _Form(TypedDict, total=False):
    marks: Sequence[int] | None
    layout: Literal["top-first", "bottom-first", "columns-first"] | None
    first: int | Literal["mover", "either"] | None
    planes: Literal["first", "last"] | None

@final
class Rules:
    def __new__(
        cls, width: int = 7, height: int = 6, connect: int = 4, diagonals: bool = True
    ) -> Rules: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def connect(self) -> int: ...
    @property
    def diagonals(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    def __new__(cls, rules: Rules | None = None) -> Position: ...
    @staticmethod
    def from_moves(
        moves: str | Iterable[SupportsIndex], rules: Rules | None = None
    ) -> Position: ...
    @staticmethod
    def from_fen(fen: str, rules: Rules | None = None) -> Position: ...
    @staticmethod
    def from_array(
        board: ArrayLike, rules: Rules | None = None, **form: Unpack[_Form]
    ) -> Position: ...
    def to_fen(self) -> str: ...
    def to_array(self, **form: Unpack[_Form]) -> NDArray[np.int8]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def ply(self) -> int: ...
    @property
    def side_to_move(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    def legal_moves(self) -> list[int]: ...
    def winning_cells(self) -> list[tuple[int, int]]: ...
    def threats(self, player: int) -> list[tuple[int, int]]: ...
    def play(self, column: SupportsIndex) -> Position: ...
    def mirrored(self) -> Position: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Solver:
    def __new__(
        cls,
        *,
        threads: int = 1,
        hash_mib: int = 64,
        book: bool | str | PathLike[str] = True,
        network: bool | str | PathLike[str] = True,
        proof: str | PathLike[str] | None = None,
    ) -> Solver: ...
    @overload
    def solve(
        self,
        position: Position,
        *,
        weak: bool = False,
        nodes: None = None,
        seconds: None = None,
        bounds: Literal[False] = False,
    ) -> int: ...
    @overload
    def solve(
        self,
        position: Position,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: Literal[False] = False,
    ) -> int | None: ...
    @overload
    def solve(
        self,
        position: Position,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: Literal[True],
    ) -> tuple[int, int]: ...
    @overload
    def analyze(
        self,
        position: Position,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: Literal[False] = False,
    ) -> list[int | None]: ...
    @overload
    def analyze(
        self,
        position: Position,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: Literal[True],
    ) -> list[tuple[int, int] | None]: ...
    def solve_batch(
        self,
        boards: ArrayLike | Sequence[Position],
        rules: Rules | None = None,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: bool = False,
        **form: Unpack[_Form],
    ) -> NDArray[np.int8]: ...
    def analyze_batch(
        self,
        boards: ArrayLike | Sequence[Position],
        rules: Rules | None = None,
        *,
        weak: bool = False,
        nodes: int | None = None,
        seconds: float | None = None,
        bounds: bool = False,
        **form: Unpack[_Form],
    ) -> NDArray[np.int8]: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, object]]: ...

@final
class Engine:
    def __new__(
        cls,
        *,
        level: int = 10,
        strategy: str = "best",
        seed: int | None = None,
        threads: int = 1,
        hash_mib: int = 64,
        book: bool | str | PathLike[str] = True,
        network: bool | str | PathLike[str] = True,
        proof: str | PathLike[str] | None = None,
    ) -> Engine: ...
    def best_move(
        self,
        position: Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> int: ...
    def best_moves(
        self,
        boards: ArrayLike | Sequence[Position],
        rules: Rules | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        **form: Unpack[_Form],
    ) -> NDArray[np.int8]: ...
    def analyze(
        self,
        position: Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> Analysis: ...
    def review(
        self,
        moves: str | Iterable[SupportsIndex],
        start: Position | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> list[MoveReview]: ...
    def new_game(self) -> None: ...

@final
class Exam:
    def __new__(
        cls, count: int, rules: Rules | None, seed: int, nodes: int | None, threads: int
    ) -> Exam: ...
    def positions(self) -> list[Position]: ...
    def answer(self, index: int, answer: object) -> None: ...
    def grading(self) -> tuple[str, str]: ...

def generate(
    count: int,
    rules: Rules | None = None,
    *,
    seed: int = 0,
    phase: Literal["begin", "middle", "end"] | None = None,
    balance_phases: bool = False,
    balance_results: bool = False,
    nodes: int | None = None,
    threads: int = 1,
    **form: Unpack[_Form],
) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
def run_fourfold(args: Sequence[str]) -> int: ...
def run_arena(args: Sequence[str]) -> int: ...
