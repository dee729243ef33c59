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
    /// Bit `n` stands for the digit with index `n`.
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
    /// The candidates whose absence makes the pattern, and the candidates that it then rules out.
    pub fn premise_and_conclusion(&self, layout: &Layout) -> [CellsByDigit; 2] {
        match *self {
            Self::Locked { digit, unit, other } => {
                let (unit, other) = (layout.units[unit], layout.units[other]);
                [unit & !other, other & !unit].map(|cells| for_digits(cells, |any| any == digit))
            }
            Self::Naked(subset) => [
                subset.other_digits_in_own_cells(),
                subset.own_digits_in_other_cells(layout),
            ],
            Self::Hidden(subset) => [
                subset.own_digits_in_other_cells(layout),
                subset.other_digits_in_own_cells(),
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
    let patterns = locked(candidates)
        .chain(naked_pairs(candidates))
        .chain(hidden_pairs(candidates));
    first_useful(patterns, candidates)
}

/// Only hints go this far. The difficulty levels do not, so that every seed keeps its puzzles.
pub fn find_triple(candidates: &Candidates) -> Option<Elimination> {
    let units = 0..candidates.layout.units.len();
    let naked = units.clone().flat_map(|unit| {
        let cells = members(candidates.layout.units[unit] & candidates.open);
        let triples = triples(
            cells
                .map(|cell| (cell, candidates.digits_in(cell).map(only).sum()))
                .collect(),
        );
        triples.map(move |(cells, digits)| {
            Pattern::Naked(Subset {
                digits,
                cells,
                unit,
            })
        })
    });
    let hidden = units.flat_map(|unit| {
        let homes = candidates.digits().map(|digit| {
            (
                digit,
                candidates.places[digit] & candidates.layout.units[unit],
            )
        });
        let triples = triples(homes.filter(|&(_, places)| places != 0).collect());
        triples.map(move |(digits, cells)| {
            Pattern::Hidden(Subset {
                digits,
                cells,
                unit,
            })
        })
    });
    first_useful(naked.chain(hidden), candidates)
}

/// Every three items that have just three options between them, and those options.
fn triples(items: Vec<(usize, u128)>) -> impl Iterator<Item = (u128, u128)> {
    let choices = (0..1u128 << items.len()).filter(|choice| choice.count_ones() == 3);
    let unions = choices.map(move |choice| {
        let chosen = members(choice).map(|index| items[index]);
        chosen.fold((0, 0), |(all, union), (item, options)| {
            (all | only(item), union | options)
        })
    });
    unions.filter(|(_, options): &(u128, u128)| options.count_ones() == 3)
}

fn first_useful(
    mut patterns: impl Iterator<Item = Pattern>,
    candidates: &Candidates,
) -> Option<Elimination> {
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
        let [a, b] = [(); 2].map(|()| own.next().expect("the cell has two candidates"));
        let twins = candidates.places[a] & candidates.places[b] & !three;
        let digits = only(a) | only(b);
        members(candidates.layout.units_of[cell].into()).filter_map(move |unit| {
            let cells = twins & candidates.layout.units[unit];
            is_pair(cells).then_some(Pattern::Naked(Subset {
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

/// These cells for each chosen digit, and none for the others.
pub fn for_digits(cells: Cells, is_chosen: impl Fn(DigitIndex) -> bool) -> CellsByDigit {
    std::array::from_fn(|digit| if is_chosen(digit) { cells } else { 0 })
}

/// The candidates that are in both, if there are any.
pub fn common(some: &CellsByDigit, others: &CellsByDigit) -> Option<CellsByDigit> {
    let both: CellsByDigit = std::array::from_fn(|digit| some[digit] & others[digit]);
    (both != [0; MAX_SIDE]).then_some(both)
}
