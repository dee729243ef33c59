//! The eliminations that a person makes when no single is left: locked candidates and pairs.

use super::candidates::{Candidates, CellsByDigit, DigitIndex};
use super::grid::MAX_SIDE;
use super::layout::{Cells, Layout, Unit, first, is_pair, members};

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// All the digit's places in `unit` also lie in `other`.
    Locked {
        digit: DigitIndex,
        unit: Unit,
        other: Unit,
    },
    /// The two cells can hold only the two digits.
    NakedPair(Pair),
    /// The two digits can go only in the two cells.
    HiddenPair(Pair),
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub digits: [DigitIndex; 2],
    pub cells: Cells,
    pub unit: Unit,
}

impl Pair {
    fn own_digits_in_other_cells(&self, layout: &Layout) -> CellsByDigit {
        for_digits(layout.units[self.unit] & !self.cells, |digit| {
            self.digits.contains(&digit)
        })
    }

    fn other_digits_in_own_cells(&self) -> CellsByDigit {
        for_digits(self.cells, |digit| !self.digits.contains(&digit))
    }
}

impl Pattern {
    /// The candidates whose absence makes the pattern, and the candidates that it then rules out.
    pub fn premise_and_conclusion(&self, layout: &Layout) -> [CellsByDigit; 2] {
        match *self {
            Self::Locked { digit, unit, other } => {
                let (unit, other) = (layout.units[unit], layout.units[other]);
                [unit & !other, other & !unit].map(|cells| for_digits(cells, |any| any == digit))
            }
            Self::NakedPair(pair) => [
                pair.other_digits_in_own_cells(),
                pair.own_digits_in_other_cells(layout),
            ],
            Self::HiddenPair(pair) => [
                pair.own_digits_in_other_cells(layout),
                pair.other_digits_in_own_cells(),
            ],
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
    let mut patterns = locked(candidates)
        .chain(naked_pairs(candidates))
        .chain(hidden_pairs(candidates));
    patterns.find_map(|pattern| {
        let [_, ruled_out] = pattern.premise_and_conclusion(candidates.layout);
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
        let mut own = candidates.digits_in(cell);
        let digits = [(); 2].map(|()| own.next().expect("the cell has two candidates"));
        let twins = candidates.places[digits[0]] & candidates.places[digits[1]] & !three;
        members(candidates.layout.units_of[cell].into()).filter_map(move |unit| {
            let cells = twins & candidates.layout.units[unit];
            is_pair(cells).then_some(Pattern::NakedPair(Pair {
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
            let digits = [digit, candidates.digits().skip(digit + 1).find(is_twin)?];
            Some(Pattern::HiddenPair(Pair {
                digits,
                cells,
                unit,
            }))
        })
    })
}

/// These cells for each chosen digit, and none for the others.
pub fn for_digits(cells: Cells, is_chosen: impl Fn(DigitIndex) -> bool) -> CellsByDigit {
    std::array::from_fn(|digit| if is_chosen(digit) { cells } else { 0 })
}

/// The candidates that are in both, if there are any.
pub fn common(some: &CellsByDigit, others: &CellsByDigit) -> Option<CellsByDigit> {
    let both: CellsByDigit = std::array::from_fn(|digit| some[digit] & others[digit]);
    (both != [0; MAX_SIDE]).then_some(both)
}
