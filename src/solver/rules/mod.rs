//! The rules that settle a position, or make it smaller, without trying every move.

pub mod aftereven;
pub mod follow_up;
pub mod forced;
pub mod inner;
pub mod seal;
pub mod split;
pub mod stall;
