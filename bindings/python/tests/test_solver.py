import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fourfold import UNKNOWN, UNPLAYABLE, Engine, Position, Rules, Solver

MIDDLE = Position.from_moves("226744515337")
MIDDLE_SCORES = [-1, 0, -1, 7, 6, -2, 0]
WON = Position.from_moves("1212121")


def test_scores_equal_the_reference_under_every_rules(reference):
    solver = Solver()
    for solved in reference.values():
        for position, score in solved.items():
            assert solver.solve(position) == score
            assert solver.solve(position, weak=True) == np.sign(score)


def test_the_length_of_a_line_counts():
    moves = [1, 1, 2, 2]
    assert Solver().solve(Position.from_moves(moves, Rules(4, 4, connect=3))) == 6
    assert Solver().solve(Position.from_moves(moves, Rules(4, 4))) == 0


@pytest.mark.parametrize(
    "settings", [{}, {"threads": 3}, {"book": False, "network": False, "hash_mib": 8}]
)
def test_analysis_scores_each_column_whatever_the_settings(settings):
    solver = Solver(**settings)
    assert solver.analyze(MIDDLE, weak=True) == np.sign(MIDDLE_SCORES).tolist()
    assert solver.analyze(MIDDLE) == MIDDLE_SCORES


def test_a_finished_game_has_a_score_and_no_moves():
    assert Solver().solve(WON) == -18
    assert Solver().analyze(WON) == [None] * 7
    assert Solver().analyze_batch([WON]).tolist() == [[UNPLAYABLE] * 7]


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_keep_the_order_of_their_boards(reference, threads):
    solver = Solver(threads=threads)
    for rules, solved in reference.items():
        positions, scores = list(solved), list(solved.values())
        boards = np.stack([position.to_array() for position in positions])
        assert solver.solve_batch(boards, rules).tolist() == scores
        assert solver.solve_batch(boards.reshape(len(boards), -1), rules).tolist() == scores
        assert solver.solve_batch(boards.tolist(), rules).tolist() == scores
        assert solver.solve_batch(np.asfortranarray(boards)[::-2], rules).tolist() == scores[::-2]
        assert solver.solve_batch(positions, weak=True).tolist() == np.sign(scores).tolist()


def test_a_batch_analysis_marks_the_columns_that_cannot_be_played(reference):
    solver, solved = Solver(threads=2), reference[Rules(4, 4)]
    scores = solver.analyze_batch(list(solved))
    assert scores.dtype == np.int8
    assert scores.max(axis=1).tolist() == list(solved.values())
    assert (scores == UNPLAYABLE).any()
    assert np.where(scores == UNPLAYABLE, None, scores).tolist() == list(
        map(solver.analyze, solved)
    )


@pytest.mark.parametrize("boards", [[], np.empty((0, 6, 7)), np.empty((0, 42), int)])
def test_an_empty_batch_gives_an_empty_array(boards):
    assert Solver(threads=2).solve_batch(boards).shape == (0,)
    assert Solver().analyze_batch(boards).shape == (0, 7)


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ((8, 0), 3, "'3' is not a cell"),
        ((0, 5), 1, r"the disc at \(0, 5\) is floating"),
        ((8, 0), 2, "no game reaches this board unless the other mark began"),
    ],
)
def test_a_bad_board_is_named_before_any_is_solved(cell, value, cause):
    unsolvable = np.zeros((5, 9, 12), int)
    unsolvable[3][cell] = value
    with pytest.raises(ValueError, match=r"boards\[3\]: " + cause):
        Solver().solve_batch(unsolvable, Rules(12, 9))


@pytest.mark.parametrize(
    ("boards", "rules", "cause"),
    [
        (MIDDLE.to_array(), None, r"shape \(n, 6, 7\) or \(n, 42\), not \(6, 7\)"),
        ([MIDDLE, Position(Rules(4, 4))], None, r"boards\[1\]: the rules are 4x4, not 7x6"),
        ([MIDDLE], Rules(connect=5), r"boards\[0\]: the rules are 7x6, not 7x6 connect 5"),
        ([MIDDLE, "4453"], None, r"boards\[1\]: a 7x6 board has shape"),
        ([[0] * 42, [0] * 42, [0] * 41], None, r"boards\[2\]: .* not \(41,\)"),
        ([[0] * 42, [None] * 42], None, r"boards\[1\]: cells must be integers or floats"),
    ],
)
def test_a_bad_batch_names_the_cause(boards, rules, cause):
    with pytest.raises(ValueError, match=cause):
        Solver().analyze_batch(boards, rules)


