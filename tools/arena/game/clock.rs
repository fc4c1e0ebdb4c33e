//! Keeps both players' time.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::Player;

use crate::arena::config::{Limits, TimeControl};
use crate::arena::engine::{Go, GoClocks};

pub struct Clocks([Clock; 2]);

#[derive(Clone, Copy)]
struct Clock {
    limits: Limits,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    fn moves_to_go(&self) -> Option<NonZeroU32> {
        let period = self.limits.tc?.moves?;
        NonZeroU32::new(period.get() - self.moves_made % period)
    }

    fn increment(&self) -> Duration {
        self.limits.tc.map_or(Duration::ZERO, |tc| tc.increment.0)
    }
}

impl Clocks {
    pub fn new(limits: [Limits; 2]) -> Clocks {
        Clocks(limits.map(|limits| Clock {
            limits,
            left: limits.tc.map_or(Duration::ZERO, TimeControl::start),
            moves_made: 0,
        }))
    }

    /// The limits of `player`'s next search, which is for a disc of `side`.
    pub fn go(&self, player: Player, side: Player) -> Go {
        let own = self.0[player.index()];
        // Engines expect two clocks, so an opponent that has none is shown with the player's own.
        let mut shown = self.0.map(|clock| if clock.limits.tc.is_some() { clock } else { own });
        shown.swap(player.index(), side.index());
        let clocks = own.limits.tc.map(|_| GoClocks {
            left: shown.map(|clock| clock.left),
            increment: shown.map(|clock| clock.increment()),
            moves_to_go: own.moves_to_go(),
        });
        let Limits { st, depth, nodes, .. } = own.limits;
        Go { clocks, movetime: st.map(|st| st.0), depth, nodes }
    }

    /// The time for `player`'s next move, if it is limited. The increment comes after the move.
    pub fn allowed(&self, player: Player) -> Option<Duration> {
        let clock = &self.0[player.index()];
        clock.limits.tc.map(|_| clock.left).or(clock.limits.st.map(|st| st.0))
    }

    pub fn charge(&mut self, player: Player, elapsed: Duration) {
        let clock = &mut self.0[player.index()];
        let Some(tc) = clock.limits.tc else { return };
        clock.left = clock.left.saturating_sub(elapsed) + tc.increment.0;
        if clock.moves_to_go() == Some(NonZeroU32::MIN) {
            clock.left += tc.base.0;
        }
        clock.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_the_increment_after_each_move_and_the_base_after_each_period() {
        let limits = Limits { tc: Some("2/10+1".parse().unwrap()), ..Limits::default() };
        let mut clocks = Clocks::new([limits; 2]);
        for (left, to_go) in [(10, 2), (8, 1), (16, 2)] {
            let shown = clocks.go(Player::Second, Player::Second).clocks.unwrap();
            assert_eq!(shown.left, [10, left].map(Duration::from_secs));
            assert_eq!(shown.moves_to_go, NonZeroU32::new(to_go));
            assert_eq!(clocks.allowed(Player::Second), Some(Duration::from_secs(left)));
            clocks.charge(Player::Second, Duration::from_secs(3));
        }
    }
}
