//! The eliminations that a person makes when no single is left: locked candidates and pairs.

use super::candidates::{Candidates, Mark, Marks};
use super::grid::MAX_SIDE;
use super::layout::{Cells, Layout, Unit, first, is_pair, members};

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// All the digit's places in `unit` also lie in `other`.
    Locked { mark: Mark, unit: Unit, other: Unit },
    /// The two cells can hold only the two digits.
    NakedPair(Pair),
    /// The two digits can go only in the two cells.
    HiddenPair(Pair),
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub marks: [Mark; 2],
    pub cells: Cells,
    pub unit: Unit,
}

impl Pair {
    fn own_marks_in_other_cells(&self, layout: &Layout) -> Marks {
        marks_where(layout.units[self.unit] & !self.cells, |mark| {
            self.marks.contains(&mark)
        })
    }

    fn other_marks_in_own_cells(&self) -> Marks {
        marks_where(self.cells, |mark| !self.marks.contains(&mark))
    }
}

impl Pattern {
    /// The marks whose absence makes the pattern, and the marks that it then rules out.
    pub fn premise_and_conclusion(&self, layout: &Layout) -> [Marks; 2] {
        match *self {
            Self::Locked { mark, unit, other } => {
                let (unit, other) = (layout.units[unit], layout.units[other]);
                [unit & !other, other & !unit].map(|cells| marks_where(cells, |any| any == mark))
            }
            Self::NakedPair(pair) => [
                pair.other_marks_in_own_cells(),
                pair.own_marks_in_other_cells(layout),
            ],
            Self::HiddenPair(pair) => [
                pair.own_marks_in_other_cells(layout),
                pair.other_marks_in_own_cells(),
            ],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Elimination {
    pub pattern: Pattern,
    pub removed: Marks,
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
    candidates.marks().flat_map(move |mark| {
        candidates.homes(mark).filter_map(move |(unit, places)| {
            let is_locked_into = |&other: &Unit| {
                let there = candidates.places[mark] & layout.units[other];
                there != places && there & places == places
            };
            let other = members(layout.units_of[first(places)?].into()).find(is_locked_into)?;
            Some(Pattern::Locked { mark, unit, other })
        })
    })
}

fn naked_pairs(candidates: &Candidates) -> impl Iterator<Item = Pattern> {
    let [_, two, three] = candidates.at_least();
    members(two & !three).flat_map(move |cell| {
        let mut own = candidates.marks_in(cell);
        let marks = [(); 2].map(|()| own.next().expect("the cell has two candidates"));
        let twins = candidates.places[marks[0]] & candidates.places[marks[1]] & !three;
        members(candidates.layout.units_of[cell].into()).filter_map(move |unit| {
            let cells = twins & candidates.layout.units[unit];
            is_pair(cells).then_some(Pattern::NakedPair(Pair { marks, cells, unit }))
        })
    })
}

fn hidden_pairs(candidates: &Candidates) -> impl Iterator<Item = Pattern> {
    candidates.marks().flat_map(move |mark| {
        let homes = candidates.homes(mark).filter(|&(_, cells)| is_pair(cells));
        homes.filter_map(move |(unit, cells)| {
            let is_twin =
                |&other: &Mark| candidates.places[other] & candidates.layout.units[unit] == cells;
            let marks = [mark, candidates.marks().skip(mark + 1).find(is_twin)?];
            Some(Pattern::HiddenPair(Pair { marks, cells, unit }))
        })
    })
}

/// These cells for each chosen digit, and none for the others.
pub fn marks_where(cells: Cells, is_chosen: impl Fn(Mark) -> bool) -> Marks {
    std::array::from_fn(|mark| if is_chosen(mark) { cells } else { 0 })
}

/// The marks that are in both, if there are any.
pub fn common(some: &Marks, others: &Marks) -> Option<Marks> {
    let both: Marks = std::array::from_fn(|mark| some[mark] & others[mark]);
    (both != [0; MAX_SIDE]).then_some(both)
}
