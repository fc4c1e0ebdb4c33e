import dataclasses
import pickle
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from fourfold import Engine, Position, Rules, Solver

LARGE = Position.from_moves([4] * 7, Rules(9, 7))
SMALL = Position(Rules(5, 4))
SMALL_GAME = [0, 0, 2, 0, 3, 4, 4, 0, 1]


def test_an_analysis_that_ends_by_itself_has_the_scores_of_the_solver(reference):
    engine, solver = Engine(level=1), Solver()
    for position, score in reference[Rules(4, 4)].items():
        analysis = engine.analyze(position, nodes=10**7)
        assert (analysis.position, analysis.exact) == (position, True)
        assert [it and it.score for it in analysis.columns] == solver.analyze(position)
        assert analysis.columns[analysis.best_move].score == score


def test_a_proven_move_has_every_field():
    analysis = Engine().analyze(Position.from_moves([0, 1, 0, 1, 0, 1]), nodes=10_000)
    assert dataclasses.asdict(analysis.columns[6]) == {
        "column": 6,
        "verdict": "loss",
        "score": -18,
        "bounds": (-18, -18),
        "estimate": None,
        "expected_points": 0,
        "moves_to_end": 1,
        "line": (6, 1),
    }


@pytest.mark.parametrize("limits", [{"nodes": 0}, {"seconds": 0}, {"depth": 3}, {"nodes": 20_000}])
def test_every_open_column_has_a_value_under_any_limits(limits):
    analysis = Engine().analyze(LARGE, **limits)
    assert not analysis.exact
    assert [it.column for it in analysis.columns if it] == LARGE.legal_moves()
    for it in filter(None, analysis.columns):
        assert (it.verdict, it.score, it.moves_to_end) == (None, None, None)
        assert it.bounds[0] < it.bounds[1]
        assert 0 < it.expected_points < 1
        assert (it.estimate > 0) == (it.expected_points > 0.5)
        assert it.line[0] == it.column


def test_an_analysis_tells_its_work_and_repeats():
    analysis = Engine().analyze(LARGE, depth=4)
    assert analysis.depth == 4 < analysis.nodes
    assert Engine().analyze(LARGE, depth=4) == analysis


def test_a_proven_position_and_a_mistake_are_explained():
    engine = Engine()
    why = engine.analyze(Position.from_moves("44556")).explanation
    assert (why.idea, why.player, why.threats) == ("double_threat", "first", ((2, 0), (6, 0)))
    assert "Red has a double threat on c1 and g1" in why.text
    assert engine.analyze(LARGE, depth=2).explanation is None
    assert engine.review("72", Position.from_moves("121212"))[0].allowed.idea == "win_at_once"


def test_a_finished_game_has_nothing_to_analyse():
    analysis = Engine().analyze(Position.from_moves("1212121"))
    assert (analysis.best_move, analysis.columns) == (None, (None,) * 7)


def test_a_review_agrees_with_the_solver_on_every_move():
    review, position = Engine().review(SMALL_GAME, SMALL, nodes=10**7), SMALL
    assert [it.played.column for it in review] == SMALL_GAME
    for it in review:
        scores = Solver().analyze(position)
        best = max(score for score in scores if score is not None)
        assert (it.position, it.exact) == (position, True)
        assert it.played.score == scores[it.played.column]
        assert (it.grade == "best") == (it.better is None) == (it.played.score == best)
        assert it.better is None or it.better.score == scores[it.better.column] == best
        position = position.play(it.played.column)
    assert {"best", "mistake"} <= {it.grade for it in review}
    assert review[-1].first_player_points == 1


def test_a_review_starts_from_any_position_and_reads_text():
    missed, taken = Engine().review("72", Position.from_moves("121212"))
    assert (missed.grade, missed.played.line, missed.better.line) == ("mistake", (6, 1), (0,))
    assert (taken.grade, taken.first_player_points) == ("best", 0)
    assert Engine().review([]) == []


def test_an_illegal_move_is_named_before_any_is_graded():
    with pytest.raises(ValueError, match=r"moves\[1\]: cannot play column 4: the column is full"):
        Engine().review([0, 4, 0], LARGE, seconds=1e9)


def has_type(value, hint):
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin is tuple:
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        pairs = zip(value, parts)
        return (
            type(value) is tuple and len(value) == len(parts) and all(has_type(*it) for it in pairs)
        )
    if origin is not None:
        return any(has_type(value, part) for part in parts)
    hints = get_type_hints(hint, localns={"Position": Position})
    return type(value) is hint and all(has_type(getattr(value, it), hints[it]) for it in hints)


def test_results_have_the_types_that_they_declare():
    engine = Engine()
    positions = [LARGE, SMALL, Position.from_moves("121212"), Position.from_moves("1212121")]
    results = [engine.analyze(position, nodes=20_000) for position in positions]
    results += engine.review(SMALL_GAME, SMALL, nodes=10**7) + engine.review([0, 3], LARGE, depth=2)
    assert [it for it in results if not has_type(it, type(it))] == []
    assert not has_type(dataclasses.replace(results[-1], grade="fine"), type(results[-1]))


def test_results_are_values():
    engine = Engine()
    for result in [engine.analyze(LARGE, depth=2), *engine.review([0], LARGE, depth=2)]:
        assert {result} == {pickle.loads(pickle.dumps(result))}
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.exact = True
