//! Aligned columns of text.

use std::fmt;

use itertools::Itertools;

/// Rows of cells under a header. Columns of numbers are aligned right, others left.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            rows: vec![header.into_iter().map(|name| name.to_string()).collect()],
        }
    }

    pub fn push(&mut self, row: Vec<String>) {
        debug_assert_eq!(row.len(), self.rows[0].len());
        self.rows.push(row);
    }

    /// The same cells, separated by commas.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).expect("memory takes any row");
        }
        let bytes = writer.into_inner().expect("memory takes any row");
        String::from_utf8_lossy(&bytes).into()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number =
            |cell: &String| matches!(cell.as_str(), "-" | "∞") || cell.parse::<f64>().is_ok();
        let column = |index: usize| {
            let cells = self.rows.iter().map(|row| &row[index]);
            let width = cells.clone().map(|cell| cell.chars().count()).max();
            (width.unwrap_or(0), cells.skip(1).all(is_number))
        };
        let columns: Vec<_> = (0..self.rows[0].len()).map(column).collect();
        for row in &self.rows {
            let mut line = String::new();
            for (cell, &(width, right)) in row.iter().zip(&columns) {
                let padding = " ".repeat(width - cell.chars().count());
                let [first, second] = if right {
                    [&padding, cell]
                } else {
                    [cell, &padding]
                };
                line.extend([first, second, "  "]);
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// An apostrophe keeps a spreadsheet from running a name as a formula, or from reading it as a
/// number, a date or a truth value. A plain number comes through unchanged without one.
pub(crate) fn spreadsheet_text(name: &str) -> String {
    const READ: &str = "e am pm jan feb mar apr may jun jul aug sep oct nov dec";
    let is_formula =
        name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    let letters = name
        .to_lowercase()
        .replace(|c: char| !c.is_alphabetic(), "");
    let has_digit = name.contains(|c: char| c.is_ascii_digit());
    let is_value = has_digit && (letters.is_empty() || READ.split(' ').contains(letters.as_str()))
        || ["true", "false"].contains(&letters.as_str());
    let is_plain = name
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == name);
    let mark = if is_formula || is_value && !is_plain {
        "'"
    } else {
        ""
    };
    format!("{mark}{name}")
}
