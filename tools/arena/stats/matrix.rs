//! The little linear algebra that fitting ratings needs.

/// A square matrix, by rows.
pub struct Matrix(Vec<Vec<f64>>);

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Matrix {
        Matrix(vec![vec![value; size]; size])
    }

    /// Adds `weight` times the outer product of `e[a] - e[b]` with itself.
    pub fn add_link(&mut self, [a, b]: [usize; 2], weight: f64) {
        self.0[a][a] += weight;
        self.0[b][b] += weight;
        self.0[a][b] -= weight;
        self.0[b][a] -= weight;
    }

    /// The `x` for which `self * x = right`. Elimination needs no pivoting, because the matrix
    /// must be positive definite.
    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        let mut rows = self.0.clone();
        for pivot in 0..rows.len() {
            let pivot_row = rows[pivot].clone();
            for (index, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
                let factor = row[pivot] / pivot_row[pivot];
                row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
                right[index] -= factor * right[pivot];
            }
        }
        right.iter().enumerate().map(|(index, value)| value / rows[index][index]).collect()
    }
}
