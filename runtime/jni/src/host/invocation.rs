//! The `JavaVM`, through which C's own threads come and go.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use dalvik_core::thread::Attachment;
use dalvik_core::{Runtime, Scope, Throws};
use dalvik_known::Known;
use dalvik_natives::foreign;
use parking_lot::Mutex;

use super::address_of;
use crate::Jni;
use crate::env::Env;
use crate::functions::is_known_version;

const OK: i32 = 0;
const ERROR: i32 = -1;
const DETACHED: i32 = -2;
const WRONG_VERSION: i32 = -3;

/// Set in the value of the key for a thread that C has attached.
const ATTACHED_BY_C: usize = 1;

/// It is never freed, since a library may use it in a destructor, after its VM is gone.
#[repr(C)]
pub struct JavaVm {
    interface: &'static Interface,
    /// Holds each thread's `Env`. A thread-local of Rust's would be gone when a library's own key has it detach.
    key: libc::pthread_key_t,
    runtime: Weak<Runtime>,
    is_destroyed: AtomicBool,
}

type Attach = unsafe extern "C" fn(&'static JavaVm, &mut usize, Option<&AttachArguments>) -> i32;

#[repr(C)]
struct Interface {
    reserved: [usize; 3],
    destroy: unsafe extern "C" fn(&'static JavaVm) -> i32,
    attach: Attach,
    detach: unsafe extern "C" fn(&JavaVm) -> i32,
    get_env: extern "C" fn(&JavaVm, &mut usize, i32) -> i32,
    attach_as_daemon: Attach,
}

static INTERFACE: Interface = Interface {
    reserved: [0; 3],
    destroy,
    attach: attach::<false>,
    detach,
    get_env,
    attach_as_daemon: attach::<true>,
};

#[repr(C)]
struct AttachArguments {
    version: i32,
    name: *const c_char,
    group: u64,
}

static ALL: Mutex<Vec<&'static JavaVm>> = Mutex::new(Vec::new());

/// Keeps a VM's `JavaVM` on the process's list.
pub struct Presence(&'static JavaVm);

impl Presence {
    fn new(runtime: &Runtime) -> Self {
        let mut key = 0;
        // SAFETY: the destructor takes the values that `ThreadState` stores.
        let status = unsafe { libc::pthread_key_create(&mut key, Some(on_thread_exit)) };
        assert!(status == 0, "too many VMs use JNI");
        let vm =
            JavaVm { interface: &INTERFACE, key, runtime: runtime.downgrade(), is_destroyed: false.into() };
        let vm = &*Box::leak(Box::new(vm));
        ALL.lock().push(vm);
        Self(vm)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        ALL.lock().retain(|&vm| !std::ptr::eq(vm, self.0));
        // SAFETY: nothing reads the key of a VM that is gone.
        unsafe { libc::pthread_key_delete(self.0.key) };
    }
}

/// `JNI_GetCreatedJavaVMs`. Those that the calling thread is attached to come first.
///
/// # Safety
/// `buffer` has room for `length` pointers.
pub unsafe extern "C" fn created_vms(
    buffer: *mut &'static JavaVm,
    length: i32,
    count: Option<&mut i32>,
) -> i32 {
    let mut all: Vec<_> = ALL.lock().iter().copied().filter(|vm| vm.running().is_some()).collect();
    all.sort_by_key(|vm| vm.own_env().is_none());
    // SAFETY: the caller's promise.
    all.iter()
        .take(length.max(0) as usize)
        .enumerate()
        .for_each(|(index, &vm)| unsafe { buffer.add(index).write(vm) });
    count.into_iter().for_each(|count| *count = all.len() as i32);
    OK
}

/// Whether a host may start a VM with arguments of this version.
pub fn is_supported(version: i32) -> bool {
    is_known_version(version) && version != 0x0001_0001
}

pub struct ThreadState {
    vm: &'static JavaVm,
    /// The address of the `Env` that has this.
    env: Cell<usize>,
    /// That of a thread which C has attached. It owns the `Env` in turn, until C detaches the thread.
    attachment: Cell<Option<Attachment>>,
    rounds_of_exit: Cell<u8>,
}

impl ThreadState {
    pub fn new(runtime: &Runtime) -> Self {
        let vm = Jni::of(runtime).host.get_or_init(|| Presence::new(runtime)).0;
        Self { vm, env: Cell::new(0), attachment: Cell::new(None), rounds_of_exit: Cell::new(0) }
    }

    /// Lets `GetEnv` find the calling thread's `env`.
    pub fn announce(&self, env: &Env) {
        self.env.set(address_of(env) as usize);
        self.vm.store(self.env.get());
    }

    pub fn java_vm(&self) -> u64 {
        std::ptr::from_ref(self.vm).expose_provenance() as u64
    }

    fn is_of_calling_thread(&self) -> bool {
        self.vm.load() & !ATTACHED_BY_C == self.env.get()
    }

    pub fn require_own_thread(&self, function: &str) {
        if !self.is_of_calling_thread() {
            let _ = writeln!(
                std::io::stderr(),
                "FATAL ERROR in native method: {function}: the JNIEnv is another thread's"
            );
            // SAFETY: it has no precondition.
            unsafe { libc::_exit(super::FATAL_STATUS) };
        }
    }

    /// C seldom expects a call to fail, and would crash the process while that ends.
    #[cold]
    pub fn stay_out_of_halted_vm(&self, cx: &mut Scope<'_>) {
        match cx.runtime().exit_status() {
            Some(_) if self.vm.is_destroyed.load(Ordering::SeqCst) => cx.blocking(|| {
                loop {
                    std::thread::park();
                }
            }),
            Some(status) => foreign::exit_process(cx, status),
            None => {}
        }
    }
}

impl Drop for ThreadState {
    fn drop(&mut self) {
        if self.is_of_calling_thread() {
            self.vm.store(0);
        }
    }
}

impl JavaVm {
    fn load(&self) -> usize {
        // SAFETY: the callers know that the VM, and so the key, is there.
        unsafe { libc::pthread_getspecific(self.key) }.addr()
    }

    fn store(&self, value: usize) {
        // SAFETY: as for `load`.
        unsafe { libc::pthread_setspecific(self.key, std::ptr::without_provenance(value)) };
    }

    fn running(&self) -> Option<Arc<Runtime>> {
        self.runtime.upgrade().filter(|runtime| runtime.exit_status().is_none())
    }

    /// The calling thread's, if it is attached.
    fn own_env(&self) -> Option<&Env> {
        let (runtime, value) = (self.runtime.upgrade()?, self.load());
        // A VM that has halted may have detached its host's threads from another.
        if value & ATTACHED_BY_C == 0 && runtime.exit_status().is_some() {
            return None;
        }
        // SAFETY: otherwise only the thread itself frees its `Env`, and clears the key then.
        unsafe { std::ptr::with_exposed_provenance::<Env>(value & !ATTACHED_BY_C).as_ref() }
    }
}

extern "C" fn get_env(vm: &JavaVm, place: &mut usize, version: i32) -> i32 {
    let status;
    (*place, status) = match vm.own_env() {
        Some(env) if is_known_version(version) => (address_of(env) as usize, OK),
        Some(_) => (0, WRONG_VERSION),
        None => (0, DETACHED),
    };
    status
}

/// # Safety
/// The arguments are what JNI says.
unsafe extern "C" fn attach<const AS_DAEMON: bool>(
    vm: &'static JavaVm,
    place: &mut usize,
    arguments: Option<&AttachArguments>,
) -> i32 {
    if let Some(env) = vm.own_env() {
        *place = address_of(env) as usize;
        return OK;
    }
    let Some(mut attachment) = vm.running().and_then(|runtime| runtime.attach(None).ok()) else {
        return ERROR;
    };
    let arguments = arguments.filter(|arguments| is_known_version(arguments.version));
    let name = arguments.map(|arguments| arguments.name).filter(|name| !name.is_null());
    // SAFETY: the caller's promise.
    let name = name.map(|name| unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned());
    let group = arguments.map_or(0, |arguments| arguments.group);
    let begun = attachment.enter(|cx| cx.isolated(|cx| begin(cx, name, group, AS_DAEMON)).ok());
    let Some(address) = begun else { return ERROR };
    // SAFETY: the attachment keeps it.
    unsafe { &*std::ptr::with_exposed_provenance::<Env>(address) }.host.attachment.set(Some(attachment));
    vm.store(address | ATTACHED_BY_C);
    *place = address;
    OK
}

/// Gives the thread a `java.lang.Thread`, and returns its `JNIEnv*`.
fn begin(cx: &mut Scope<'_>, name: Option<String>, group: u64, is_daemon: bool) -> Throws<usize> {
    let (env, class) = (Env::of(cx), cx.known(Known::ThreadGroup)?);
    // SAFETY: the tables are up to date while a thread runs.
    let group = env.decode(group, true).and_then(|group| unsafe { cx.root_raw(group) });
    let group = group.filter(|&group| cx.class_of(group).is_subtype_of(class));
    let name = name.unwrap_or_else(|| format!("Thread-{}", cx.thread().id));
    foreign::attach_thread_to(cx, group, &name, is_daemon).map(|()| address_of(env) as usize)
}

/// # Safety
/// The thread uses its `JNIEnv*` no more.
unsafe extern "C" fn detach(vm: &JavaVm) -> i32 {
    let Some(env) = vm.own_env() else { return OK };
    let end = |cx: &mut Scope<'_>| {
        if cx.java_frames().next().is_some() {
            return false;
        }
        env.let_go(cx);
        dalvik_natives::end_thread(cx);
        true
    };
    // SAFETY: it is this thread, which is in C.
    if !unsafe { env.thread().reenter(end) } {
        return ERROR;
    }
    vm.store(0);
    drop(env.host.attachment.take());
    OK
}

/// Detaches a thread that ends while it is attached, for which the VM would otherwise wait for ever.
unsafe extern "C" fn on_thread_exit(value: *mut c_void) {
    /// glibc goes over the keys four times. The library's own destructors, which may still call Java, come first.
    const LAST_ROUND: u8 = 3;
    if value.addr() & ATTACHED_BY_C != 0 {
        // SAFETY: such a thread has its `Env` until it is detached, which clears the key.
        let state = &unsafe { &*std::ptr::with_exposed_provenance::<Env>(value.addr() - ATTACHED_BY_C) }.host;
        state.vm.store(value.addr());
        if state.rounds_of_exit.replace(state.rounds_of_exit.get() + 1) + 1 == LAST_ROUND {
            // SAFETY: the thread is ending.
            unsafe { detach(state.vm) };
        }
    }
}

/// Waits for the other threads that are not daemons, runs the shutdown hooks, and halts the VM.
///
/// # Safety
/// As for [`detach`].
unsafe extern "C" fn destroy(vm: &'static JavaVm) -> i32 {
    // SAFETY: it is given no arguments.
    let env = (unsafe { attach::<true>(vm, &mut 0, None) } == OK).then(|| vm.own_env()).flatten();
    let Some(env) = env else { return ERROR };
    let end = |cx: &mut Scope<'_>| {
        let may_end = cx.java_frames().next().is_none() && !vm.is_destroyed.swap(true, Ordering::SeqCst);
        may_end.then(|| dalvik_natives::shut_down(cx, 0))
    };
    // SAFETY: it is this thread, which is in C.
    if unsafe { env.thread().reenter(end) }.is_none() {
        return ERROR;
    }
    vm.store(0);
    drop(env.host.attachment.take());
    OK
}
