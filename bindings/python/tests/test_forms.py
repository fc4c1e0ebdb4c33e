"""The keywords that say how an array holds a board."""

import itertools

import numpy as np
import pytest

from fourfold import Position, Rules, Solver

SMALL = Rules(5, 4)
POSITION = Position.from_moves([0, 0, 1], SMALL)
DISCS = [{}, {"marks": (0, 1, -1)}, {"marks": (-1, 0, 1)}, {"planes": "first"}, {"planes": "last"}]


@pytest.mark.parametrize(
    ("form", "index", "expected"),
    [
        ({"marks": (0, 1, -1)}, np.s_[2:, :2], [[-1, 0], [1, 1]]),
        ({"marks": (0, 1, -1), "first": "mover"}, np.s_[2:, :2], [[1, 0], [-1, -1]]),
        ({"first": -1}, np.s_[2:, :2], [[1, 0], [-1, -1]]),
        ({"layout": "bottom-first"}, np.s_[:2, :2], [[1, 1], [2, 0]]),
        ({"layout": "columns-first"}, np.s_[:2], [[1, 2, 0, 0], [1, 0, 0, 0]]),
        ({"planes": "last"}, np.s_[2:, 0], [[1, 0], [0, 1]]),
        ({"planes": "first", "first": 1}, np.s_[:, 3], [[1, 1, 0, 0, 0], [0, 0, 0, 0, 0]]),
    ],
)
def test_each_keyword_writes_what_it_says(form, index, expected):
    assert POSITION.to_array(**form)[index].tolist() == expected


def test_every_form_reads_back_alone_and_in_a_batch():
    positions = [POSITION, POSITION.play(4), Position(SMALL)]
    solver, layouts = Solver(), ["top-first", "bottom-first", "columns-first"]
    for discs, layout, first in itertools.product(DISCS, layouts, [None, "mover", 1]):
        form = {**discs, "layout": layout, "first": first}
        boards = np.stack([position.to_array(**form) for position in positions])
        assert boards.dtype == np.int8
        assert [Position.from_array(it, SMALL, **form) for it in boards] == positions
        assert np.array_equal(
            solver.solve_batch(boards, SMALL, **form), solver.solve_batch(positions)
        )


@pytest.mark.parametrize("kind", [bool, np.float32])
def test_planes_may_be_of_any_kind_of_number(kind):
    planes = POSITION.to_array(planes="last").astype(kind)
    assert Position.from_array(planes, SMALL, planes="last") == POSITION


@pytest.mark.parametrize(
    ("board", "form", "cause"),
    [
        (np.zeros((6, 7, 2)), {}, "need planes=last"),
        (np.zeros((2, 6, 7)), {"planes": "last"}, "need planes=first"),
        (np.ones((6, 7, 2)), {"planes": "last"}, "a cell has one disc at most"),
        (np.full((6, 7, 2), np.nan), {"planes": "last"}, "planes hold 0 and 1"),
        (np.zeros((6, 7, 2)), {"planes": True}, "'first' or 'last'"),
        (np.zeros((6, 7, 2)), {"planes": "last", "marks": (0, 1, 2)}, "take no marks"),
        (np.zeros((6, 7)), {"marks": (0, 1, 200)}, "from -128 to 127"),
    ],
)
def test_a_bad_form_names_its_cause(board, form, cause):
    with pytest.raises(ValueError, match=cause):
        Position.from_array(board, **form)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="'plane'"):
        POSITION.to_array(plane="last")
