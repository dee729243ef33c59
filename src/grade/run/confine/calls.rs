//! The system calls that seccomp answers in the kernel's place, since Landlock does not guard them.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use rustix::process::{getpgrp, getpid};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The calls that `libc` has no names for. Their numbers are the same on every processor.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
/// The bit that makes another number for the same call on x86-64.
const X32: i64 = 0x4000_0000;

/// System calls, each with the rules that pick out its uses. A call with no rule is always picked.
pub type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// The ways out that Landlock does not close, or closes only on new kernels.
pub fn ways_out(guards_unix_sockets: bool) -> Result<Calls> {
    let (grader, group) = (getpid().as_raw_pid(), getpgrp().as_raw_pid());
    let mut calls = signals_to(&[grader, -group, -1])?;
    // Where Landlock cannot keep a Unix socket from the teacher's desktop or Docker, none is made.
    let mut sockets = Vec::new();
    if guards_unix_sockets {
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
pub fn harmful_permissions() -> Result<Calls> {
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

pub fn signals_to(ids: &[i32]) -> Result<Calls> {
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
pub fn answer(mut calls: Calls, error: i32) -> Result<()> {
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
