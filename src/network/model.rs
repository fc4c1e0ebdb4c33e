//! A network for all boards: weights for features, which add up to those of any one board.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use ahash::AHashMap;

use super::features::{Describer, Feature};
use super::layout::{Layout, Meaning};
use super::units::{BANKS, INPUT_ONE, OUTPUT_ONE, UNITS, Units};
use super::weights::Weights;
use crate::board::Rules;

/// The integer for a feature's weight of 1. It is finer than an input's, since errors add up.
pub const FEATURE_ONE: i16 = 1024;
/// The boards whose weights are kept.
const KEPT_BOARDS: usize = 4;

pub struct Model {
    /// A feature that is not here has weights of 0.
    rows: AHashMap<Feature, [i16; UNITS]>,
    banks: usize,
    /// The newest first.
    expanded: Mutex<VecDeque<Arc<Weights>>>,
}

impl Model {
    pub fn new(rows: impl IntoIterator<Item = (Feature, [i16; UNITS])>) -> Model {
        let rows: AHashMap<_, _> = rows.into_iter().collect();
        let banks = if rows.keys().any(|it| it.bank() > 0) { BANKS } else { 1 };
        Model { rows, banks, expanded: Mutex::default() }
    }

    /// The weights for `rules`, which take a few milliseconds the first time.
    pub fn weights(&self, rules: Rules) -> Arc<Weights> {
        let mut expanded = self.expanded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(weights) = expanded.iter().find(|it| it.layout.rules() == rules) {
            return Arc::clone(weights);
        }
        expanded.truncate(KEPT_BOARDS - 1);
        expanded.push_front(Arc::new(self.expand(rules)));
        Arc::clone(&expanded[0])
    }

    fn expand(&self, rules: Rules) -> Weights {
        let (layout, describer) = (Layout::new(rules), Describer::new(rules));
        let mut rows = Vec::with_capacity(layout.meanings().len() * self.banks);
        for &meaning in layout.meanings() {
            let is_output = matches!(meaning, Meaning::Value(..) | Meaning::Policy(..));
            let one = if is_output { OUTPUT_ONE } else { INPUT_ONE };
            let features = describer.features(meaning);
            rows.extend((0..self.banks).map(|bank| self.sum(features.in_bank(bank), one)));
        }
        Weights::new(layout, rows)
    }

    /// The sum of the weights of `features`, on the scale where a weight of 1 is `one`.
    fn sum(&self, features: impl Iterator<Item = Feature>, one: i16) -> Units {
        let mut sums = [0; UNITS];
        for weights in features.filter_map(|it| self.rows.get(&it)) {
            sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum += i32::from(weight));
        }
        let (one, scale) = (i32::from(one), i32::from(FEATURE_ONE));
        Units(sums.map(|sum| ((sum * one + scale / 2) >> scale.ilog2()) as i16))
    }
}
