//! What an app may not do: each fails as on a device where the app lacks the permission to use the network.

use rustix::io::Errno;

use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};

fn denied(errno: Errno) -> impl Fn(&mut Guest) -> Outcome + Send + Sync {
    move |_| fail(errno)
}

/// So that a trace shows what was wanted.
fn denied_by_name(errno: Errno) -> impl Fn(&mut Guest, Text) -> Outcome + Send + Sync {
    move |_, _| fail(errno)
}

pub fn register(t: &mut Table) {
    register_network(t);
    t.add_call(220, "clone fork vfork daemon", denied(Errno::AGAIN));
    t.add_call(221, "execve execv execvp execvpe execl execle execlp", denied_by_name(Errno::ACCESS));
    t.add("system", |_: &mut Guest, Text(command): Text| require(command == 0, Errno::AGAIN));
    t.add("popen", |_: &mut Guest, _: Text, _: Text| fail::<Pointer>(Errno::AGAIN));
    t.add_with_status("posix_spawn posix_spawnp", |_: &mut Guest, _: u64, _: Text| fail::<()>(Errno::ACCESS));
    t.add_call(260, "wait4 wait waitpid waitid pclose", denied(Errno::CHILD));
    t.add_call(117, "ptrace", |_: &mut Guest, request: i32, _: i32| {
        // Asking to be traced succeeds unless a debugger is attached, which is why apps do it.
        const TRACE_ME: i32 = 0;
        require(request == TRACE_ME, Errno::PERM)
    });
    t.add_call(
        146,
        "setuid seteuid setreuid setresuid setgid setegid setregid setresgid setgroups",
        denied(Errno::PERM),
    );
    t.add_call(157, "setsid setpgid", denied(Errno::PERM));
    t.add_call(51, "chroot mount umount umount2", denied_by_name(Errno::PERM));
    t.add_call(170, "settimeofday clock_settime sethostname reboot", denied(Errno::PERM));
    t.add_call(33, "mknodat mknod mkfifo mkfifoat", denied(Errno::ACCESS));
    t.add_call(26, "inotify_init1 inotify_init", denied(Errno::MFILE));
    t.add_call(27, "inotify_add_watch inotify_rm_watch", denied(Errno::BADF));
    t.add_call(8, "getxattr lgetxattr listxattr llistxattr", denied_by_name(Errno::OPNOTSUPP));
    t.add_call(5, "setxattr lsetxattr removexattr lremovexattr", denied_by_name(Errno::OPNOTSUPP));
    t.add_call(10, "fgetxattr flistxattr fsetxattr fremovexattr", denied(Errno::OPNOTSUPP));
    // Callers of these fall back on older ones.
    for (number, name) in [(283, "membarrier"), (285, "copy_file_range"), (291, "statx"), (435, "clone3")] {
        t.add_call(number, name, denied(Errno::NOSYS));
    }
    for (number, name) in [(293, "rseq"), (434, "pidfd_open"), (437, "openat2"), (439, "faccessat2")] {
        t.add_bare_call(number, name, denied(Errno::NOSYS));
    }
}

fn register_network(t: &mut Table) {
    t.add_call(198, "socket", |_: &mut Guest, _: i32, _: i32, _: i32| fail::<()>(Errno::ACCESS));
    let on_sockets = [
        (200, "bind"),
        (201, "listen"),
        (202, "accept accept4"),
        (203, "connect"),
        (204, "getsockname"),
        (205, "getpeername"),
        (208, "setsockopt"),
        (209, "getsockopt"),
        (210, "shutdown"),
        (211, "sendmsg"),
        (212, "recvmsg"),
    ];
    for (number, names) in on_sockets {
        t.add_call(number, names, |g: &mut Guest, descriptor: i32| {
            let is_pair = g.description(descriptor)?.is_socket();
            fail::<()>(if is_pair { Errno::OPNOTSUPP } else { Errno::NOTSOCK })
        });
    }
    t.add("getifaddrs", denied(Errno::ACCESS));
    t.add("if_nametoindex", |g: &mut Guest, _: Text| g.set_errno(Errno::ACCESS));
}
