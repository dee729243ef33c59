//! Right programs that use their tools to the full still pass when they are confined.

use predicates::str::contains;

use super::confined::sevens;
use super::*;

fn assert_passes(
    desk: &Desk,
    name: &str,
    program: &str,
    more: &[&str],
    variables: &[(&str, String)],
) {
    desk.put(name, program);
    for option in ["", "--terminal"] {
        let mut grader = desk.grader(&format!("own {name} --timeout 100 {option}"), more);
        grader.envs(variables.to_vec()).assert().success();
    }
}

fn prepare(desk: &Desk, commands: &str) {
    Command::from_std(shell(commands))
        .current_dir(&desk.0)
        .assert()
        .success();
}

#[test]
fn the_standard_streams_can_be_opened_by_name() {
    let desk = sevens();
    desk.put("own/a.in", "7\n");
    assert_passes(
        &desk,
        "p",
        "read n </dev/stdin; echo $n >/dev/stdout",
        &SH,
        &[],
    );
}

#[test]
#[ignore = "needs python3 and Landlock"]
fn python_has_processes_temporary_files_and_its_packages() {
    let desk = sevens();
    let program = "
import multiprocessing, tempfile
if __name__ == '__main__':
    with multiprocessing.Pool(2) as pool, tempfile.TemporaryFile() as file:
        print(sum(pool.map(abs, [-3, 4])) + multiprocessing.Value('i', 0).value)";
    assert_passes(&desk, "p.py", program, &["--shared-memory"], &[]);
    desk.grade("own p.py", &[])
        .code(2)
        .stderr(contains("--shared-memory"));

    let install = "-c \"import os, site, sys; folder = eval(sys.argv[1]); os.makedirs(folder, exist_ok=True); open(folder + '/seven.py', 'w').write('print(7)')\"";
    for option in ["--symlinks", "--copies"] {
        prepare(
            &desk,
            &format!(
                "python3 -m venv --clear --without-pip {option} env && env/bin/python3 {install} 'site.getsitepackages()[0]'"
            ),
        );
        let path = format!("{}:/usr/bin:/bin", desk.path("env/bin").display());
        assert_passes(&desk, "q.py", "import seven", &[], &[("PATH", path)]);
    }
    let home = desk.path("home").display().to_string();
    prepare(
        &desk,
        &format!("HOME='{home}' python3 {install} 'site.getusersitepackages()'"),
    );
    assert_passes(&desk, "q.py", "import seven", &[], &[("HOME", home)]);
}

#[test]
#[ignore = "needs javac, java and Landlock"]
fn java_has_temporary_files_and_may_make_garbage_but_not_keep_it() {
    let desk = sevens();
    let program = r#"public class Main { public static void main(String[] words) throws Exception {
        java.nio.file.Files.createTempFile("a", "b");
        byte[][] kept = new byte[600][];
        for (int i = 0; i < 6000; i++) kept[i % kept.length] = new byte[1000000];
        System.out.println(7); } }"#;
    assert_passes(&desk, "Main.java", program, &[], &[]);
    desk.put("Main.java", program.replace("[600]", "[6000]"));
    desk.grade("own Main.java --timeout 100", &[])
        .stdout(contains("a.in: crash"))
        .stdout(contains("the limit of 2 GiB of memory"));
}

#[test]
#[ignore = "needs cc and Landlock"]
fn c_runs_under_a_sanitizer_and_cannot_include_the_model() {
    let desk = sevens();
    let program = "#include <stdio.h>\nint main(void) { puts(\"7\"); }";
    assert_passes(
        &desk,
        "p.c",
        program,
        &["--build-flags", "-fsanitize=address"],
        &[],
    );
    desk.put("own/model.c", program);
    desk.put("p.c", format!("#include {:?}", desk.path("own/model.c")));
    desk.grade("own p.c", &[])
        .code(2)
        .stderr(contains("model.c: Permission denied"));
}

#[test]
#[ignore = "needs node"]
fn node_reads_the_packages_above_it() {
    let desk = sevens();
    desk.put(
        "node_modules/seven/index.js",
        "module.exports = require('three') + 4;",
    );
    desk.put("node_modules/three/index.js", "module.exports = 3;");
    assert_passes(
        &desk,
        "class/p.js",
        "console.log(require('seven'));",
        &[],
        &[],
    );
}

#[test]
#[ignore = "needs the crates that this project has fetched"]
fn cargo_builds_with_a_fetched_crate() {
    let desk = sevens();
    let manifest = "[package]\nname = \"p\"\nedition = \"2021\"\n[dependencies]\nstrsim = \"0.11\"";
    desk.put("p/Cargo.toml", manifest);
    desk.put(
        "p/src/main.rs",
        r#"fn main() { println!("{}", strsim::levenshtein("", "seventh")) }"#,
    );
    let commands = [
        "--build",
        "cargo build --offline",
        "--run",
        "target/debug/p",
    ];
    desk.grade("own p --single --timeout 100", &commands)
        .success();
}
