//! Linux's means to confine a thread: Landlock for files and signals, and seccomp for the rest.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, make_bitflags, path_beneath_rules,
};
use rustix::process::{
    DumpableBehavior, Resource, Rlimit, getrlimit, set_dumpable_behavior, setrlimit,
};
use rustix::thread::{CapabilitySet, CapabilitySets, gettid, set_capabilities};

use super::calls::{self, answer};
use crate::grade::run::limits::{FILE_BYTES, PROCESSES};
use crate::grade::run::system;

/// Landlock before this version lets a program empty any file of the teacher's.
const OLDEST: ABI = ABI::V3;
/// The version whose rights are asked for. An older kernel enforces those that it knows.
const NEWEST: ABI = ABI::V9;
/// How many threads fit in one filter.
const MOST_GUARDED_THREADS: usize = 80;
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
/// How many programs' worth of processes is left for what else the teacher starts during the grading.
const SPARE_PROGRAMS: usize = 4;

/// Whether Landlock keeps a program's signals to itself, as it does from Linux 6.12 on.
static GUARDS_SIGNALS: LazyLock<bool> = LazyLock::new(|| {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.scope(Scope::Signal).is_ok()
});

/// Checks the kernel, and puts on the grader itself what all programs inherit and it can do without.
pub fn prepare(shares_memory: bool, programs_at_once: usize) -> Result<()> {
    demand(AccessFs::from_all(OLDEST)).ok().context(
        "this kernel has no Landlock of Linux 6.2 or later, or a container keeps it from being used",
    )?;
    // A program shares its confinement with the thread that started it, and so could trace that.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    lower(Resource::Fsize, FILE_BYTES)?;
    lower(Resource::Core, 0)?;
    // The meter ends a program at its limit, and this holds one back until the meter has looked. Linux
    // counts all the user's processes against it.
    if let Some(load) = system::load() {
        lower(
            Resource::Nproc,
            (load.threads + (programs_at_once + SPARE_PROGRAMS) * PROCESSES) as u64,
        )?;
    }
    // The shell may have left files open for the grader, as `3>log` does.
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    calls::refuse_x32_calls()?;
    if !shares_memory {
        answer(calls::shared_memory(), libc::EACCES)?;
    }
    if !*GUARDS_SIGNALS {
        answer(calls::signals_about_files()?, libc::EPERM)?;
    }
    answer(calls::attributes()?, libc::EOPNOTSUPP)?;
    answer(
        calls::ways_out(demand(AccessFs::ResolveUnix.into()).is_ok())?,
        libc::EACCES,
    )?;
    answer(calls::harmful_permissions()?, 0)
}

pub fn restrict_this_thread(
    readable: &[&PathBuf],
    own_folder: &Path,
    terminal: Option<&Path>,
    shares_memory: bool,
) -> Result<()> {
    // Landlock lets a program signal this thread, and through it the grader, until the thread ends.
    let mut threads = vec![gettid().as_raw_pid()];
    if !*GUARDS_SIGNALS {
        threads.extend(system::own_threads().into_iter().take(MOST_GUARDED_THREADS));
    }
    let all = AccessFs::from_all(NEWEST);
    let mut rules = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules([own_folder], all))?
        .add_rules(path_beneath_rules(DEVICES, all))?;
    if let Some(terminal) = terminal {
        rules = rules.add_rules(path_beneath_rules([terminal, Path::new("/dev/tty")], all))?;
    }
    if shares_memory {
        let unlisted =
            make_bitflags!(AccessFs::{MakeReg | ReadFile | WriteFile | Truncate | RemoveFile});
        rules = rules.add_rules(path_beneath_rules(["/dev/shm"], unlisted))?;
    }
    rules.restrict_self()?;

    // Root's powers would reach past the confinement.
    let none = CapabilitySet::empty();
    let powers = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    set_capabilities(None, powers)?;
    answer(calls::signals_to(&threads)?, libc::EPERM)
}

/// Fails unless the kernel can enforce these rights.
fn demand(rights: BitFlags<AccessFs>) -> Result<()> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(rights)?.create()?;
    Ok(())
}

fn lower(resource: Resource, most: u64) -> Result<()> {
    let limit = Some(getrlimit(resource).current.unwrap_or(most).min(most));
    let both = Rlimit {
        current: limit,
        maximum: limit,
    };
    Ok(setrlimit(resource, both)?)
}
