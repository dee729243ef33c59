//! Linux's means to confine a thread: Landlock for files and signals, and seccomp for the rest.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, make_bitflags, path_beneath_rules,
};
use rustix::process::{
    DumpableBehavior, Resource, Rlimit, getpgrp, getpid, getrlimit, set_dumpable_behavior,
    setrlimit,
};
use rustix::thread::{CapabilitySet, CapabilitySets, gettid, set_capabilities};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::grade::run::limits::FILE_BYTES;

/// Landlock before this version lets a program empty any file of the teacher's.
const OLDEST: ABI = ABI::V3;
/// The version whose rights are asked for. An older kernel enforces those that it knows.
const NEWEST: ABI = ABI::V9;
const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
/// The calls that `libc` has no names for. Their numbers are the same on every processor.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
/// The bit that makes another number for the same call on x86-64.
const X32: i64 = 0x4000_0000;

/// System calls, each with the rules that pick out its uses. A call with no rule is always picked.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// Checks the kernel, and puts on the grader itself what all programs inherit and it can do without.
pub fn prepare() -> Result<()> {
    demand(AccessFs::from_all(OLDEST)).ok().context(
        "this kernel has no Landlock of Linux 6.2 or later, or a container keeps it from being used",
    )?;
    // A program shares its confinement with the thread that started it, and so could trace that.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    lower(Resource::Fsize, FILE_BYTES)?;
    lower(Resource::Core, 0)?;
    answer(refused_calls()?, libc::EACCES)?;
    answer(harmful_permissions()?, 0)
}

pub fn restrict_this_thread(
    readable: &[&PathBuf],
    own_folder: &Path,
    terminal: Option<&Path>,
    shares_memory: bool,
) -> Result<()> {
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
    // Landlock lets a program signal this thread, and through it the grader, until the thread ends.
    answer(signals_to(&[gettid().as_raw_pid()])?, libc::EPERM)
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

/// The ways out that Landlock does not close, or closes only on new kernels.
fn refused_calls() -> Result<Calls> {
    let (grader, group) = (getpid().as_raw_pid(), getpgrp().as_raw_pid());
    let mut calls = signals_to(&[grader, -group, -1])?;
    // Where Landlock cannot keep a Unix socket from the teacher's desktop or Docker, none is made.
    let mut sockets = Vec::new();
    if demand(AccessFs::ResolveUnix.into()).is_ok() {
        sockets.push(rule(0, Ne, libc::AF_UNIX)?);
    }
    calls.insert(libc::SYS_socket, sockets);
    // These two would set another process's limits, and hide a process in the grader's own group.
    calls.insert(libc::SYS_prlimit64, vec![rule(0, Ne, 0)?]);
    calls.insert(libc::SYS_setpgid, vec![rule(1, Eq, group)?]);
    // The first can make sockets too, and the others reach the teacher's keyring.
    for call in [
        libc::SYS_io_uring_setup,
        libc::SYS_keyctl,
        libc::SYS_add_key,
    ] {
        calls.insert(call, Vec::new());
    }
    Ok(calls)
}

/// Landlock does not guard a file's permissions, and a build must be able to make a file executable.
/// So a change that would take a right from the owner, or set the setuid bit, is accepted but
/// not made.
fn harmful_permissions() -> Result<Calls> {
    let mut calls = Calls::new();
    let places_of_the_mode = [
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, 1),
        (libc::SYS_fchmod, 1),
        (libc::SYS_fchmodat, 2),
        (FCHMODAT2, 2),
    ];
    for (call, place) in places_of_the_mode {
        for right in [0o400, 0o200, 0o100] {
            let lacks_it = rule(place, MaskedEq(right), 0)?;
            calls.entry(call).or_default().push(lacks_it);
        }
        let sets_the_user = rule(place, MaskedEq(0o4000), 0o4000)?;
        calls.entry(call).or_default().push(sets_the_user);
    }
    // An access list is set as an attribute.
    for call in [
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        SETXATTRAT,
    ] {
        calls.insert(call, Vec::new());
    }
    Ok(calls)
}

fn signals_to(ids: &[i32]) -> Result<Calls> {
    let mut calls = Calls::new();
    for (call, place) in [
        (libc::SYS_kill, 0),
        (libc::SYS_tkill, 0),
        (libc::SYS_rt_sigqueueinfo, 0),
        (libc::SYS_tgkill, 1),
        (libc::SYS_rt_tgsigqueueinfo, 1),
    ] {
        for &id in ids {
            calls.entry(call).or_default().push(rule(place, Eq, id)?);
        }
    }
    Ok(calls)
}

/// Picks the calls whose argument in this place compares so with the value.
fn rule(place: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    let value = u64::from(value.cast_unsigned());
    let condition = SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Has the kernel answer these calls with this error number instead of making them. 0 is success.
fn answer(mut calls: Calls, error: i32) -> Result<()> {
    if cfg!(target_arch = "x86_64") {
        for (call, rules) in calls.clone() {
            calls.insert(call | X32, rules);
        }
    }
    let picked = SeccompAction::Errno(error.cast_unsigned());
    let processor = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, picked, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
