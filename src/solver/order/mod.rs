//! The order in which moves and seals are tried. Nothing here can change a score.

pub mod guide;
pub mod moves;
pub mod picker;
pub mod planner;
pub mod seal_plan;
pub mod seals;
pub mod tuned;
pub mod turns;
pub mod weights;
