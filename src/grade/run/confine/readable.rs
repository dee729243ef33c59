//! What a program may read besides its own folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::grade::run::environment::{CARGO_HOME, PYTHONUSERBASE, RUSTUP_HOME};

const SYSTEM_FOLDERS: &str = "/etc /proc /sys /nix/store /gnu/store /snap";
/// The system's own commands, whether they are on `PATH` or not.
const SYSTEM_COMMANDS: [&str; 3] = ["/bin", "/usr/bin", "/usr/local/bin"];
/// The parts of an installation that run. Beside them may lie passwords, or the teacher's own work.
const PARTS: &str = "bin sbin lib lib32 lib64 libexec include share conf jre jmods release \
    pyvenv.cfg shims version versions plugins pyenv.d installs Cellar \
    x86_64-conda-linux-gnu aarch64-conda-linux-gnu";
const CARGO_PARTS: &str = "bin registry git config config.toml";

/// What the teacher's command line opens and closes.
pub struct Access {
    /// The paths of `--allow`, and the files that the teacher's commands name.
    pub named: Vec<PathBuf>,
    /// The exercise, the class and the results.
    pub closed: Vec<PathBuf>,
}

impl Access {
    pub fn readable(&self) -> Vec<PathBuf> {
        let home = env::home_dir().unwrap_or_default();
        let mut private = self.closed.clone();
        private.extend(real_paths(&[home.clone(), home.join(".local/share")]));
        let mut all = without(&self.system_and_tools(&home), &private);
        all.extend(without(&self.named, &self.closed));
        // Each path costs time at every launch, so those within another are dropped.
        all.sort();
        all.dedup_by(|inner, outer| inner.starts_with(outer));
        all
    }

    fn system_and_tools(&self, home: &Path) -> Vec<PathBuf> {
        let mut command_folders = Vec::from(SYSTEM_COMMANDS.map(PathBuf::from));
        command_folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        // The folder that the teacher works in is no installation, even if it is on `PATH`.
        let here = Path::new(".").canonicalize().ok();
        command_folders
            .retain(|folder| folder.ends_with("bin") || folder.canonicalize().ok() != here);

        let mut open = parts_of(Path::new("/"), SYSTEM_FOLDERS);
        let mut commands = self.named.clone();
        for folder in real_paths(&command_folders) {
            commands.extend(links_in(&folder));
            open.push(folder);
        }
        let targets = real_paths(&commands);
        for command in self.named.iter().chain(&targets) {
            command_folders.extend(command.parent().map(Path::to_owned));
        }
        open.extend(targets.into_iter().filter(|target| target.is_file()));

        command_folders.extend(PYTHONUSERBASE.place().map(|base| base.join("bin")));
        for folder in BTreeSet::from_iter(command_folders) {
            open.extend(installation_around(&folder, home));
        }
        open.extend(RUSTUP_HOME.place());
        if let Some(cargo) = CARGO_HOME.place() {
            open.extend(parts_of(&cargo, CARGO_PARTS));
        }
        open
    }
}

/// The parts of the installation that has its commands in this folder, if it is such a folder.
fn installation_around(commands: &Path, home: &Path) -> Vec<PathBuf> {
    let top = commands.parent().unwrap_or(home);
    if top == home || !(commands.ends_with("bin") || commands.ends_with("shims")) {
        return Vec::new();
    }
    let mut parts = parts_of(top, PARTS);
    // A virtual environment takes its standard library from the Python that made it.
    let settings = fs::read_to_string(top.join("pyvenv.cfg")).unwrap_or_default();
    for line in settings.lines() {
        if let Some(python) = line.strip_prefix("home = ") {
            parts.extend(parts_of(&Path::new(python).join(".."), PARTS));
        }
    }
    parts
}

fn parts_of(top: &Path, names: &str) -> Vec<PathBuf> {
    names.split(' ').map(|name| top.join(name)).collect()
}

/// The links in a folder of commands, which may lead to an installation elsewhere.
fn links_in(folder: &Path) -> Vec<PathBuf> {
    let mut links = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
            links.push(entry.path());
        }
    }
    links
}

/// The paths that exist, each once and without links.
fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let real = paths.iter().filter_map(|path| path.canonicalize().ok());
    Vec::from_iter(BTreeSet::from_iter(real))
}

/// The open paths without the closed ones, which must be real paths. Landlock can only allow, so a
/// folder that holds a closed one is replaced by its other entries.
pub fn without(open: &[PathBuf], closed: &[PathBuf]) -> Vec<PathBuf> {
    let (mut waiting, mut kept) = (real_paths(open), Vec::new());
    while let Some(path) = waiting.pop() {
        if !closed.iter().any(|inner| inner.starts_with(&path)) {
            kept.push(path);
        } else if !closed.contains(&path) {
            for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                    waiting.push(entry.path());
                }
            }
        }
    }
    kept
}
