//! The eliminations that a person makes when no single is left: locked candidates and subsets.

use super::candidates::{Candidates, CellsByDigit, DigitIndex};
use super::grid::MAX_SIDE;
use super::layout::{Cells, Layout, Unit, first, is_pair, members, only};

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// All the digit's places in `unit` also lie in `other`.
    Locked {
        digit: DigitIndex,
        unit: Unit,
        other: Unit,
    },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits can go only in the cells.
    Hidden(Subset),
}

/// A pair or a triple: as many digits as cells, in one unit.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    /// The set of digits, in which bit `n` stands for the digit with index `n`.
    pub digits: u128,
    pub cells: Cells,
    pub unit: Unit,
}

impl Subset {
    pub fn has(&self, digit: DigitIndex) -> bool {
        self.digits & only(digit) != 0
    }

    fn own_digits_in_other_cells(&self, layout: &Layout) -> CellsByDigit {
        for_digits(layout.units[self.unit] & !self.cells, |digit| {
            self.has(digit)
        })
    }

    fn other_digits_in_own_cells(&self) -> CellsByDigit {
        for_digits(self.cells, |digit| !self.has(digit))
    }
}

impl Pattern {
    /// The candidates whose absence makes the pattern.
    pub fn premise(&self, layout: &Layout) -> CellsByDigit {
        match *self {
            Self::Locked { digit, unit, other } => {
                for_digit(layout.units[unit] & !layout.units[other], digit)
            }
            Self::Naked(subset) => subset.other_digits_in_own_cells(),
            Self::Hidden(subset) => subset.own_digits_in_other_cells(layout),
        }
    }

    /// The candidates that it rules out.
    pub fn conclusion(&self, layout: &Layout) -> CellsByDigit {
        match *self {
            Self::Locked { digit, unit, other } => {
                for_digit(layout.units[other] & !layout.units[unit], digit)
            }
            Self::Naked(subset) => subset.own_digits_in_other_cells(layout),
            Self::Hidden(subset) => subset.other_digits_in_own_cells(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Elimination {
    pub pattern: Pattern,
    pub removed: CellsByDigit,
}

/// The simplest pattern that removes a candidate. Call it only when there is no single.
pub fn find_elimination(candidates: &Candidates) -> Option<Elimination> {
    let patterns = locked(candidates)
        .chain(naked_pairs(candidates))
        .chain(hidden_pairs(candidates));
    first_useful(patterns, candidates)
}

/// Finds a naked or hidden triple. Only hints go this far. The difficulty levels do not, so that
/// every seed keeps its puzzles.
pub fn find_triple(candidates: &Candidates) -> Option<Elimination> {
    let mut naked = Vec::new();
    let mut hidden = Vec::new();
    for (unit, &unit_cells) in candidates.layout.units.iter().enumerate() {
        let open_cells = members(unit_cells & candidates.open);
        let digits_by_cell =
            open_cells.map(|cell| (cell, candidates.digits_in(cell).map(only).sum()));
        for (cells, digits) in triples(digits_by_cell.collect()) {
            naked.push(Pattern::Naked(Subset {
                digits,
                cells,
                unit,
            }));
        }
        let cells_by_digit = candidates
            .digits()
            .map(|digit| (digit, candidates.places[digit] & unit_cells));
        for (digits, cells) in triples(cells_by_digit.filter(|&(_, cells)| cells != 0).collect()) {
            hidden.push(Pattern::Hidden(Subset {
                digits,
                cells,
                unit,
            }));
        }
    }
    first_useful(naked.into_iter().chain(hidden), candidates)
}

/// Every three items that have just three options between them, and those options, as bit sets.
fn triples(options_by_item: Vec<(usize, u128)>) -> Vec<(u128, u128)> {
    let mut triples = Vec::new();
    let choices = 0..1u128 << options_by_item.len();
    for choice in choices.filter(|choice| choice.count_ones() == 3) {
        let (mut items, mut options) = (0, 0u128);
        for (item, own_options) in members(choice).map(|index| options_by_item[index]) {
            items |= only(item);
            options |= own_options;
        }
        if options.count_ones() == 3 {
            triples.push((items, options));
        }
    }
    triples
}

fn first_useful(
    mut patterns: impl Iterator<Item = Pattern>,
    candidates: &Candidates,
) -> Option<Elimination> {
    patterns.find_map(|pattern| {
        let ruled_out = pattern.conclusion(candidates.layout);
        let removed = common(&ruled_out, &candidates.places)?;
        Some(Elimination { pattern, removed })
    })
}

fn locked(candidates: &Candidates) -> impl Iterator<Item = Pattern> {
    let layout = candidates.layout;
    candidates.digits().flat_map(move |digit| {
        candidates.homes(digit).filter_map(move |(unit, places)| {
            let is_locked_into = |&other: &Unit| {
                let there = candidates.places[digit] & layout.units[other];
                there != places && there & places == places
            };
            let other = members(layout.units_of[first(places)?].into()).find(is_locked_into)?;
            Some(Pattern::Locked { digit, unit, other })
        })
    })
}

fn naked_pairs(candidates: &Candidates) -> impl Iterator<Item = Pattern> {
    let [_, two, three] = candidates.at_least();
    members(two & !three).flat_map(move |cell| {
        let digits: u128 = candidates.digits_in(cell).map(only).sum();
        let twins = members(digits).fold(!three, |twins, digit| twins & candidates.places[digit]);
        members(candidates.layout.units_of[cell].into()).filter_map(move |unit| {
            let cells = twins & candidates.layout.units[unit];
            if !is_pair(cells) {
                return None;
            }
            Some(Pattern::Naked(Subset {
                digits,
                cells,
                unit,
            }))
        })
    })
}

fn hidden_pairs(candidates: &Candidates) -> impl Iterator<Item = Pattern> {
    candidates.digits().flat_map(move |digit| {
        let homes = candidates.homes(digit).filter(|&(_, cells)| is_pair(cells));
        homes.filter_map(move |(unit, cells)| {
            let is_twin = |&other: &DigitIndex| {
                candidates.places[other] & candidates.layout.units[unit] == cells
            };
            let digits = only(digit) | only(candidates.digits().skip(digit + 1).find(is_twin)?);
            Some(Pattern::Hidden(Subset {
                digits,
                cells,
                unit,
            }))
        })
    })
}

/// These cells for the digit, and none for the others.
pub fn for_digit(cells: Cells, digit: DigitIndex) -> CellsByDigit {
    for_digits(cells, |other| other == digit)
}

/// These cells for each chosen digit, and none for the others.
pub fn for_digits(cells: Cells, is_chosen: impl Fn(DigitIndex) -> bool) -> CellsByDigit {
    std::array::from_fn(|digit| if is_chosen(digit) { cells } else { 0 })
}

/// The candidates that are in both, if there are any.
pub fn common(some: &CellsByDigit, others: &CellsByDigit) -> Option<CellsByDigit> {
    let both: CellsByDigit = std::array::from_fn(|digit| some[digit] & others[digit]);
    if both == [0; MAX_SIDE] {
        None
    } else {
        Some(both)
    }
}
