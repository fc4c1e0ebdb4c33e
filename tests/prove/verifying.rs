//! `verify` rejects each kind of false proof, and names the node.

use fourfold::{HashSize, Position, Score, Solver};

use crate::{Folder, PROOF, saved_forms};

#[test]
fn a_proof_of_version_1_verifies_however_it_was_saved() {
    assert_eq!(Folder::with("p", PROOF).verified_result(), "second");
    for saved in saved_forms(PROOF) {
        assert_eq!(Folder::with("p", saved).verified_result(), "second");
    }
}

#[test]
fn every_removed_reply_is_named() {
    for line in PROOF.split_inclusive('\n').skip(1) {
        let rest: String = PROOF.split_inclusive('\n').filter(|&other| other != line).collect();
        let folder = Folder::with("p", rest);
        let run = folder.run("prove verify --sample 0 p", "");
        run.failure(1, ": this reply has no answer");
        // The node may be reached by other moves, or in the mirror.
        let named = run.stderr.split(": ").nth(1).unwrap();
        let verb_and_move = line.split_once(' ').unwrap().1;
        folder.write("p", format!("{PROOF}{named} {verb_and_move}").as_bytes());
        folder.run("prove verify p", "").failure(1, named);
    }
}

#[test]
fn a_wrong_move_is_named() {
    for (steps, cause) in [
        ("12121 second\n12121 play 3", "1212131: the game ends here, against the claim"),
        ("1111 first\n1111 play 1", "p:2: 1111: move 1 '1': the column is full"),
    ] {
        let folder = Folder::with("p", format!("proof/1 6x4 {steps}"));
        folder.run("prove verify p", "").failure(1, cause);
    }
    let wrong = PROOF.replace("\n4 play 3\n", "\n4 play 6\n");
    // The check comes to this position by its mirror image.
    Folder::with("p", wrong)
        .run("prove verify p", "")
        .failure(1, "p: 311: this reply has no answer");
}

#[test]
fn a_false_leaf_is_named_by_the_sample_or_shard_that_has_it() {
    let folder = Folder::with("p", "proof/1 6x4 startpos first\nstartpos leaf 3\n");
    let cause = "p: startpos: false leaf: the solver denies that the first player wins after 3";
    folder.run("prove verify --sample 0 p", "").success();
    folder.run("prove verify p", "").failure(1, cause);
    folder.run("prove verify --all --shard 1/2 p", "").success();
    folder.run("prove verify --shard 2/2 p", "").failure(1, cause);
}

#[test]
fn a_proof_of_one_result_proves_no_other() {
    for result in ["first", "draw"] {
        let folder = Folder::with("p", PROOF.replace("second", result));
        folder.run("prove verify p", "").failure(1, "startpos: this reply has no answer");
    }
    let folder = Folder::empty();
    folder.run("prove --size 4x4 --output p", "").success();
    folder.write("p", folder.text("p").replace("draw", "second").as_bytes());
    folder.run("prove verify --all p", "").failure(1, "false leaf");
}

#[test]
fn lines_that_do_not_belong_are_named() {
    let (first, next) = (PROOF.lines().nth(1).unwrap(), PROOF.lines().count() + 1);
    for (line, cause) in [
        ("11112222333 leaf 4", "11112222333: no game within the proof gets here".to_owned()),
        (first, "the position has a move already".to_owned()),
        ("1 resign", format!("p:{next}: 'resign' is not play or leaf")),
    ] {
        Folder::with("p", format!("{PROOF}{line}\n")).run("prove verify p", "").failure(1, &cause);
    }
    let later = Folder::with("p", PROOF.replace("proof/1", "proof/2"));
    later.run("prove verify p", "").failure(2, "version '2'");
}

#[test]
fn shards_solve_every_leaf_once() {
    let folder = Folder::with("p", PROOF);
    let shards =
        [1, 2, 3].map(|it| folder.json(&format!("prove verify --all --shard {it}/3 p"), ""));
    let solved: u64 = shards.iter().map(|it| it["solved"].as_u64().unwrap()).sum();
    assert_eq!(solved, PROOF.matches(" leaf ").count() as u64);
}

#[test]
fn one_false_leaf_among_many_is_found_unless_less_is_asked_for() {
    let folder = Folder::empty();
    folder.run("prove --size 6x6 --leaf-nodes 1000 --threads 1 --output p", "").success();
    let proof = folder.text("p");
    assert!(proof.matches(" leaf ").count() > 60);
    let mut solver = Solver::new(HashSize::MIN).unwrap();
    let mut forge = |line: &str| {
        let (game, _) = line.split_once(" leaf ")?;
        let position = Position::from_moves("6x6".parse().unwrap(), game).unwrap();
        let (column, _) = (position.children())
            .find(|(_, child)| child.outcome().is_none() && solver.solve(child) >= Score::DRAW)?;
        Some((format!("\n{line}\n"), format!("\n{game} leaf {}\n", column.number())))
    };
    let forgeries: Vec<_> = proof.lines().step_by(16).filter_map(&mut forge).collect();
    assert!(forgeries.len() > 2);
    for (true_step, false_step) in forgeries {
        folder.write("p", proof.replace(&true_step, &false_step).as_bytes());
        folder.run("prove verify p", "").failure(1, "false leaf");
    }
}

#[test]
fn a_sample_or_a_shard_says_that_it_is_not_a_full_check() {
    let folder = Folder::with("p", PROOF);
    for (flags, is_complete) in [
        ("", true),
        ("--all", true),
        ("--seed 7", true),
        ("--sample 1000", true),
        ("--shard 1/1", true),
        ("--sample 0", false),
        ("--sample 3 --seed 7", false),
        ("--shard 1/2", false),
        ("--all --shard 2/2", false),
    ] {
        let verify = format!("prove verify {flags} p");
        assert_eq!(folder.json(&verify, "")["complete"], is_complete, "{flags}");
        let words = folder.run(&verify, "").success();
        assert_eq!(words.contains("not a full check"), !is_complete, "{flags}");
    }
}
