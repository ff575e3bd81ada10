//! Prints the Java stack if the VM itself crashes, and then lets the signal end the process.
//!
//! The report allocates, which a signal handler should not. The process is lost anyway, so at worst the report
//! is cut short: a second crash ends it, and so does an alarm.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::File;
use std::io::Write;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::FromRawFd;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering};

use dalvik_run::Vm;

const SIGNALS: [(c_int, &str); 6] = [
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGTRAP, "SIGTRAP"),
];
const MOST_FRAMES: usize = 1024;
const SECONDS_FOR_REPORT: u32 = 5;
const REPORT_STACK_SIZE: usize = 1 << 20;

static VM: OnceLock<&'static Vm> = OnceLock::new();
/// The system's id of the thread that is reporting.
static REPORTER: AtomicI32 = AtomicI32::new(0);

struct Crash {
    signal: c_int,
    /// The handler's last argument.
    context: *mut c_void,
}

/// The VM survives a panic, or ends by itself: see `docs/internals/architecture.md`. This only says where it was.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        super::complain(format_args!(
            "internal error{place}: {}",
            panic.payload_as_str().unwrap_or("no message")
        ));
    }));
}

pub fn watch(vm: &'static Vm) {
    VM.get_or_init(|| vm);
    for (signal, _) in SIGNALS {
        // SAFETY: all zeros are a valid action, and the handler has the signature that `SA_SIGINFO` calls for.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_signal as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_signal(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a context, and these calls of the C library may be made from a handler.
    unsafe {
        let own_id = libc::gettid();
        match REPORTER.compare_exchange(0, own_id, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => {
                libc::alarm(SECONDS_FOR_REPORT);
                report_on_new_stack(&Crash { signal, context });
            }
            Err(reporter) if reporter != own_id => _ = libc::sleep(SECONDS_FOR_REPORT),
            Err(_) => {}
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// The stack that signals arrive on has only a few kilobytes.
fn report_on_new_stack(crash: &Crash) {
    let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the stack is a new mapping with an aligned top, and the callee preserves `r12`.
    unsafe {
        let stack = libc::mmap(std::ptr::null_mut(), REPORT_STACK_SIZE, access, flags, -1, 0);
        if stack != libc::MAP_FAILED {
            std::arch::asm!(
                "xchg r12, rsp",
                "call {report}",
                "mov rsp, r12",
                report = sym report,
                in("rdi") crash,
                inout("r12") stack.byte_add(REPORT_STACK_SIZE) => _,
                clobber_abi("C"),
            );
        }
    }
}

/// The library of the program's, and the function, that hold an address.
fn library_at(address: usize) -> Option<String> {
    let find = |address: usize| {
        let mut found = MaybeUninit::<libc::Dl_info>::uninit();
        // SAFETY: the call fills it in if it succeeds.
        unsafe {
            (libc::dladdr(std::ptr::without_provenance(address), found.as_mut_ptr()) != 0)
                .then(|| found.assume_init())
        }
    };
    let own = [report as *const (), libc::getpid as *const ()]
        .map(|code| find(code.addr()).map(|own| own.dli_fbase));
    let found = find(address).filter(|found| !own.contains(&Some(found.dli_fbase)))?;
    // SAFETY: the linker's names end in a NUL.
    let text =
        |name: *const c_char| (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy());
    Some(format!("{} ({})", text(found.dli_fname)?, text(found.dli_sname).unwrap_or("no symbol".into())))
}

extern "C" fn report(&Crash { signal, context }: &Crash) {
    // SAFETY: the descriptor is not closed here. The lock of `stderr()` might be held by a stopped thread.
    let errors = ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) });
    let print = |line: String| _ = (&*errors).write_all((line + "\n").as_bytes());
    let name = SIGNALS.iter().find(|&&(known, _)| known == signal).map_or("a signal", |&(_, name)| name);
    let thread = std::thread::current();
    let thread = thread.name().unwrap_or_default();
    // SAFETY: the kernel made the context.
    let at = unsafe { (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs[libc::REG_RIP as usize] };
    print(format!("dalvik-run: the VM crashed with {name} at {at:#x} in thread \"{thread}\""));
    library_at(at as usize).into_iter().for_each(|place| print(format!("\tin {place}")));

    let Some(vm) = VM.get() else { return };
    let mut count = 0;
    // SAFETY: the thread never goes on, and a second crash ends the process.
    unsafe {
        vm.visit_frames_after_crash(context, |frame| {
            count += 1;
            if count <= MOST_FRAMES {
                print(format!("\tat {frame}"));
            }
        });
    }
    match count {
        0 => print("\t(no Java frames)".to_owned()),
        1..=MOST_FRAMES => {}
        _ => print(format!("\t... {} more", count - MOST_FRAMES)),
    }
}
