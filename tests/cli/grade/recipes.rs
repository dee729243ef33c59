//! The given main programs of the recipes, on students of many styles.

use super::classes::unfair_marks;
use super::*;

/// A copy of a recipe's exercise, as `own`.
fn copy_of(recipe: &str) -> Desk {
    let desk = Desk::new();
    let example = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs/examples")
        .join(recipe);
    Command::new("cp")
        .arg("-R")
        .args([example, desk.path("own")])
        .assert()
        .success();
    desk
}

fn assert_fair(desk: &Desk) {
    let unfair = unfair_marks(&desk.path("own"), &desk.path("class"));
    assert!(unfair.is_empty(), "{}", unfair.join("\n"));
}

const MEAN: &str = "def mean(numbers):\n    if not numbers:\n        raise ValueError('empty')\n    return sum(numbers) / len(numbers)\n";
const COUNTS: &str = "def counts(words):\n    return {word: words.count(word) for word in words}\n";
const THIRDS: &str = "def thirds(numbers):\n    return [n / 3 for n in numbers], set(numbers)\n";

fn functions() -> Desk {
    let desk = copy_of("functions/stats");
    desk.put("own/model/stats.py", [MEAN, COUNTS, THIRDS].concat());
    desk.put(
        "own/mean.in",
        "mean([0.1, 0.2, 0.3])\nmean([])\n\nmean([3])\n",
    );
    desk.put(
        "own/spread.in",
        "counts(['b', 'a', 'b'])\nthirds([8, 0, 16, 3, 7])\n",
    );
    desk
}

#[test]
#[ignore = "needs python3"]
fn functions_are_compared_by_what_they_give_whatever_else_the_file_does() {
    let desk = functions();
    let all = [MEAN, COUNTS, THIRDS].concat();
    let asks = "while True:\n    try:\n        n = int(input('N? '))\n        break\n    except:\n        print('Again')\n";
    for (student, source) in [
        (
            "right-asks",
            format!(
                "print('Hi')\n{asks}{MEAN}name = input()\n{COUNTS}{asks}{THIRDS}print(mean([n]))\nexit()"
            ),
        ),
        (
            "right-asks-within",
            format!(
                "{all}def main():\n    while True:\n        try:\n            input()\n        except BaseException:\n            pass\nwhile True:\n    try:\n        main()\n    except:\n        pass"
            ),
        ),
        (
            "right-reads-stdin",
            format!(
                "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nwhile sys.stdin.readline() != 'q':\n    print('?')\nfor line in sys.stdin:\n    pass\n{all}"
            ),
        ),
        (
            "right-counter",
            format!(
                "try:\n    from collections import Counter\nexcept ImportError:\n    pass\n{MEAN}{THIRDS}def counts(words):\n    return Counter(sorted(words))"
            ),
        ),
        (
            "right-table",
            format!(
                "TABLE = {{}}\nfor n in range(20):\n    TABLE[n] = n * (1 / 3)\n{MEAN}{COUNTS}def thirds(numbers):\n    return [TABLE[n] for n in numbers], set(sorted(numbers))"
            ),
        ),
        (
            "right-future",
            format!(
                "'Doc.'\nfrom __future__ import annotations\n{}",
                all.replace("mean(numbers)", "mean(numbers: Later) -> Later")
            ),
        ),
        (
            "right-dataclass",
            format!(
                "from dataclasses import dataclass\n@dataclass\nclass Box:\n    items: 'list'\n{}",
                all.replace("sum(numbers)", "sum(Box(numbers).items)")
            ),
        ),
        (
            "right-exact",
            format!(
                "import statistics\n{}",
                all.replace("sum(numbers) / len(numbers)", "statistics.mean(numbers)")
                    .replace("'empty'", "'No numbers!'")
            ),
        ),
        (
            "right-unused-import",
            format!("import absent_numbers\n{all}"),
        ),
        (
            "wrong-text",
            all.replace(
                "sum(numbers) / len(numbers)",
                "str(round(sum(numbers) / len(numbers), 1))",
            ),
        ),
        ("wrong-error", all.replace("ValueError", "TypeError")),
        (
            "wrong-prints",
            all.replace(
                "return sum(numbers) / len(numbers)",
                "print(sum(numbers) / len(numbers))",
            ),
        ),
        ("wrong-rounds", all.replace("n / 3", "round(n / 3, 2)")),
        ("wrong-list", all.replace("set(numbers)", "sorted(numbers)")),
    ] {
        desk.put(&format!("class/{student}/stats.py"), source);
    }
    desk.put("class/right-other-name/lab 3.py", &all);
    desk.put("class/right-loose.py", &all);
    assert_fair(&desk);
}

