//! Shares a clock out among the moves of a game.

use std::time::Duration;

use super::{Clock, Limits};
use crate::board::Position;

/// With this few empty cells a position is solved at once, so no time is saved for those moves.
const INSTANT_CELLS: usize = 18;
/// However near the end is, the clock is shared among at least this many moves.
const FEWEST_MOVES_PLANNED: usize = 4;
/// Time that stays on the clock, because a busy system can pause a process for about this long.
const RESERVE: Duration = Duration::from_millis(150);
/// How many times its share a move may take, to finish work that it has begun.
const OVERRUN: u32 = 3;
/// What the overhead leaves of a short fixed move time, unless that is more than half of it.
const SHORTEST_MOVE_TIME: Duration = Duration::from_millis(5);

/// The time that a move may take, counted from when its clock starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadlines {
    /// No new work starts after this.
    pub soft: Duration,
    /// Work in progress is dropped at this point.
    pub hard: Duration,
}

impl Deadlines {
    /// The deadlines for a move in `position`, if `limits` bound its time.
    pub fn new(limits: &Limits, position: &Position, overhead: Duration) -> Option<Deadlines> {
        let move_time = limits.move_time.or(limits.is_bare().then_some(Limits::DEFAULT_MOVE_TIME));
        let fixed = move_time.map(|time| Deadlines::fixed(time, overhead));
        let shared = limits.clock.map(|clock| Deadlines::share_of(clock, position, overhead));
        let both = fixed.into_iter().chain(shared);
        both.reduce(|a, b| Deadlines { soft: a.soft.min(b.soft), hard: a.hard.min(b.hard) })
    }

    fn fixed(time: Duration, overhead: Duration) -> Deadlines {
        let time = time.saturating_sub(overhead).max(SHORTEST_MOVE_TIME.min(time / 2));
        Deadlines { soft: time, hard: time }
    }

    fn share_of(clock: Clock, position: &Position, overhead: Duration) -> Deadlines {
        let available = clock.remaining.saturating_sub(overhead);
        let usable = available - RESERVE.min(available / 4 * 3);
        let empty = position.empty_cells();
        let planned = (empty.saturating_sub(INSTANT_CELLS) / 2).max(FEWEST_MOVES_PLANNED);
        let moves = clock.moves_to_go.map_or(planned, |moves| moves.clamp(1, planned));
        let share = (usable / moves as u32).saturating_add(clock.increment);
        // The increment only arrives after the move, so it never raises this cap.
        let hard = share.saturating_mul(OVERRUN).min(usable / 2);
        // The last iteration runs past the soft deadline, which brings the mean up to the share.
        Deadlines { soft: (share / 4 * 3).min(hard), hard }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn deadlines(limits: &Limits) -> Option<Deadlines> {
        Deadlines::new(limits, &Position::new(Rules::STANDARD), OVERHEAD)
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 10, 50, 500, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.iter().flat_map(|&a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(usize::MAX)] {
                let clock = Clock { remaining, increment, moves_to_go };
                let Deadlines { soft, hard } = deadlines(&Limits::clock(clock)).unwrap();
                assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD), "{clock:?}");
            }
        }
    }

    #[test]
    fn a_fast_game_keeps_a_reserve_even_if_every_move_overruns() {
        let mut clock = Clock::new(Duration::from_millis(500), Duration::from_millis(10));
        for _ in 0..60 {
            clock.remaining -= deadlines(&Limits::clock(clock)).unwrap().hard;
            assert!(clock.remaining >= Duration::from_millis(75));
            clock.remaining += clock.increment;
        }
    }

    #[test]
    fn the_tightest_limit_holds_and_only_a_bare_search_gets_the_default() {
        let hard = |limits: Limits| deadlines(&limits).map(|deadlines| deadlines.hard.as_millis());
        let move_time = Some(Duration::from_millis(100));
        let hour = Clock::new(Duration::from_secs(3600), Duration::ZERO);
        assert_eq!(hard(Limits { move_time, ..Limits::clock(hour) }), Some(90));
        assert_eq!(hard(Limits { move_time, ..Limits::clock(Clock::default()) }), Some(0));
        assert_eq!(hard(Limits::move_time(Duration::ZERO)), Some(0));
        assert_eq!(hard(Limits::default()), Some(990));
        assert_eq!(hard(Limits::depth(5)), None);
    }
}
