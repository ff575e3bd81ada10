//! The system calls that stay within reach, by seccomp.

use std::collections::BTreeMap;
use std::mem::offset_of;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

/// Those that reach nothing but this process, its open descriptors, and the paths that Landlock rules on.
#[rustfmt::skip]
const UNCONDITIONAL: &[c_long] = &[
    // Memory
    SYS_brk, SYS_madvise, SYS_membarrier, SYS_memfd_create, SYS_mincore, SYS_mmap, SYS_mprotect, SYS_mremap,
    SYS_msync, SYS_munmap,
    // Threads
    SYS_exit, SYS_exit_group, SYS_futex, SYS_getcpu, SYS_getpid, SYS_gettid, SYS_rseq, SYS_sched_getaffinity,
    SYS_sched_yield, SYS_set_robust_list,
    // Signals
    SYS_pause, SYS_restart_syscall, SYS_rt_sigaction, SYS_rt_sigpending, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    // Time
    SYS_alarm, SYS_clock_getres, SYS_clock_gettime, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep,
    SYS_setitimer, SYS_time, SYS_timer_create, SYS_timer_delete, SYS_timer_getoverrun, SYS_timer_gettime,
    SYS_timer_settime,
    // Facts
    SYS_getcwd, SYS_getegid, SYS_geteuid, SYS_getgid, SYS_getppid, SYS_getrandom, SYS_getrlimit, SYS_getrusage,
    SYS_getuid, SYS_sysinfo, SYS_uname,
    // Open descriptors
    SYS_close, SYS_dup, SYS_dup2, SYS_dup3, SYS_fchmod, SYS_fcntl, SYS_fdatasync, SYS_fstat, SYS_fstatfs,
    SYS_fsync, SYS_ftruncate, SYS_getdents64, SYS_lseek, SYS_pread64, SYS_pwrite64, SYS_pwritev2, SYS_read,
    SYS_readv, SYS_recvfrom, SYS_recvmsg, SYS_sendfile, SYS_sendmsg, SYS_sendto, SYS_write, SYS_writev,
    // Waiting
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2, SYS_epoll_wait, SYS_eventfd2,
    SYS_inotify_init1, SYS_pipe2, SYS_poll, SYS_ppoll,
    // Opening and examining paths
    SYS_access, SYS_faccessat, SYS_faccessat2, SYS_lstat, SYS_newfstatat, SYS_open, SYS_openat, SYS_openat2,
    SYS_readlink, SYS_readlinkat, SYS_stat, SYS_statfs, SYS_statx,
    // For the times of the embedded JDK home's files
    SYS_utimensat,
];

/// Those that a folder which the program may change calls for. Landlock does not rule on a file's mode.
#[rustfmt::skip]
const FOR_FOLDERS: &[c_long] = &[
    SYS_chmod, SYS_fchmodat, SYS_flock, SYS_inotify_add_watch, SYS_inotify_rm_watch, SYS_mkdir, SYS_mkdirat,
    SYS_renameat, SYS_renameat2, SYS_rmdir, SYS_unlinkat,
];

/// Those that only a granted one calls for. Landlock rules on none of them.
const FOR_GRANTS: &[c_long] =
    &[SYS_chown, SYS_fchown, SYS_fchownat, SYS_fgetxattr, SYS_flistxattr, SYS_fremovexattr, SYS_fsetxattr];

/// It changes no answer. But the kernel would otherwise run the filter ahead on every call's number, to cache the
/// answers, and that takes a third as long as a whole short program.
const LOAD_AN_ARGUMENT: sock_filter = sock_filter {
    code: (BPF_LD | BPF_W | BPF_ABS) as u16,
    jt: 0,
    jf: 0,
    k: offset_of!(seccomp_data, args) as u32,
};

/// Any other call fails as one that the kernel lacks, which the C library is ready for: so it starts a thread with
/// `clone`, whose flags a filter can see, and not with `clone3`.
pub fn restrict(has_storage: bool, has_grants: bool) -> Result<(), seccompiler::Error> {
    let lacking = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(
        rules(has_storage, has_grants)?,
        lacking,
        SeccompAction::Allow,
        TargetArch::x86_64,
    )?;
    let program = [vec![LOAD_AN_ARGUMENT], BpfProgram::try_from(filter)?].concat();
    match seccompiler::apply_filter_all_threads(&program) {
        // An emulator refuses it as a kernel without it does, and so may a container's own filter.
        Err(seccompiler::Error::Seccomp(cause))
            if matches!(cause.raw_os_error(), Some(ENOSYS | EINVAL | EPERM)) =>
        {
            Ok(())
        }
        applied => applied,
    }
}

fn rules(has_storage: bool, has_grants: bool) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let rule = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };
    let one_of = |argument, values: &[u64]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| rule(argument, SeccompCmpOp::Eq, value)).collect()
    };
    let (own_id, thread) = ([std::process::id().into()], CLONE_THREAD as u64);
    let conditional = [
        (SYS_clone, vec![rule(0, SeccompCmpOp::MaskedEq(thread), thread)?]),
        (SYS_kill, one_of(0, &own_id)?),
        (SYS_tgkill, one_of(0, &own_id)?),
        (SYS_rt_tgsigqueueinfo, one_of(0, &own_id)?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME as u64, PR_GET_NAME as u64])?),
        (SYS_ioctl, one_of(1, &[FIONBIO, FIONREAD, TCGETS, TCGETS2, TCSETS, TCSETS2, TIOCGWINSZ])?),
        // A watch service's. A pair of datagram sockets could send to others.
        (SYS_socketpair, one_of(1, &[(SOCK_STREAM | SOCK_CLOEXEC) as u64])?),
    ];
    let plain = UNCONDITIONAL
        .iter()
        .chain(FOR_FOLDERS.iter().filter(|_| has_storage || has_grants))
        .chain(FOR_GRANTS.iter().filter(|_| has_grants));
    Ok(plain.map(|&call| (call, Vec::new())).chain(conditional).collect())
}