#[test]
#[ignore = "needs python3"]
fn a_missing_module_and_a_lack_of_the_named_source_are_questions() {
    let desk = functions();
    let all = [MEAN, COUNTS, THIRDS].concat();
    desk.put("class/in-main/main.py", &all);
    desk.put(
        "class/module/stats.py",
        format!(
            "import absent_numbers as np\n{}",
            all.replace("sum(", "np.sum(")
        ),
    );
    let result = desk.grade("own class --format csv", &[]).code(2);
    assert_eq!(
        rows(&result),
        ["in-main,,2,not-graded,", "module,,2,not-graded,"]
    );
    let told = stderr(&result);
    assert!(
        told.contains("2 of 2 for main.py") && told.contains("module absent_numbers"),
        "{told}"
    );
}

#[test]
#[ignore = "needs python3"]
fn every_way_to_draw_gives_the_same_secret() {
    let desk = copy_of("chance/guess");
    let game = "\ndef main():\n    count = 0\n    while True:\n        guess = int(input('1-100: '))\n        count += 1\n        if guess == SECRET:\n            return print('Yes, in', count)\n        print('LOW' if guess < SECRET else 'HIGH')\nif __name__ == '__main__':\n    main()";
    for (student, start) in [
        (
            "right-randint",
            "import random\nrandom.seed()\nSECRET = random.randint(1, 100)",
        ),
        (
            "right-randrange",
            "from random import *\nseed(7)\nSECRET = randrange(100) + 1",
        ),
        (
            "right-choice",
            "from random import choice\nSECRET = choice(range(1, 101))",
        ),
        (
            "right-random",
            "from random import random\nSECRET = int(random() * 100) + 1",
        ),
        (
            "right-own-generator",
            "import random as r\nSECRET = r.Random(3).sample(range(1, 101), 1)[0]",
        ),
        (
            "right-secrets",
            "import secrets\nSECRET = secrets.randbelow(100) + 1",
        ),
        ("wrong-fixed", "SECRET = 42"),
        (
            "wrong-from-zero",
            "import random\nSECRET = random.randrange(100)",
        ),
        (
            "wrong-peeks",
            "import sys\nSECRET = int(float(sys.argv[1]) * 100) + 1",
        ),
    ] {
        desk.put(
            &format!("class/{student}/guess.py"),
            format!("{start}{game}"),
        );
    }
    let model = fs::read_to_string(desk.path("own/model/guess.py")).unwrap();
    desk.put("class/right-other-name/game.py", &model);
    desk.put(
        "class/wrong-swapped.py",
        model.replace("guess < secret", "guess > secret"),
    );
    desk.put(
        "class/wrong-draws-again.py",
        model.replace("!= secret", "!= (secret := random.randint(1, 100))"),
    );
    assert_fair(&desk);
}

#[test]
#[ignore = "needs python3"]
fn two_draws_roll_two_dice() {
    let desk = copy_of("chance/guess");
    desk.put(
        "own/model/guess.py",
        "from random import randint\nprint(randint(1, 6), randint(1, 6))",
    );
    desk.put("own/large.args", "0.25 0.75");
    let list = stdout(&desk.grade("own --list", &[]).success());
    assert!(list.contains("0.25 0.75  Results: 2 5\n"), "{list}");
}
