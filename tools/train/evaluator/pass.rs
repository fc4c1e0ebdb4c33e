//! Runs samples through the network in real numbers, and their errors back.

use std::array;

use arrayvec::ArrayVec;
use fourfold::network::evaluator::{BANKS, Inputs, Layout, Row, UNITS};
use fourfold::system::cpu::with_best_features;
use fourfold::{Column, Rules};

use crate::game::{GameSample, points_for};
use crate::learner::Gradient;

type Units = crate::units::Units<UNITS>;

/// The weight of the policy's loss against the value's. Both are cross-entropies.
const POLICY_WEIGHT: f32 = 0.15;
/// With fewer expected points than this, every move is as good as any other.
const HOPELESS: f32 = 0.02;

/// A number for the first bank alone, and one for the whole network.
type Views = [f32; BANKS];
const WHOLE: usize = BANKS - 1;
/// The weights of their losses. The first bank must do by itself where a download has to be small.
const VIEW_WEIGHTS: Views = [0.3, 1.0];

/// The hidden units that see the board, and their twins that see its mirror image.
type Twins = [Units; 2];

/// How far the network was from the labels.
#[derive(Clone, Copy, Default, derive_more::Add, derive_more::Sum, derive_more::Display)]
#[display("value error {:.4}, moves missed {:.1}%", self.value(), 100.0 * self.policy())]
pub struct Errors {
    values: u32,
    squared_points: f64,
    moves: u32,
    missed_moves: u32,
}

impl Errors {
    /// The root of the mean squared error in the expected points.
    pub fn value(self) -> f64 {
        (self.squared_points / f64::from(self.values.max(1))).sqrt()
    }

    /// The share of positions in which the policy's favourite is not the search's.
    pub fn policy(self) -> f64 {
        f64::from(self.missed_moves) / f64::from(self.moves.max(1))
    }
}

pub struct Pass<'a> {
    layout: &'a Layout,
    weights: &'a [Units],
    pub gradient: Gradient<UNITS>,
    pub errors: Errors,
}

/// A bank of the hidden layer in one sample.
struct Hidden {
    /// The clamped sums.
    levels: Twins,
    outputs: Twins,
    /// The gradient of the loss along each output.
    gradients: Twins,
}

impl Hidden {
    const SILENT: Hidden =
        Hidden { levels: [Units::ZERO; 2], outputs: [Units::ZERO; 2], gradients: [Units::ZERO; 2] };
}

