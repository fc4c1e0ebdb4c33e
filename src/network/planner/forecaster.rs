//! Makes forecasts, changing only the inputs in which a scene differs from an earlier one.

use std::sync::Arc;

use super::forecast::Forecast;
use super::head::{UNITS, Units};
use super::inputs::{Inputs, Rows, Scene, Selection};
use super::weights::Weights;
use crate::board::{Bits, LineIndex, Rules};
use crate::network::Network;
use crate::system::cpu::Cpu;

const ZERO: Units = Units([0; UNITS]);

/// One thread's use of a planner. What it has looked at changes its speed, and no forecast.
pub struct Forecaster<'a, B, const N: usize> {
    weights: Arc<Weights>,
    lines: &'a LineIndex<B, N>,
    /// The scene that was looked at last, and the sums of its weights.
    inputs: Inputs<B, N>,
    sums: Units,
}

impl<'a, B: Bits, const N: usize> Forecaster<'a, B, N> {
    /// For games under `rules`, which `lines` must be for.
    pub fn new(network: &Network, rules: Rules, lines: &'a LineIndex<B, N>) -> Self {
        Forecaster { weights: network.planner(rules), lines, inputs: Inputs::NONE, sums: ZERO }
    }

    /// Makes it cheap to forecast scenes that are like `scene`.
    #[inline(never)]
    pub fn look_at<C: Cpu>(&mut self, cpu: C, scene: &Scene<B, N>) {
        cpu.enable(
            #[inline(always)]
            || {
                let (mut off, mut on) = (Rows::new(), Rows::new());
                let inputs = self.inputs.moved_to(&self.weights.layout, scene);
                let start = self.route(&inputs, &mut off, &mut on);
                (self.sums, self.inputs) = (self.weights.switch(start, &off, &on), inputs);
            },
        )
    }

    /// What the side to move can expect in `scene`.
    #[inline(never)]
    pub fn forecast<C: Cpu>(&self, cpu: C, scene: &Scene<B, N>) -> Forecast {
        cpu.enable(
            #[inline(always)]
            || {
                let (weights, mut off, mut on) = (&*self.weights, Rows::new(), Rows::new());
                let inputs = self.inputs.moved_to(&weights.layout, scene);
                let start = self.route(&inputs, &mut off, &mut on);
                let head = &weights.heads[scene.list_rest(&weights.layout, &mut on)];
                head.forecast(cpu, &weights.switch(start, &off, &on))
            },
        )
    }

    /// Lists the fewest rows to switch `off` and `on` for `inputs`, and gives the sums to start from.
    #[inline(always)]
    fn route(&self, inputs: &Inputs<B, N>, off: &mut Rows, on: &mut Rows) -> &Units {
        let mut changed = self.inputs.differences(inputs, self.lines);
        let mut start = &self.sums;
        if self.inputs.count(changed) + inputs.count(changed) < inputs.count(Selection::ALL) {
            self.inputs.list(&self.weights.layout, changed, off);
        } else {
            (changed, start) = (Selection::ALL, &ZERO);
        }
        inputs.list(&self.weights.layout, changed, on);
        start
    }
}
