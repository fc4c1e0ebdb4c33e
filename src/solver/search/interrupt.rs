//! Why a search gives no answer.

use crate::solver::node::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// Nobody wants the answer any more.
    Stopped,
    /// Another thread has settled the position at this place in the path.
    Overtaken { depth: u8 },
    /// A move on the path has had its [turn](crate::solver::order::turns). The side to move is in
    /// this much trouble, in units of rank.
    Adjourned { trouble: i16 },
}

impl Interrupt {
    pub fn adjourned(trouble: i32) -> Interrupt {
        let most = i32::from(i16::MAX);
        Interrupt::Adjourned { trouble: trouble.clamp(-most, most) as i16 }
    }

    /// As the parent sees it. `side` is the parent's mover, as the interrupted node sees it.
    #[cold]
    pub fn seen_by(self, side: Side) -> Interrupt {
        match (self, side) {
            (Interrupt::Adjourned { trouble }, Side::Opponent) => {
                Interrupt::Adjourned { trouble: -trouble }
            }
            _ => self,
        }
    }
}