impl<'a> Pass<'a> {
    pub fn over(layout: &'a Layout, weights: &'a [Units], samples: &[GameSample]) -> Pass<'a> {
        let gradient = Gradient::new(weights.len(), samples.len());
        let mut pass = Pass { layout, weights, gradient, errors: Errors::default() };
        let mut inputs = Vec::new();
        for sample in samples {
            Inputs::new(layout, &sample.position).list(layout, &mut inputs);
            inputs.push(layout.bias_row(sample.position.ply()));
            for &row in &inputs {
                pass.gradient.uses[usize::from(row) * BANKS..][..BANKS]
                    .iter_mut()
                    .for_each(|it| *it += 1);
            }
            with_best_features(
                #[inline(always)]
                || pass.take(sample, &inputs),
            );
        }
        pass
    }

    #[inline(always)]
    fn take(&mut self, sample: &GameSample, inputs: &[Row]) {
        let mut hidden = [Hidden::SILENT; BANKS];
        for (bank, hidden) in hidden.iter_mut().enumerate() {
            hidden.levels = [self.levels(inputs, bank, 0), self.levels(inputs, bank, 1)];
            let [own, twins] = hidden.levels;
            hidden.outputs = [own.map(|it| it * it), twins.map(|it| it * it)];
        }
        self.take_value(sample, &mut hidden);
        if sample.label.points > HOPELESS {
            self.take_move(sample, &mut hidden);
        }
        for (bank, hidden) in hidden.iter().enumerate() {
            for (twin, levels) in hidden.levels.iter().enumerate() {
                let mut gradients = levels.map(|level| if level < 1.0 { 2.0 * level } else { 0.0 });
                for unit in 0..UNITS {
                    gradients.0[unit] *= hidden.gradients[twin].0[unit];
                }
                for &input in inputs {
                    let row = self.twin_rows(input, bank)[twin];
                    self.gradient.rows[row].add_scaled(&gradients, 1.0);
                }
            }
        }
    }

    /// The clamped sums of a bank's units, or of their twins.
    #[inline(always)]
    fn levels(&self, inputs: &[Row], bank: usize, twin: usize) -> Units {
        let mut sums = Units::ZERO;
        for &input in inputs {
            sums.add_scaled(&self.weights[self.twin_rows(input, bank)[twin]], 1.0);
        }
        sums.map(|sum| sum.clamp(0.0, 1.0))
    }

    #[inline(always)]
    fn take_value(&mut self, sample: &GameSample, hidden: &mut [Hidden; BANKS]) {
        let GameSample { position, label } = sample;
        let row = self.layout.value_row(position.ply());
        let errors = self.output(row, hidden).map(|logit| points_for(logit) - label.points);
        self.errors.values += 1;
        self.errors.squared_points += f64::from(errors[WHOLE] * errors[WHOLE]);
        self.backpropagate(row, errors, hidden);
    }

    #[inline(always)]
    fn take_move(&mut self, sample: &GameSample, hidden: &mut [Hidden; BANKS]) {
        let GameSample { position, label } = sample;
        let mut moves = ArrayVec::<(Column, Row, Views), { Rules::MAX_SIDE }>::new();
        let safe = position.rules().columns().filter(|&column| label.is_safe(column));
        for cell in safe.filter_map(|column| position.landing_cell(column).ok()) {
            let row = self.layout.move_row(position.side_to_move(), cell);
            moves.push((cell.column, row, self.output(row, hidden)));
        }
        let favourite = moves.iter().max_by(|a, b| a.2[WHOLE].total_cmp(&b.2[WHOLE]));
        let Some(&(favourite, _, top)) = favourite else { return };
        let best = Column::new(label.best);
        self.errors.moves += 1;
        self.errors.missed_moves += u32::from(favourite != best);

        let mut totals = [0.0; BANKS];
        for (.., odds) in &mut moves {
            for view in 0..BANKS {
                odds[view] = libm::expf(odds[view] - top[view]);
                totals[view] += odds[view];
            }
        }
        for (column, row, odds) in moves {
            let error = |view| odds[view] / totals[view] - f32::from(column == best);
            self.backpropagate(row, array::from_fn(|view| POLICY_WEIGHT * error(view)), hidden);
        }
    }

    #[inline(always)]
    fn twin_rows(&self, row: Row, bank: usize) -> [usize; 2] {
        [usize::from(row) * BANKS + bank, usize::from(self.layout.mirror(row)) * BANKS + bank]
    }

    #[inline(always)]
    fn output(&self, row: Row, hidden: &[Hidden; BANKS]) -> Views {
        let (mut views, mut sum) = ([0.0; BANKS], 0.0);
        for (bank, Hidden { outputs, .. }) in hidden.iter().enumerate() {
            let [own, mirror] = self.twin_rows(row, bank);
            sum += self.weights[own].dot(&outputs[0]) + self.weights[mirror].dot(&outputs[1]);
            views[bank] = sum;
        }
        views
    }

    /// Passes the `errors` of output `row` on to its weights, and to the hidden units.
    #[inline(always)]
    fn backpropagate(&mut self, row: Row, errors: Views, hidden: &mut [Hidden; BANKS]) {
        let mut error = 0.0;
        for (bank, hidden) in hidden.iter_mut().enumerate().rev() {
            error += VIEW_WEIGHTS[bank] * errors[bank];
            for (twin, row) in self.twin_rows(row, bank).into_iter().enumerate() {
                self.gradient.rows[row].add_scaled(&hidden.outputs[twin], error);
                hidden.gradients[twin].add_scaled(&self.weights[row], error);
            }
        }
    }
}
