//! Finds the next cell that a person could fill, and says why.

use std::collections::BTreeMap;

use super::candidates::{Candidates, CellsByDigit, DigitIndex, written};
use super::grid::{Cell, Grid};
use super::layout::{Cells, Layout, Unit, first, is_pair, members, only, without_first};
use super::steps::{
    Elimination, Pattern, Subset, common, find_elimination, find_triple, for_digit, for_digits,
};

#[derive(Debug)]
pub struct Hint {
    pub cell: Cell,
    pub digit: DigitIndex,
    pub reason: Reason,
    /// The eliminations that the reason depends on, in order.
    pub eliminations: Vec<Elimination>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    OnlyPlaceIn(Unit),
    OnlyDigit,
    /// The techniques find nothing, so the digit comes from the solution.
    Revealed,
}

impl Hint {
    /// Finds the next hint, or gives `None` if the grid is full.
    pub fn next(grid: &Grid, solution: &Grid) -> Option<Self> {
        let mut candidates = Candidates::new(grid)?;
        let mut eliminations = Vec::new();
        loop {
            if let Some((cell, digit, reason)) = find_single(&candidates) {
                let rivals = match reason {
                    Reason::OnlyPlaceIn(unit) => {
                        for_digit(candidates.layout.units[unit] & !only(cell), digit)
                    }
                    _ => for_digits(only(cell), |other| other != digit),
                };
                let eliminations = leading_to(rivals, &eliminations, candidates.layout);
                return Some(Self {
                    cell,
                    digit,
                    reason,
                    eliminations,
                });
            }
            let Some(elimination) =
                find_elimination(&candidates).or_else(|| find_triple(&candidates))
            else {
                let cell = candidates.tightest_cell()?;
                let digit = DigitIndex::from(solution.get(cell)? - 1);
                return Some(Self {
                    cell,
                    digit,
                    reason: Reason::Revealed,
                    eliminations: Vec::new(),
                });
            };
            candidates.remove(&elimination.removed);
            eliminations.push(elimination);
        }
    }

    /// A sentence for each step.
    pub fn explain(&self, layout: &Layout) -> Vec<String> {
        let (cell, digit) = (layout.size.cell_name(self.cell), written(self.digit));
        let mut lines: Vec<String> = self
            .eliminations
            .iter()
            .map(|step| describe(step, layout))
            .collect();
        let now = if lines.is_empty() { "" } else { "now " };
        let why = match self.reason {
            Reason::OnlyPlaceIn(unit) => format!("because {now}{digit} fits nowhere else in {} (hidden single)", layout.unit_name(unit)),
            Reason::OnlyDigit if lines.is_empty() => "because every other number is already in its row, column or region (naked single)".to_owned(),
            Reason::OnlyDigit => "because now no other number fits there (naked single)".to_owned(),
            Reason::Revealed => "revealed from the solution, as this position is beyond singles, locked candidates, pairs and triples".to_owned(),
        };
        lines.push(format!("{cell} is {digit}, {why}."));
        lines
    }
}

/// Finds a single to fill. Hidden singles come first, in the unit with the fewest empty cells: the
/// eye finds those soonest.
fn find_single(candidates: &Candidates) -> Option<(Cell, DigitIndex, Reason)> {
    let mut hidden_singles = Vec::new();
    for digit in candidates.digits() {
        for (unit, places) in candidates.homes(digit) {
            if without_first(places) == 0 {
                hidden_singles.push((first(places)?, digit, unit));
            }
        }
    }
    let empty_cells = |unit: Unit| (candidates.layout.units[unit] & candidates.open).count_ones();
    if let Some(&(cell, digit, unit)) = hidden_singles
        .iter()
        .min_by_key(|&&(_, _, unit)| empty_cells(unit))
    {
        return Some((cell, digit, Reason::OnlyPlaceIn(unit)));
    }
    let [one, two, _] = candidates.at_least();
    let cell = first(one & !two)?;
    Some((cell, candidates.digits_in(cell).next()?, Reason::OnlyDigit))
}

/// Works backwards from the candidates that must be gone, keeping just the steps that remove them.
fn leading_to(
    mut needed: CellsByDigit,
    eliminations: &[Elimination],
    layout: &Layout,
) -> Vec<Elimination> {
    let mut kept = Vec::new();
    for &Elimination { pattern, removed } in eliminations.iter().rev() {
        if let Some(removed) = common(&removed, &needed) {
            kept.insert(0, Elimination { pattern, removed });
            let premise = pattern.premise(layout);
            needed = std::array::from_fn(|digit| needed[digit] | premise[digit]);
        }
    }
    kept
}

fn describe(elimination: &Elimination, layout: &Layout) -> String {
    let (technique, unit, observation) = match elimination.pattern {
        Pattern::Locked { digit, unit, other } => {
            let observation = format!(
                "{} fits only in {}",
                written(digit),
                layout.unit_name(other)
            );
            ("Locked candidates".to_owned(), unit, observation)
        }
        Pattern::Naked(Subset {
            digits,
            cells,
            unit,
        }) => {
            let observation = format!(
                "{} can hold only {}",
                cell_list(cells, "and", layout),
                digit_list(digits)
            );
            (format!("Naked {}", subset_name(cells)), unit, observation)
        }
        Pattern::Hidden(Subset {
            digits,
            cells,
            unit,
        }) => {
            let observation = format!(
                "{} fit only in {}",
                digit_list(digits),
                cell_list(cells, "and", layout)
            );
            (format!("Hidden {}", subset_name(cells)), unit, observation)
        }
    };
    let mut digits_by_cells: BTreeMap<Cells, u128> = BTreeMap::new();
    for (digit, cells) in elimination.removed.into_iter().enumerate() {
        if cells != 0 {
            *digits_by_cells.entry(cells).or_default() |= only(digit);
        }
    }
    let effects = digits_by_cells.into_iter().map(|(cells, digits)| {
        format!(
            "{} cannot go in {}",
            digit_list(digits),
            cell_list(cells, "or", layout)
        )
    });
    let effects = effects.collect::<Vec<_>>().join(", and ");
    format!(
        "{technique}: in {}, {observation}, so {effects}.",
        layout.unit_name(unit)
    )
}

fn subset_name(cells: Cells) -> &'static str {
    if is_pair(cells) { "pair" } else { "triple" }
}

fn cell_list(cells: Cells, conjunction: &str, layout: &Layout) -> String {
    list(
        members(cells)
            .map(|cell| layout.size.cell_name(cell))
            .collect(),
        conjunction,
    )
}

fn digit_list(digits: u128) -> String {
    list(
        members(digits)
            .map(|digit| written(digit).to_string())
            .collect(),
        "and",
    )
}

/// Writes the items as a list, such as `1, 2 and 3`.
fn list(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}
