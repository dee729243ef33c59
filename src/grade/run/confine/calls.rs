//! The system calls that seccomp answers in the kernel's place, since Landlock does not guard them.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use rustix::process::{getpgrp, getpid};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// The calls that `libc` has no names for. Their numbers are the same on every processor.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;
const FILE_SETATTR: i64 = 469;
/// The requests of `ioctl` that set a file's flags, as `chattr` does.
const SETTING_FLAGS: [i32; 2] = [0x4008_6602, 0x401c_5820];
/// The requests of `fcntl` and of `ioctl` that name a process for the kernel to signal about a file.
const F_SETOWN_EX: i32 = 15;
const SETTING_THE_OWNER: [i32; 2] = [0x8901, 0x8902];
/// What `setpriority` and `ioprio_set` call all the processes of a user.
const PRIO_USER: i32 = 2;
const IOPRIO_WHO_USER: i32 = 3;
/// The first number of the x32 calls, which are a second way to make most calls on x86-64.
const FIRST_X32_CALL: u32 = 0x4000_0000;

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
    // Only a pair of streams can reach nothing but its other end. Linux takes a raw socket for a datagram.
    let is_of_type = |kind| rule(1, MaskedEq(0xf), kind);
    calls.insert(
        libc::SYS_socketpair,
        vec![is_of_type(libc::SOCK_DGRAM)?, is_of_type(libc::SOCK_RAW)?],
    );
    // A program may set its own limits, priority and cores, for which it gives 0 as the process.
    for call in [
        libc::SYS_prlimit64,
        libc::SYS_sched_setaffinity,
        libc::SYS_sched_setattr,
        libc::SYS_sched_setparam,
        libc::SYS_sched_setscheduler,
    ] {
        calls.insert(call, vec![rule(0, Ne, 0)?]);
    }
    for (call, whole_user) in [
        (libc::SYS_setpriority, PRIO_USER),
        (libc::SYS_ioprio_set, IOPRIO_WHO_USER),
    ] {
        calls.insert(call, vec![rule(0, Eq, whole_user)?, rule(1, Ne, 0)?]);
    }
    // These name the process first, and then one of its threads.
    for call in [libc::SYS_tgkill, libc::SYS_rt_tgsigqueueinfo] {
        calls.insert(call, vec![rule(0, Eq, grader)?]);
    }
    // This would hide a process in the grader's own group.
    calls.insert(libc::SYS_setpgid, vec![rule(1, Eq, group)?]);
    // The first two make sockets and send signals where no filter sees, and the others reach the teacher's keyring.
    for call in [
        libc::SYS_pidfd_send_signal,
        libc::SYS_io_uring_setup,
        libc::SYS_keyctl,
        libc::SYS_add_key,
    ] {
        calls.insert(call, Vec::new());
    }
    Ok(calls)
}

/// The memory, semaphores and queues that all of a user's processes share.
pub fn shared_memory() -> Calls {
    let calls = [
        libc::SYS_shmget,
        libc::SYS_shmat,
        libc::SYS_shmctl,
        libc::SYS_semget,
        libc::SYS_semop,
        libc::SYS_semtimedop,
        libc::SYS_semctl,
        libc::SYS_msgget,
        libc::SYS_msgsnd,
        libc::SYS_msgrcv,
        libc::SYS_msgctl,
        libc::SYS_mq_open,
        libc::SYS_mq_unlink,
    ];
    calls.into_iter().map(|call| (call, Vec::new())).collect()
}

/// The ways to have the kernel itself signal a process when a file is ready.
pub fn signals_about_files() -> Result<Calls> {
    let mut calls = Calls::new();
    for (call, requests) in [
        (libc::SYS_fcntl, [libc::F_SETOWN, F_SETOWN_EX]),
        (libc::SYS_ioctl, SETTING_THE_OWNER),
    ] {
        calls.insert(
            call,
            vec![rule(1, Eq, requests[0])?, rule(1, Eq, requests[1])?],
        );
    }
    Ok(calls)
}

/// Changes to a file's attributes, its access list among them. Tools that copy files go on where these
/// are not supported.
pub fn attributes() -> Result<Calls> {
    let mut calls = Calls::new();
    for call in [
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        SETXATTRAT,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        REMOVEXATTRAT,
        FILE_SETATTR,
    ] {
        calls.insert(call, Vec::new());
    }
    for request in SETTING_FLAGS {
        calls
            .entry(libc::SYS_ioctl)
            .or_default()
            .push(rule(1, Eq, request)?);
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
    Ok(calls)
}

pub fn signals_to(ids: &[i32]) -> Result<Calls> {
    let mut calls = Calls::new();
    for call in [libc::SYS_kill, libc::SYS_tkill, libc::SYS_rt_sigqueueinfo] {
        for &id in ids {
            calls.entry(call).or_default().push(rule(0, Eq, id)?);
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
pub fn answer(calls: Calls, error: i32) -> Result<()> {
    let picked = SeccompAction::Errno(error.cast_unsigned());
    let processor = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, picked, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Refuses every x32 call, so that the other filters need to know only the ordinary numbers.
/// `seccompiler` cannot pick out a range of calls, so this filter is written in the kernel's own code.
pub fn refuse_x32_calls() -> Result<()> {
    let step = |code: u32, value: u32, skipped_if_false: u8| sock_filter {
        code: code as u16,
        k: value,
        jt: 0,
        jf: skipped_if_false,
    };
    let load_the_number = step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0);
    let if_it_is_x32 = step(
        libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K,
        FIRST_X32_CALL,
        1,
    );
    let refuse = step(
        libc::BPF_RET,
        libc::SECCOMP_RET_ERRNO | libc::EACCES.cast_unsigned(),
        0,
    );
    let allow = step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0);
    Ok(seccompiler::apply_filter(&[
        load_the_number,
        if_it_is_x32,
        refuse,
        allow,
    ])?)
}