def test_python_threads_can_share_a_solver_under_mixed_rules(reference):
    solved = {position: score for it in reference.values() for position, score in it.items()}
    positions = sorted(solved, key=hash)
    with ThreadPoolExecutor(4) as pool:
        assert dict(zip(positions, pool.map(Solver(hash_mib=1).solve, positions))) == solved


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
def test_a_process_pool_can_be_sent_a_solver(reference, start_method):
    solved = reference[Rules(4, 4)]
    with multiprocessing.get_context(start_method).Pool(2) as pool:
        assert pool.map(Solver().solve, solved) == list(solved.values())


def test_a_pickle_keeps_the_settings(root):
    settings = {"threads": 2, "hash_mib": 3, "book": root / "books/7x6.book", "network": False}
    settings["proof"] = root / "proofs/7x6.proof"
    assert pickle.loads(pickle.dumps(Solver(**settings))).__getnewargs_ex__() == ((), settings)


def test_books_and_networks_come_from_files(root):
    solver = Solver(book=root / "books/7x6.book", network=str(root / "networks/fourfold.net"))
    assert solver.analyze(Position()) == [-2, -1, 0, 1, 0, -1, -2]


def test_the_first_moves_of_7x7_are_known_with_no_search():
    assert Solver().analyze(Position(Rules(7, 7)), weak=True, nodes=0) == [0, -1, 0, 0, 0, -1, 0]


def test_a_proof_comes_from_a_file(root):
    settings = {"book": False, "proof": root / "proofs/9x7.proof"}
    start = Position(Rules(9, 7))
    assert Solver(book=False).solve(start, weak=True, nodes=0) is None
    assert Solver(**settings).solve(start, weak=True, nodes=0) == 1
    after = start.play(Engine(**settings).best_move(start, nodes=1))
    assert Solver(**settings).solve(after, weak=True, nodes=0) == -1


@pytest.mark.parametrize("make", [Solver, Engine])
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"proof": __file__}, "not a fourfold proof"),
        ({"threads": 0}, "1 to 256 threads, not 0"),
        ({"threads": 257}, "1 to 256 threads, not 257"),
        ({"hash_mib": 0}, "not a table size"),
        ({"hash_mib": -1}, "hash_mib is negative"),
        ({"hash_mib": 2**20}, "cannot allocate"),
        ({"book": "absent.book"}, "absent.book: "),
        ({"book": __file__}, "not a fourfold (opening )?book"),
        ({"network": __file__}, "not a fourfold network"),
    ],
)
def test_bad_settings_name_the_cause(make, settings, cause):
    with pytest.raises(ValueError, match=cause):
        make(**settings)


def test_a_batch_that_the_second_mark_began_is_refused_whole():
    games = ["14", "4455", "44556"]
    boards = -np.stack([Position.from_moves(moves).to_array() for moves in games]) % 3
    solver = Solver()
    scores = solver.solve_batch([Position.from_moves(moves) for moves in games]).tolist()
    for batch in [boards, boards.tolist()]:
        with pytest.raises(ValueError, match=r"boards\[1\]: no game reaches .* first=MARK"):
            solver.solve_batch(batch)
        assert solver.solve_batch(batch, first=2).tolist() == scores
    assert solver.analyze_batch(boards[1:], first="either").max(axis=1).tolist() == [18, -18]
    with pytest.raises(ValueError, match=r"boards\[0\]: either mark may have begun"):
        solver.solve_batch(boards, first="either")


@pytest.mark.parametrize("limit", [{"nodes": 1000}, {"seconds": 0.01}])
def test_a_limit_leaves_a_hard_board_unknown_and_gives_its_bounds(limit):
    solver, hard = Solver(threads=2), Position.from_moves([5] * 9, Rules(12, 9))
    easy = Position.from_moves([0, 1] * 3, hard.rules)
    assert solver.solve(hard, **limit) is None
    assert solver.solve(hard, weak=True, bounds=True, **limit) == (-1, 1)
    assert solver.solve_batch([hard, easy], **limit).tolist() == [UNKNOWN, 51]
    assert solver.analyze(hard, **limit) == [None] * 12
    assert solver.analyze(easy, **limit)[0] == 51
    assert solver.analyze_batch([hard], **limit)[0, 4:6].tolist() == [UNKNOWN, UNPLAYABLE]
    (lower, upper), full = solver.analyze(hard, bounds=True, **limit)[4:6]
    assert lower < 0 < upper and full is None
    assert solver.solve_batch([easy], bounds=True, **limit).tolist() == [[51, 51]]
    assert solver.analyze_batch([hard], bounds=True, **limit)[0, 5].tolist() == [UNPLAYABLE] * 2
