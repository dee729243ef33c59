//! A student's own zip.

use predicates::str::contains;

use super::platforms::{MAIN, RIGHT, WRONG, lab, results};
use super::*;

/// A zip of one right program, with these bytes at this place in its entry of the zip's index.
fn patched(place: usize, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zipped(&[("main.py", RIGHT)]);
    let start = zip.find(b"PK\x01\x02").unwrap() + place;
    zip[start..start + bytes.len()].copy_from_slice(bytes);
    zip
}

#[test]
fn it_is_unpacked_where_it_lies_unless_the_exercise_gives_it() {
    let desk = lab();
    desk.put("lab/starter.zip", zipped(&[("main.py", WRONG)]));
    desk.put("class/beside/src/main.py", MAIN);
    desk.put(
        "class/beside/src/more.ZIP",
        zipped(&[("calc.py", RIGHT), ("main.py", MAIN)]),
    );
    desk.put("class/given/main.py", RIGHT);
    desk.put("class/given/starter.zip", zipped(&[("main.py", WRONG)]));
    desk.put(
        "class/mac.zip",
        zipped(&[
            ("Tyo\u{308}/ma\u{308}a\u{308}.py", RIGHT),
            ("__MACOSX/._x.py", b""),
        ]),
    );
    desk.put(
        "class/twice.zip",
        zipped(&[("inner.zip", &zipped(&[("src/main.py", RIGHT)]))]),
    );
    let expected = [
        "beside: pass. File: src/main.py.",
        "given: pass. File: main.py.",
        "mac.zip: pass. File: mää.py.",
        "twice.zip: pass. File: src/main.py.",
    ];
    assert_eq!(results(&desk, "class"), expected);
    assert_eq!(
        fs::read_dir(desk.path("class/beside/src")).unwrap().count(),
        2
    );
    assert_eq!(
        results(&desk, "class/mac.zip --single"),
        ["class/mac.zip: pass. File: mää.py."]
    );
}

#[test]
fn one_that_cannot_be_unpacked_costs_no_mark_and_hinders_no_classmate() {
    let desk = lab();
    desk.put("class/clash/main.py", WRONG);
    desk.put("class/right.py", RIGHT);
    let outside = format!("../../../../../..{}", desk.path("escaped").display());
    let troubles = [
        (
            "clash/old.zip",
            zipped(&[("main.py", RIGHT)]),
            "would overwrite a different file",
        ),
        (
            "cut.zip",
            zipped(&[("main.py", RIGHT)])[..40].to_vec(),
            "damaged",
        ),
        ("locked.zip", patched(8, &[1]), "encrypted"),
        ("out.zip", zipped(&[(&outside, RIGHT)]), "leads out"),
        ("packed.tar.gz", Vec::new(), "no zip"),
        ("understated.zip", patched(24, &[1]), "cannot be unpacked"),
        (
            "vast.zip",
            patched(24, &[0, 0, 0, 0x7f]),
            "the limit is 1 GiB",
        ),
        ("wrong-sum.zip", patched(16, &[0, 0]), "checksum"),
    ];
    for (name, bytes, _) in &troubles {
        desk.put(&format!("class/{name}"), bytes);
    }
    let mut lines = results(&desk, "class");
    assert_eq!(lines.remove(5), "right.py: pass. ");
    assert_eq!(lines.len(), troubles.len());
    for (line, (_, _, cause)) in lines.iter().zip(troubles) {
        assert!(
            line.contains(": not-graded.") && line.contains(cause),
            "{line}"
        );
    }
    assert!(!desk.path("escaped").exists());
    grade_with_python(&desk, "lab class/cut.zip", &[])
        .code(2)
        .stderr(contains("class/cut.zip: it is damaged"));
}

#[test]
fn no_entry_becomes_a_link_and_no_replay_names_a_temporary_folder() {
    let desk = lab();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    zip.add_symlink(
        "aino/main.py",
        desk.path("lab/main.py").to_str().unwrap(),
        options,
    )
    .unwrap();
    zip.start_file("eero/main.py", options).unwrap();
    zip.write_all(WRONG).unwrap();
    desk.put("download.zip", zip.finish().unwrap().into_inner());
    assert_eq!(
        results(&desk, "download.zip")[0],
        "aino: not-graded. Not graded: Links in a zip are left out, such as main.py."
    );
    let told = stdout(&grade_with_python(
        &desk,
        "lab download.zip --format json",
        &[],
    ));
    assert!(
        told.contains("true | python3 ./main.py") && !told.contains("exercises-"),
        "{told}"
    );
}
