//! Certificates, as `fourfold-check` reads them.

use fourfold::checker::check_certificate;
use fourfold::{HashSize, Player, Position, Rules, Solver, Verdict};

use super::assert_clear_error;

/// Whatever is accepted about a small board is what the solver finds too.
pub fn check(mut data: &[u8]) -> bool {
    let claims = match check_certificate(&mut data, "") {
        Ok(claims) => claims,
        Err(error) => {
            assert_clear_error(error);
            return false;
        }
    };
    let rules = Rules::new(4, 4).expect("the size is supported");
    for claim in claims.iter().filter_map(|it| it.strip_prefix("4x4 ")) {
        let (moves, words) = claim.split_once(':').expect("a claim has a position");
        let position = Position::from_moves(rules, &moves.replace("startpos", ""));
        let position = position.expect("its moves are legal");
        let verdict = Solver::new(HashSize::MIN).expect("there is memory").solve_weak(&position);
        let is_movers = words.contains("first") == (position.side_to_move() == Player::First);
        let worst = if is_movers { Verdict::Loss } else { Verdict::Win };
        assert!(
            verdict != worst && (verdict != Verdict::Draw || !words.contains("wins")),
            "{claim}"
        );
    }
    true
}
