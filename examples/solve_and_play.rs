//! Scores each column of a position, and lets the engine play it to the end.
//!
//! ```sh
//! cargo run --example solve_and_play
//! ```

use std::error::Error;

use fourfold::{Books, Engine, HashSize, Limits, Options, Outcome, Position, Proof, Rules, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut position = Position::from_moves(Rules::STANDARD, "226744515337")?;

    let mut solver = Solver::new(HashSize::default())?.with_books(Books::Embedded);
    let score = solver.solve(&position);
    println!("score {score}: the game ends in {} plies", score.plies_to_end(&position));
    for (column, score) in (1..).zip(solver.analyze(&position)) {
        match score {
            Some(score) => println!("column {column} scores {score}"),
            None => println!("column {column} is full"),
        }
    }

    let mut engine = Engine::new(Options::default())?;
    print!("perfect play:");
    while let Some(column) = engine.best_move(&position, &Limits::solve(Proof::Strong)) {
        print!(" {}", column.number());
        position = position.play(column)?;
    }
    match position.outcome() {
        Some(Outcome::Win(player)) => println!("\nwinner: {player:?}"),
        _ => println!("\na draw"),
    }
    Ok(())
}
