//! What must hold for any text that reads as a proof, a journal or jobs.

use super::{Job, JournalContents, Lines, ProofTree, extract, nodes_left, open_leaves};

/// Panics unless a proof that is read is written back as the same proof. Gives all complaints.
pub fn check_proof(bytes: &[u8]) -> Result<Vec<String>, String> {
    let proof = ProofTree::read(lines(bytes)).map_err(|error| error.to_string())?;
    assert_eq!(ProofTree::read(lines(proof.to_text().as_bytes())).ok().as_ref(), Some(&proof));
    for step in proof.steps() {
        let position = step.game.position.mirrored();
        assert!(proof.look_up(&position).is_some_and(|(column, _)| position.play(column).is_ok()));
    }
    Ok(proof.check().1.iter().map(ToString::to_string).collect())
}

/// Panics unless a journal that is read has jobs that read back, or else a proof with no gap.
pub fn check_proof_journal(bytes: &[u8]) -> Result<Vec<String>, String> {
    let mut complaints = Vec::new();
    let contents =
        JournalContents::read(lines(bytes), &mut |error| complaints.push(error.to_string()));
    let graph = contents.map_err(|error| error.to_string())?.graph;
    for job in open_leaves(&graph).map(|(_, problem)| Job { problem, nodes: 1 }) {
        assert_eq!(job.to_string().parse().ok(), Some(job));
    }
    assert!(nodes_left(&graph).is_none_or(|nodes| nodes.is_finite() && nodes >= 0.0));
    match extract(&graph) {
        Some(proof) => assert_eq!(check_proof(proof.to_text().as_bytes()), Ok(Vec::new())),
        None => assert!(open_leaves(&graph).next().is_some()),
    }
    Ok(complaints)
}

fn lines(bytes: &[u8]) -> Lines<'_> {
    Lines::new("input".as_ref(), bytes)
}
