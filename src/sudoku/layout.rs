//! Rows, columns and regions as bit sets of cells.

use std::sync::LazyLock;

use super::grid::{Cell, Size};

/// A set of cells, in which bit `n` stands for cell `n`.
pub type Cells = u128;
/// An index into `Layout::units`.
pub type Unit = usize;

pub struct Layout {
    pub size: Size,
    /// The rows, then the columns, then the regions.
    pub units: Vec<Cells>,
    /// For each cell, its three units as a bit set.
    pub units_of: Vec<u32>,
    /// For each cell, all the cells of its three units.
    pub seen_from: Vec<Cells>,
}

impl Layout {
    pub fn of(size: Size) -> &'static Self {
        static ALL: LazyLock<[Layout; 3]> = LazyLock::new(|| Size::ALL.map(Layout::new));
        let layout = ALL.iter().find(|layout| layout.size == size);
        layout.expect("every size has a layout")
    }

    fn new(size: Size) -> Self {
        let side = size.side();
        let mut units: Vec<Cells> = vec![0; 3 * side];
        let mut units_of: Vec<u32> = vec![0; size.cell_count()];
        for (cell, own_units) in units_of.iter_mut().enumerate() {
            for (kind, index) in size.units_of(cell).into_iter().enumerate() {
                units[kind * side + index] |= only(cell);
                *own_units |= 1 << (kind * side + index);
            }
        }
        let mut seen_from = Vec::new();
        for &own_units in &units_of {
            seen_from.push(members(own_units.into()).fold(0, |seen, unit| seen | units[unit]));
        }
        Self {
            size,
            units,
            units_of,
            seen_from,
        }
    }

    /// The unit's name, such as `row 2`, `column 5` or `the top-left region`.
    pub fn unit_name(&self, unit: Unit) -> String {
        let (kind, index) = (unit / self.size.side(), unit % self.size.side());
        let stacks = self.size.side() / self.size.region_width();
        let bands = self.size.side() / self.size.region_height();
        match kind {
            0 => format!("row {}", index + 1),
            1 => format!("column {}", index + 1),
            _ => format!(
                "the {}-{} region",
                place_name(index / stacks, bands, ["top", "middle", "bottom"]),
                place_name(index % stacks, stacks, ["left", "centre", "right"])
            ),
        }
    }
}

fn place_name(place: usize, count: usize, [first, between, last]: [&str; 3]) -> &str {
    if place == 0 {
        first
    } else if place + 1 == count {
        last
    } else {
        between
    }
}

pub fn only(cell: Cell) -> Cells {
    1 << cell
}

pub fn first(set: Cells) -> Option<Cell> {
    (set != 0).then(|| set.trailing_zeros() as Cell)
}

pub fn without_first(set: Cells) -> Cells {
    set & set.wrapping_sub(1)
}

pub fn is_pair(set: Cells) -> bool {
    let rest = without_first(set);
    rest != 0 && without_first(rest) == 0
}

/// The numbers of a set's bits, rising.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = first(set)?;
        set = without_first(set);
        Some(member)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_named_by_where_they_lie() {
        for (size, cell, expected) in [
            (
                Size::Four,
                9,
                ["row 3", "column 2", "the bottom-left region"],
            ),
            (
                Size::Six,
                15,
                ["row 3", "column 4", "the middle-right region"],
            ),
            (
                Size::Nine,
                13,
                ["row 2", "column 5", "the top-centre region"],
            ),
        ] {
            let layout = Layout::of(size);
            let units = members(layout.units_of[cell].into());
            assert!(units.map(|unit| layout.unit_name(unit)).eq(expected));
        }
    }
}
