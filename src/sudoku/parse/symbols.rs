//! What the characters of a puzzle file stand for.

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '*' | 'x' | 'X' => Some(0),
        _ => None,
    }
}

pub fn first_column(line: &str) -> &str {
    line.split(DELIMITERS).next().unwrap_or_default()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between =
        |symbol: char| is_spacing(symbol) || matches!(symbol, ',' | ';' | ':' | '"' | '\'');
    text.split(is_between).filter(|word| !word.is_empty())
}

pub fn is_spacing(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '|' || is_box_drawing(symbol)
}

fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}
