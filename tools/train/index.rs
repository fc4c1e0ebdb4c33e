//! Numbers the features of all boards in a run, and says which make up each row of each board.

use std::collections::{BTreeMap, BTreeSet};

use fourfold::network::Feature;

/// One row of a board's weights.
pub struct Row {
    /// From the most widely shared to the most local.
    pub features: Vec<Feature>,
    /// The feature that starts at random, with the middle and the spread of its weights. Those that
    /// many rows share start at zero, since they would swamp the sums.
    pub seed: Option<(Feature, (f32, f32))>,
}

pub struct FeatureIndex {
    /// In order.
    pub features: Vec<Feature>,
    /// The middle and the spread of the first weights, by the index of the feature.
    pub seeds: BTreeMap<usize, (f32, f32)>,
    /// One for each board of the plan.
    pub boards: Vec<BoardIndex>,
}

pub struct BoardIndex {
    /// For each row, the indices of its features.
    pub features_of: Vec<Vec<usize>>,
    /// For each feature that the board has, the rows that have it.
    pub rows_of: BTreeMap<usize, Vec<usize>>,
}

impl FeatureIndex {
    /// Numbers the features of the rows of some `boards`, and others that are to be `kept`.
    pub fn new(boards: &[Vec<Row>], kept: impl Iterator<Item = Feature>) -> FeatureIndex {
        let used = boards.iter().flatten().flat_map(|row| row.features.iter().copied());
        let features = Vec::from_iter(used.chain(kept).collect::<BTreeSet<_>>());
        let index = |feature: &Feature| features.partition_point(|other| other < feature);
        let index_board = |rows: &Vec<Row>| {
            let features_of: Vec<Vec<_>> =
                rows.iter().map(|row| row.features.iter().map(index).collect()).collect();
            let mut rows_of = BTreeMap::<_, Vec<_>>::new();
            for (row, features) in features_of.iter().enumerate() {
                features.iter().for_each(|&it| rows_of.entry(it).or_default().push(row));
            }
            BoardIndex { features_of, rows_of }
        };
        let seeds = boards.iter().flatten().filter_map(|row| row.seed);
        let seeds = seeds.map(|(feature, range)| (index(&feature), range)).collect();
        FeatureIndex { seeds, boards: boards.iter().map(index_board).collect(), features }
    }
}
