import copy
import itertools
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from fourfold import Position, Rules

GAME = Position.from_moves([3, 3, 4, 2])
BOARD = [[0] * 7] * 4 + [[0, 0, 0, 2, 0, 0, 0], [0, 0, 2, 1, 1, 0, 0]]
WON = Position.from_moves([0, 1, 0, 1, 0, 1, 0])
ODD_RULES = Rules(12, 9, connect=5, diagonals=False)
WIDE = Position.from_moves([11, 0, 10], ODD_RULES)
DRAWN = Position.from_fen("ryry/ryry/yryr/yryr")


def test_rules_have_the_fields_that_they_were_given():
    fields = (ODD_RULES.width, ODD_RULES.height, ODD_RULES.connect, ODD_RULES.diagonals)
    assert fields == (12, 9, 5, False)
    assert str(ODD_RULES) == "12x9 connect 5 without diagonals"
    assert Position().rules == Rules() == Rules(7, 6, 4, True)
    assert Position(ODD_RULES).rules == ODD_RULES


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((3, 6), "4 to 12 columns, not 3"),
        ((7, 13), "4 to 12 rows, not 13"),
        ((12, 12), "12x12 is too large"),
        ((7, 6, 2), "3 to 6 discs, not 2"),
        ((4, 4, 5), "a line of 5 does not fit on 4x4"),
        ((-7, 6), "width is negative"),
        ((7, 2**64), "height is too large"),
        ((7, 6, 10**5000), "far out of range"),
    ],
    ids=itertools.count(),
)
def test_bad_rules_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(*arguments)


def test_every_form_gives_the_same_position():
    for moves in ["4453", "ddec", (3, 3, 4, 2), np.array([3, 3, 4, 2]), map(int, "3342")]:
        assert Position.from_moves(moves) == GAME
    assert Position().play(3).play(np.int8(3)).play(4).play(2) == GAME
    assert GAME.to_fen() == "7/7/7/7/3y3/2yrr2 r"
    assert Position.from_fen(GAME.to_fen()) == GAME
    assert GAME.to_array().tolist() == BOARD
    assert GAME.to_array().dtype == np.int8


@pytest.mark.parametrize(
    "board",
    [
        BOARD,
        list(itertools.chain(*BOARD)),
        np.array(BOARD, np.uint8),
        np.array(BOARD, np.float32),
        np.array(BOARD, ">i4"),
        np.asfortranarray(BOARD),
        np.array(BOARD[::-1])[::-1],
    ],
)
def test_arrays_may_have_any_number_type_and_layout(board):
    assert Position.from_array(board) == GAME


def test_other_rules_survive_arrays_and_fens():
    assert WIDE.to_array().shape == (9, 12)
    assert Position.from_array(WIDE.to_array(), ODD_RULES) == WIDE
    assert Position.from_fen(WIDE.to_fen(), ODD_RULES) == WIDE
    assert Position.from_fen(WIDE.to_fen()).rules == Rules(12, 9)


def test_a_position_tells_the_state_of_the_game():
    def state(position):
        return position.ply, position.side_to_move, position.is_over, position.winner

    assert state(GAME) == (4, 1, False, None)
    assert state(WON) == (7, 2, True, 1)
    assert state(Position.from_moves([6, 0, 1, 0, 1, 0, 1, 0])) == (8, 1, True, 2)
    assert state(DRAWN) == (16, 1, True, None)
    assert Position.from_moves([2] * 6).legal_moves() == [0, 1, 3, 4, 5, 6]
    assert WON.legal_moves() == []
    assert WON.winning_cells() == [(5, 0), (4, 0), (3, 0), (2, 0)]
    assert GAME.mirrored() == Position.from_moves([3, 3, 2, 4])


def test_threats_are_cells_of_the_array():
    position = Position.from_moves([2, 2, 3, 3, 4, 4])
    assert position.threats(1) == [(5, 1), (5, 5)]
    assert position.threats(2) == [(4, 1), (4, 5)]
    with pytest.raises(ValueError, match="the players are 1 and 2, not 0"):
        position.threats(0)


def test_positions_are_values():
    assert {GAME: "found"}[Position.from_moves([4, 2, 3, 3])] == "found"
    assert len({Position(), Position(Rules(connect=5)), Position(Rules()), GAME}) == 3
    assert GAME.to_fen() != GAME
    with pytest.raises(AttributeError):
        GAME.ply = 0
    GAME.to_array()[:] = 0
    assert GAME.to_array().tolist() == BOARD


@pytest.mark.parametrize("value", [Rules(), ODD_RULES, Position(), GAME, WON, WIDE, DRAWN])
def test_values_survive_pickling_copying_and_repr(value):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == value
    assert copy.deepcopy(value) == value
    assert eval(repr(value)) == value


def test_a_pickle_of_the_first_release_loads():
    stored = (
        b"c__builtin__\ngetattr\n(cfourfold\nPosition\nVfrom_fen\ntR"
        b"(V5/5/5/r4 y\ncfourfold\nRules\n(I5\nI4\nI3\nI00\ntRtR."
    )
    position = Position.from_moves([0], Rules(5, 4, connect=3, diagonals=False))
    assert pickle.loads(stored) == position


