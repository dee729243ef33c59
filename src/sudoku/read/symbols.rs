//! What the characters of a line stand for, and how much of it could be cells.

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The number of cells that makes a run long: the smallest puzzle, less a cell.
pub const LONG: usize = 15;

pub fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '*' | 'x' | 'X' => Some(0),
        _ => None,
    }
}

pub fn is_cell(symbol: char) -> bool {
    cell(symbol).is_some()
}

pub fn is_bar(symbol: char) -> bool {
    symbol == '|' || ('\u{2500}'..='\u{257f}').contains(&symbol)
}

pub fn is_spacing(symbol: char) -> bool {
    symbol.is_whitespace() || is_bar(symbol)
}

pub fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

pub fn has_clue(text: &str) -> bool {
    text.contains(|symbol| matches!(symbol, '1'..='9'))
}

/// Whether the word is a seed, an id or figures: too short for a 6x6, and with digits too big for a
/// 4x4.
pub fn is_long_number(word: &str) -> bool {
    (LONG..2 * LONG).contains(&word.len())
        && word.chars().all(is_cell)
        && !word.contains("..")
        && word.matches(['5', '6', '7', '8', '9']).count() > 1
}

/// How many different characters of this kind the text has, other than cells.
pub fn foreign_kinds(text: &str, counts: impl Fn(char) -> bool) -> usize {
    let mut kinds: Vec<char> = text
        .chars()
        .filter(|&symbol| !is_cell(symbol) && counts(symbol))
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds.len()
}

/// The most that could be cells side by side, if the rest of the line were a label or a remark:
/// a run of cells, a spreadsheet's fields, or groups of one length such as `4.. .7. .3.`.
pub fn possible_cells(text: &str) -> usize {
    // If the line has only one word, such as `NaN`, that may be how it writes a cell.
    let mut words = text
        .split(|symbol: char| !symbol.is_alphabetic() || is_cell(symbol))
        .filter(|word| !word.is_empty());
    let only_word = words
        .next()
        .filter(|&first| words.all(|word| word == first));
    let as_a_cell = only_word.map_or(0, |word| side_by_side(&text.replace(word, "o")));
    side_by_side(text).max(as_a_cell)
}

fn side_by_side(text: &str) -> usize {
    let runs = text.split(|symbol| !is_cell(symbol));
    let runs = runs
        .filter(|run| has_clue(run) && !is_long_number(run))
        .map(str::len);
    let fields: Vec<&str> = text.split(DELIMITERS).map(unquoted).collect();
    let has_a_clue_field = fields
        .iter()
        .any(|field| field.len() == 1 && has_clue(field));
    let words = text.split(|symbol| is_spacing(symbol) || ",;:=\"'()[]{}<>/".contains(symbol));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let groups = words.chunk_by(|a, b| {
        a.len() == b.len() && a.len() <= 9 && is_like_cells(a) && is_like_cells(b)
    });
    let groups = groups
        .filter(|group| is_like_cells(group[0]))
        .map(|group| group.concat());
    // Long rows of stars or dots are ornaments.
    let groups =
        groups.filter(|group| group.len() < LONG || (has_clue(group) && !is_long_number(group)));
    let widest = runs
        .chain(groups.map(|group| group.chars().count()))
        .max()
        .unwrap_or(0);
    if has_a_clue_field {
        widest.max(fields.len())
    } else {
        widest
    }
}

/// Whether the word looks like cells, perhaps with another sign for the blanks, and if it is long,
/// with a typo or two.
fn is_like_cells(word: &str) -> bool {
    let number = word
        .strip_prefix(char::is_alphabetic)
        .map(|rest| rest.trim_start_matches('_'));
    let is_label = number.is_some_and(|number| number.len() <= 2 && number.parse::<u8>().is_ok());
    let most_kinds = if word.len() < LONG { 1 } else { 3 };
    !is_label && foreign_kinds(word, |_| true) <= most_kinds
}
