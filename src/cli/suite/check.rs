//! Checks the solver against the scores in a suite.

use std::time::Instant;

use super::stated_score;
use super::summary::{Finding, Trial};
use crate::board::{Score, ScoreBounds};
use crate::cli::request::Request;
use crate::formats::Record;
use crate::solver::Solver;

/// Checks the record's score, and those of its columns if it has them. A wrong score is named
/// before one that is unfinished.
pub fn check(solver: &mut Solver, record: &Record, request: &Request) -> Trial {
    let (start, nodes_before) = (Instant::now(), solver.nodes());
    let position = &record.setup.position;
    let columns = if record.column_scores.is_empty() {
        Vec::new()
    } else {
        request.analyze(solver, position)
    };
    let bounds = request.solve(solver, position);
    let time = start.elapsed();

    let name = || record.setup.written(request.notation);
    let columns = position.rules().columns().zip(&record.column_scores).zip(columns);
    let mut findings: Vec<Finding> = columns
        .map(|((column, &stated), found)| {
            let name = || format!("{}, column {}", name(), request.notation.column(column));
            compare(request, name, stated, found)
        })
        .collect();
    findings.push(compare(request, name, Some(stated_score(record)), Some(bounds)));
    let rank = |finding: &Finding| match finding {
        Finding::Wrong(_) => 0,
        Finding::Unfinished(_) => 1,
        _ => 2,
    };
    let finding = findings.into_iter().min_by_key(rank).unwrap_or(Finding::Right);
    Trial { line: record.line, finding, time, nodes: solver.nodes() - nodes_before }
}

/// A column that cannot be played has no score.
fn compare(
    request: &Request,
    name: impl Fn() -> String,
    stated: Option<Score>,
    found: Option<ScoreBounds>,
) -> Finding {
    let stated = stated.map(|score| request.number(score));
    let [lower, upper] = [found.map(|it| it.lower), found.map(|it| it.upper)]
        .map(|bound| bound.map(|score| request.number(score)));
    let comparison = || {
        let show = |score: Option<i8>| score.map_or("-".to_owned(), |score| score.to_string());
        let found = if lower == upper {
            show(lower)
        } else {
            format!("{} to {}", show(lower), show(upper))
        };
        format!("{}: the file has {}, the solver {found}", name(), show(stated))
    };
    if !(lower..=upper).contains(&stated) {
        Finding::Wrong(format!("wrong score for {}", comparison()))
    } else if lower < upper {
        Finding::Unfinished(format!("unfinished position {}", comparison()))
    } else {
        Finding::Right
    }
}
