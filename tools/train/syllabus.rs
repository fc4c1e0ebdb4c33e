//! Numbers the features of all boards in a run, and says which make up each row of each board.

use std::collections::BTreeSet;

use fourfold::tooling::training::{BANKS, Describer, Feature, Features, Layout};

use crate::plan::Plan;

pub struct Syllabus {
    /// In order.
    pub features: Vec<Feature>,
    /// One for each board of the plan.
    pub subjects: Vec<Subject>,
}

/// One board, as the learner sees it.
pub struct Subject {
    pub layout: Layout,
    /// For each row and then each bank, the indices of its features.
    pub parts: Vec<Vec<usize>>,
    /// All of those, once each.
    pub used: BTreeSet<usize>,
}

impl Syllabus {
    pub fn new(plan: &Plan) -> Syllabus {
        let layouts: Vec<_> = plan.boards.iter().map(|board| Layout::new(board.rules)).collect();
        let describe = |layout: &Layout| {
            let describer = Describer::new(layout.rules());
            let rows = layout.meanings().iter().map(|&row| describer.features(row));
            let in_banks = |row: Features| (0..BANKS).map(move |it| row.in_bank(it).collect());
            rows.flat_map(in_banks).collect::<Vec<Vec<_>>>()
        };
        let kept = plan.start.iter().map(|&(feature, _)| feature);
        let features: BTreeSet<_> =
            layouts.iter().flat_map(describe).flatten().chain(kept).collect();
        let mut syllabus = Syllabus { features: features.into_iter().collect(), subjects: vec![] };
        for layout in layouts {
            let rows = describe(&layout).into_iter();
            let parts: Vec<Vec<_>> =
                rows.map(|row| row.into_iter().map(|it| syllabus.index(it)).collect()).collect();
            let used = parts.iter().flatten().copied().collect();
            syllabus.subjects.push(Subject { layout, parts, used });
        }
        syllabus
    }

    /// The index of `feature`, which is one of the run's.
    pub fn index(&self, feature: Feature) -> usize {
        self.features.partition_point(|&other| other < feature)
    }
}
