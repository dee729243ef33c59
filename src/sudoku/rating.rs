//! Sudoku37's words for a finished game, which the replayable game uses too.

pub fn rating(mistakes: u64) -> &'static str {
    match mistakes {
        0..=1 => "Excellent!",
        2..=4 => "Good!",
        5.. => "Poor!",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_change_at_two_and_five() {
        let expected = ["Excellent!", "Excellent!", "Good!", "Good!", "Poor!"];
        assert_eq!([0, 1, 2, 4, 5].map(rating), expected);
    }
}
