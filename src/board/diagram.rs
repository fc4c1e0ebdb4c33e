//! Draws a position in plain text.

use super::{Cell, Notation, Position};

impl Position {
    /// A line with the names of the columns, and then the rows from the top. The `marks` are those
    /// of an empty cell, the first player and the second.
    #[doc(hidden)]
    pub fn diagram(&self, notation: Notation, marks: [char; 3]) -> Vec<String> {
        let columns = self.rules().columns();
        let mut fields: Vec<String> = columns.clone().map(|it| notation.column(it)).collect();
        let width = fields.iter().map(String::len).max().unwrap_or(1);
        for row in (0..self.rules().height()).rev() {
            let owners = columns.clone().map(|column| self.disc_at(Cell { column, row }));
            fields.extend(owners.map(|owner| marks[owner.map_or(0, |it| it.index() + 1)].into()));
        }
        let fields: Vec<String> = fields.iter().map(|field| format!("{field:>width$}")).collect();
        fields.chunks(columns.len()).map(|line| line.join(" ")).collect()
    }
}
