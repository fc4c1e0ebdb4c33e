//! Proofs and their journals. Next to no answer would have the right checksum, so that is repaired.

use fourfold::prove::invariants::{check_proof, check_proof_journal};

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