def test_text_numbers_the_columns_from_zero():
    assert str(Position.from_moves([1, 1, 2], Rules(4, 4))).splitlines() == [
        "0 1 2 3",
        ". . . .",
        ". . . .",
        ". o . .",
        ". x x .",
    ]
    header, *_, bottom = str(WIDE).splitlines()
    assert (header[-8:], bottom[-8:]) == (" 9 10 11", " .  x  x")


def test_a_notebook_gets_a_picture_of_the_board():
    picture = ElementTree.fromstring(WON._repr_svg_())
    circles = picture.findall("{*}circle")
    cells = sorted(circles[:42], key=lambda it: (int(it.get("cy")), int(it.get("cx"))))
    fills = set(zip(WON.to_array().flat, (cell.get("fill") for cell in cells)))
    assert len(fills) == len({fill for _, fill in fills}) == 3
    centres = [(it.get("cx"), it.get("cy")) for it in cells + circles[42:]]
    assert centres[42:] == [centres[7 * row + column] for row, column in WON.winning_cells()]
    assert [label.text for label in picture.findall(".//{*}text")] == list("0123456")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([3, 7], r"moves\[1\]: cannot play column 7: columns count from 0 to 6"),
        ([-1], "cannot play column -1"),
        ([256], "cannot play column 256"),
        (itertools.repeat(3), r"moves\[6\]: cannot play column 3: the column is full"),
        ([0, 1, 0, 1, 0, 1, 0, 1], r"moves\[7\]: .* the game is over"),
        ("3302", "move 3 '0'.* count from 1 in a string; pass integers"),
        ("4453 61", "move 1 '4453': no such column"),
        ("44ec", "all digits or all letters"),
        ("44?", "move 3 '\\?': not a move"),
        ("4\ud800", "surrogates"),
    ],
    ids=itertools.count(),
)
def test_bad_moves_name_the_move_and_the_cause(moves, cause):
    with pytest.raises(ValueError, match=cause):
        Position.from_moves(moves)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (np.zeros((7, 8)), r"not \(7, 8\): another size of board needs rules"),
        (np.transpose(BOARD), r"has shape \(6, 7\) or \(42,\), not \(7, 6\): .* layout=columns"),
        (BOARD[::-1], r"\(0, 2\) is floating: row 0 is the top: .* layout=bottom-first"),
        (np.subtract(BOARD, 1), "if '-1' is an empty cell, name the marks with marks="),
        (np.minimum(BOARD, 1), "impossible disc counts: 4 for the first player and 0"),
        (np.negative(BOARD), "'-2' is not a cell: name the marks with marks="),
        (np.add(BOARD, 256), r"cell \(0, 0\) is 256"),
        (np.divide(BOARD, 2), r"cell \(5, 3\) is 0.5"),
        (np.full((6, 7), np.nan), "is nan"),
        (np.full((6, 7), "0"), "integers or floats, not str"),
        ("4453", "not that of a str"),
    ],
)
def test_bad_arrays_name_the_cause(board, cause):
    with pytest.raises(ValueError, match=cause):
        Position.from_array(board)


def test_keywords_say_how_a_board_is_written():
    board = np.array(BOARD)
    for array, keywords in [
        (board - 1, {"marks": (-1, 0, 1)}),
        (board[::-1], {"layout": "bottom-first"}),
        (board[::-1].T, {"layout": "columns-first"}),
        (board[::-1].T.ravel() * 5, {"layout": "columns-first", "marks": [0, 5, 10]}),
        (-board % 3, {"first": 2}),
        (np.where(board == 2, -1.0, board), {"first": "mover"}),
    ]:
        assert Position.from_array(array, **keywords) == GAME
    assert Position.from_array(-WON.to_array() % 3, first="mover") == WON
    for keywords in [{"marks": (0, 1)}, {"layout": "up"}, {"first": 0}, {"first": "me"}]:
        with pytest.raises(ValueError, match=f"{next(iter(keywords))}=.* is not known"):
            Position.from_array(board, **keywords)


def test_a_float_is_no_column():
    with pytest.raises(TypeError, match="'float' object cannot be interpreted as an integer"):
        GAME.play(3.0)


def test_bad_fens_and_columns_name_the_cause():
    with pytest.raises(ValueError, match="wrong side to move"):
        Position.from_fen("7/7/7/7/7/3r3 r")
    with pytest.raises(ValueError, match="the FEN is for 7x6, not 8x8"):
        Position.from_fen(GAME.to_fen(), Rules(8, 8))
    with pytest.raises(ValueError, match="cannot play column 3: the game is over"):
        WON.play(3)


@pytest.mark.parametrize("moves", [4453, [3.0], ["3"], b"4453", None])
def test_moves_of_another_type_are_refused(moves):
    with pytest.raises(TypeError):
        Position.from_moves(moves)
