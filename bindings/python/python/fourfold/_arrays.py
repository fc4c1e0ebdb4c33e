"""Converts between NumPy arrays and the bytes that the native module handles."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray


def from_bytes(values: bytearray, shape: list[int]) -> NDArray[np.int8]:
    """An array that takes over the memory of `values`."""
    return np.frombuffer(values, np.int8).reshape(shape)


def cells_of_board(
    board: ArrayLike, height: int, width: int, by_column: bool, plane_axis: int | None
) -> bytes:
    """The cells of one board, in the order in which they are written, as `int8`."""
    array = np.asarray(board)
    lines = (width, height) if by_column else (height, width)
    shapes = _shapes(lines, plane_axis)
    if array.shape not in shapes:
        raise ValueError(
            f"a {width}x{height} board has shape {' or '.join(map(str, shapes))}, "
            f"not {_shape_or_type(board, array)}{_advice(array.shape, lines, by_column)}"
        )
    return _cells(array.reshape(1, *shapes[0]), plane_axis, prefix="")


def cells_of_boards(
    boards: ArrayLike, height: int, width: int, by_column: bool, plane_axis: int | None
) -> bytes:
    """The cells of each board in turn."""
    array = np.asarray(boards)
    lines = (width, height) if by_column else (height, width)
    shapes = _shapes(lines, plane_axis)
    if array.shape[1:] not in shapes:
        wanted = " or ".join(f"(n, {', '.join(map(str, shape))})" for shape in shapes)
        raise ValueError(
            f"a batch of {width}x{height} boards has shape {wanted}, "
            f"not {_shape_or_type(boards, array)}{_advice(array.shape[1:], lines, by_column)}"
        )
    return _cells(array.reshape(len(array), *shapes[0]), plane_axis, prefix="boards[{index}]: ")


def boards_of_cells(
    cells: NDArray[np.int8], height: int, width: int, by_column: bool, plane_axis: int | None
) -> NDArray[np.int8]:
    """The batch that `cells_of_boards` reads as `cells`."""
    boards = cells.reshape((-1, width, height) if by_column else (-1, height, width))
    if plane_axis is None:
        return boards
    return np.stack([boards == 1, boards == 2], plane_axis).astype(np.int8)


def _shapes(lines: tuple[int, int], plane_axis: int | None) -> list[tuple[int, ...]]:
    """The shapes that one board may have."""
    if plane_axis is None:
        return [lines, (lines[0] * lines[1],)]
    return [(2, *lines) if plane_axis == 1 else (*lines, 2)]


def _shape_or_type(given: object, array: NDArray[np.generic]) -> str:
    """NumPy gives no dimensions to what it cannot look into, such as a string or a generator."""
    return str(array.shape) if array.ndim else f"that of a {type(given).__name__}"


def _advice(shape: tuple[int, ...], wanted: tuple[int, int], by_column: bool) -> str:
    for planes, axis in [("first", 1), ("last", 3)]:
        if shape in _shapes(wanted, axis):
            return f": two planes of this shape need planes={planes}"
    if shape == wanted[::-1] and not by_column:
        return ": a list of columns needs layout=columns-first"
    return ": another size of board needs rules" if len(shape) == len(wanted) else ""


def _merged(planes: NDArray[np.generic], axis: int, prefix: str) -> NDArray[np.int8]:
    """Boards with 1 for the discs of plane 0, and 2 for those of plane 1."""
    own, other = np.moveaxis(planes, axis, 0)
    is_bad = ((own != 0) & (own != 1)) | ((other != 0) & ((other != 1) | (own != 0)))
    if is_bad.any():
        index, row, column = np.argwhere(is_bad)[0]
        raise ValueError(
            f"{prefix.format(index=index)}cell ({row}, {column}) has {own[index, row, column]} and "
            f"{other[index, row, column]}: planes hold 0 and 1, and a cell has one disc at most"
        )
    return np.asarray((own == 1) + 2 * (other == 1), np.int8)


def _cells(boards: NDArray[np.generic], plane_axis: int | None, prefix: str) -> bytes:
    if plane_axis is not None and boards.dtype.kind in "biuf":
        return _merged(boards, plane_axis, prefix).tobytes()
    if boards.dtype.kind not in "iuf":
        raise ValueError(f"cells must be integers or floats, not {boards.dtype.name}")
    with np.errstate(invalid="ignore"):
        cells = boards.astype(np.int8, copy=False)
    is_bad = cells != boards
    if is_bad.any():
        index, row, column = np.unravel_index(is_bad.argmax(), boards.shape)
        raise ValueError(
            f"{prefix.format(index=index)}cell ({row}, {column}) is {boards[index, row, column]}: "
            "a mark is a whole number from -128 to 127"
        )
    return cells.tobytes()
