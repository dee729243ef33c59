use proptest::prelude::*;

use super::*;

/// Hands out its bytes in pieces of the given sizes, over and over.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..size])
    }
}

fn read_all(source: impl Read) -> Result<Vec<String>> {
    let mut lines = Lines::new(source);
    let mut all = Vec::new();
    while lines.advance(|| Ok(()))? {
        all.push(lines.line().to_owned());
        assert_eq!(lines.number(), all.len() as u64);
    }
    Ok(all)
}

fn in_pieces(bytes: &[u8], sizes: &[usize]) -> Vec<String> {
    read_all(Pieces(bytes, sizes.iter().cycle())).unwrap()
}

fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn each_line_chooses_between_utf8_and_windows_1252() {
    for mark in ["", "\u{feff}"] {
        let bytes = [mark.as_bytes(), b"P\xE4ivi \x80\nP\xC3\xA4ivi\n"].concat();
        assert_eq!(in_pieces(&bytes, &[1]), ["Päivi €", "Päivi"]);
    }
}

#[test]
fn the_start_of_a_mark_is_text_when_the_rest_does_not_follow() {
    assert_eq!(in_pieces(b"\xFF", &[1]), ["ÿ"]);
    assert_eq!(in_pieces(b"\xEF\xBBa\n", &[1]), ["ï»a"]);
}

#[test]
fn a_whole_line_is_handed_over_without_another_read() {
    for bytes in ["5\n", "5\r", "\n"].into_iter().flat_map(encodings) {
        let mut waits = 0;
        let mut lines = Lines::new(&bytes[..]);
        let count_wait = || {
            waits += 1;
            Ok(())
        };
        assert!(lines.advance(count_wait).unwrap());
        assert_eq!((waits, lines.ended), (1, false), "{bytes:?}");
    }
}

#[test]
fn the_limit_is_exactly_64_kib_in_every_encoding() {
    for bytes in encodings(&format!("a\r\n{}\r\nb", "x".repeat(65536))) {
        assert_eq!(read_all(&bytes[..]).unwrap()[1].len(), 65536);
    }
    for bytes in encodings(&format!("a\r\n{}\r\nb", "x".repeat(65537))) {
        let error = read_all(&bytes[..]).unwrap_err();
        assert_eq!(error.to_string(), "line 2 is longer than 64 KiB");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = read_all(io::repeat(b'x')).unwrap_err();
    assert_eq!(error.to_string(), "line 1 is longer than 64 KiB");
}

proptest! {
    #![proptest_config(crate::seeded::cases(512))]

    #[test]
    fn arbitrary_bytes_read_the_same_wherever_they_are_split(
        mark in prop::sample::select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"]),
        body in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'\r'), Just(b'\n'), Just(0)], 0..200),
        sizes in prop::collection::vec(1..9usize, 1..20),
    ) {
        let bytes = [mark, &body].concat();
        let whole = read_all(&bytes[..]).unwrap();
        prop_assert!(whole.iter().all(|line| !line.contains(['\r', '\n'])));
        prop_assert_eq!(in_pieces(&bytes, &sizes), whole);
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved(
        mut lines in prop::collection::vec("[ a-z0-9,äö€🎲]{0,8}", 0..10),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        has_final_end: bool,
        sizes in prop::collection::vec(1..9usize, 1..20),
    ) {
        lines.push("last".into());
        let text = lines.join(line_end) + if has_final_end { line_end } else { "" };
        for bytes in encodings(&text) {
            prop_assert_eq!(&in_pieces(&bytes, &sizes), &lines);
        }
    }
}
