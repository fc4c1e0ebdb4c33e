//! `--swap`.

use crate::{play, typed};

#[test]
fn the_computer_takes_a_winning_disc_and_undo_gives_it_back() {
    let game = play("--swap 1 --first person --level 1", "hint\n4\nundo\n4\nresign\nn\n");
    game.assert_shows(&["The players swap sides.", "The computer plays Red (x): level 1."]);
    game.assert_shows(&["Yellow (o) resigns. Red (x) wins!", "Moves: 4swap"]);
    assert_eq!(game.after("Score: "), ["opener 0, chooser 1, ties 0"]);
    assert_eq!([game.count("for an even opening"), game.count("placed by the opener")], [1, 3]);
}

#[test]
fn a_person_picks_a_side_after_the_computers_three_discs() {
    let game = play("--swap 3 --second person --level 1", "swap\nswap\nundo\nredo\n");
    assert_eq!(game.count("or swap to play Red (x)"), 2);
    assert_eq!(game.count("Error: no swap is allowed here"), 1);
    game.assert_shows(&["The players swap sides.", "The computer plays Yellow (o): level 1."]);
    assert_eq!(game.after("Moves: ")[0].find("swap"), Some(3));
}

#[test]
fn a_game_resumes_after_its_swap_and_its_review_grades_the_opening() {
    let input = typed("14141") + "4\nreview\nn\n";
    let game = play("--swap 1 --first person --second person --position 4swap", input);
    assert_eq!(game.after("Score: "), ["opener 0, chooser 1, ties 0"]);
    game.assert_shows(&["The offer: mistake; more even is 3", "The choice of Red: best"]);
}
