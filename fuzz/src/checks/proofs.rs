//! Proofs and their journals. Next to no answer would have the right checksum, so that is repaired.

use fourfold::prove::{Job, JournalContents, Lines, ProofTree, extract, nodes_left, open_leaves};

use super::assert_clear_error;

/// What is read, is read whole; and all else gets a clear error.
pub fn check(data: &[u8]) -> bool {
    let signed: String = String::from_utf8_lossy(data).lines().map(with_checksum).collect();
    let results =
        [check_proof(data), check_proof_journal(data), check_proof_journal(signed.as_bytes())];
    let complaints = results.into_iter().filter_map(|it| it.map_err(assert_clear_error).ok());
    complaints.inspect(|all| all.iter().for_each(assert_clear_error)).count() > 0
}

fn with_checksum(line: &str) -> String {
    match line.split_whitespace().collect::<Vec<_>>().split_last() {
        Some((_, words)) if line.starts_with("answer") => {
            let text = words.join(" ");
            format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
        }
        _ => format!("{line}\n"),
    }
}

/// Panics unless a proof that is read is written back as the same proof. Gives all complaints.
fn check_proof(bytes: &[u8]) -> Result<Vec<String>, String> {
    let proof = ProofTree::read(lines(bytes)).map_err(|error| error.to_string())?;
    assert_eq!(ProofTree::read(lines(proof.to_text().as_bytes())).ok().as_ref(), Some(&proof));
    for step in proof.steps() {
        let position = step.game.position.mirrored();
        assert!(proof.look_up(&position).is_some_and(|(column, _)| position.play(column).is_ok()));
    }
    Ok(proof.check().1.iter().map(ToString::to_string).collect())
}

/// Panics unless a journal that is read has jobs that read back, or else a proof with no gap.
fn check_proof_journal(bytes: &[u8]) -> Result<Vec<String>, String> {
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
