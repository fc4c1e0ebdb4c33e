"""`generate` and `grade`."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

from fourfold import Engine, GradingInterrupted, Position, Rules, Solver, generate, grade

SMALL = Rules(5, 4)


def leftmost(position):
    return position.legal_moves()[0]


def test_a_data_set_is_seeded_distinct_and_rightly_scored():
    boards, scores = generate(300, SMALL, seed=1)
    assert np.array_equal(scores, Solver().analyze_batch(boards, SMALL))
    positions = [Position.from_array(board, SMALL) for board in boards]
    assert len({frozenset([it, it.mirrored()]) for it in positions}) == 300
    assert np.array_equal(generate(300, SMALL, seed=1, threads=2)[0], boards)
    assert not np.array_equal(generate(300, SMALL, seed=2)[0], boards)


def test_a_balanced_set_has_equal_shares_in_random_order():
    boards, scores = generate(90, balance_phases=True, balance_results=True, threads=2)
    phases = (np.count_nonzero(boards, axis=(1, 2)) - 1) // 14
    assert list(Counter(zip(phases, np.sign(scores.max(axis=1)))).values()) == [10] * 9
    assert len(set(phases[:20])) == 3


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ([0], {}, "give a count from 1 to 1000000"),
        ([9], {"phase": "late"}, "begin, middle and end"),
        ([9000, Rules(4, 4)], {"phase": "begin"}, r"found only \d+ of 9000 .*: ask for fewer"),
        ([9, Rules(12, 9)], {"phase": "begin", "nodes": 0}, "give more nodes"),
    ],
)
def test_a_set_that_cannot_be_made_is_an_error(arguments, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        generate(*arguments, **keywords)


def test_level_10_is_perfect_on_the_standard_board():
    engine = Engine()
    grading = grade(lambda it: engine.best_move(it, nodes=10**9), count=100)
    assert list(grading.phases) == ["begin", "middle", "end", "all"]
    rates = [grading.phases["all"].keeps_result, grading.phases["all"].best_move]
    assert [it.value for it in rates] == [1, 1] and 0.96 < rates[0].low < 0.97
    assert grading.worst == ()


def test_a_random_agent_gets_what_random_play_is_said_to():
    rng = random.Random(1)
    found = grade(lambda it: rng.choice(it.legal_moves()), SMALL).phases["all"]
    assert all(it.low < it.random < it.high for it in [found.keeps_result, found.best_move])


def test_the_figures_and_the_worst_moves_follow_from_the_scores():
    asked = []
    grading = grade(lambda it: asked.append(it) or leftmost(it), SMALL, count=200)
    scores = [
        [it for it in Solver(hash_mib=1).analyze(position) if it is not None] for position in asked
    ]
    assert all(len(set(np.sign(it))) > 1 for it in scores)
    found = grading.phases["all"]
    assert found.keeps_result.value == np.mean(
        [np.sign(it[0]) == np.sign(max(it)) for it in scores]
    )
    assert found.best_move.value == np.mean([it[0] == max(it) for it in scores])
    worst = grading.worst[0]
    assert worst.best_score - worst.score == max(
        max(it) - it[0] for it in scores if it[0] < 0 < max(it)
    )
    assert f"{worst.position.to_fen()}: {worst.played} loses" in str(grading)
    assert pickle.loads(pickle.dumps(grading)) == grading


def test_an_agent_on_batches_gets_the_same_grade():
    def agent(boards):
        return boards[:, :, 0].sum(axis=1).argmin(axis=1)

    assert grade(agent, SMALL, count=50, batch=16, planes="first") == grade(
        leftmost, SMALL, count=50
    )


@pytest.mark.parametrize(
    ("mistake", "fault"),
    [
        (lambda: 1 // 0, "raised ZeroDivisionError("),
        (lambda: -1, "cannot play column -1"),
        (lambda: None, "None is not a column"),
    ],
)
def test_a_fault_counts_as_wrong_and_the_grading_goes_on(mistake, fault):
    calls = iter(range(20))
    grading = grade(lambda it: mistake() if next(calls) == 5 else leftmost(it), SMALL, count=20)
    assert (grading.faults, grading.phases["all"].positions) == (1, 20)
    assert grading.worst[0].fault.startswith(fault) and fault in str(grading)


def test_an_agent_that_fails_at_once_raises_its_exception():
    with pytest.raises(ZeroDivisionError):
        grade(lambda _: 1 // 0, SMALL, count=5)
    with pytest.raises(ValueError, match="1 columns for 4 boards"):
        grade(lambda _: [0], SMALL, count=5, batch=4)
    with pytest.raises(TypeError, match="give batch=N"):
        grade(leftmost, planes="last")


def test_ctrl_c_in_an_agent_that_hangs_keeps_its_answers():
    calls = iter(range(20))

    def agent(position):
        if next(calls) == 7:
            raise KeyboardInterrupt
        return leftmost(position)

    with pytest.raises(GradingInterrupted, match="asked about Position") as caught:
        grade(agent, SMALL, count=20)
    assert caught.value.grading.phases["all"].positions == 7
