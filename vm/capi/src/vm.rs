//! Configuring, starting and stopping a VM.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use dalvik_run::{Class, Config, Error, JitMode, Loader, Result, Stream, Vm};

use crate::pointers::{Text, given, output, output_handle, slice, status};

/// Whether, and when, methods are compiled.
// No Rust enum, since C may pass any number.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Jit(u32);

impl Jit {
    pub const ON: Self = Self(0);
    pub const OFF: Self = Self(1);
    /// For testing: code is compiled at once.
    pub const EAGER: Self = Self(2);
}

/// Work that calls into a VM. Its error is passed on.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Work(pub Option<unsafe extern "C" fn(data: *mut c_void) -> Option<Box<Error>>>);

/// Applies `change`, once `argument` has proved to be valid.
fn configure<T>(
    config: Option<&mut Config>,
    argument: Result<T>,
    change: impl FnOnce(Config, T) -> Config,
) -> Option<Box<Error>> {
    status(|| {
        let (config, argument) = (given(config)?, argument?);
        *config = change(std::mem::take(config), argument);
        Ok(())
    })
}

fn duplicate(descriptor: i32) -> Result<OwnedFd> {
    // SAFETY: it is not -1, and if it is not open, duplicating it fails.
    let borrowed = (descriptor >= 0).then(|| unsafe { BorrowedFd::borrow_raw(descriptor) });
    borrowed
        .and_then(|open| open.try_clone_to_owned().ok())
        .ok_or_else(|| Error::Mismatch(format!("descriptor {descriptor} cannot be duplicated")))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_new() -> Option<Box<Config>> {
    Some(Box::default())
}

/// Adds a DEX, APK, JAR, ZIP or class file, or a folder of class files, to the end of the class path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_class_path(
    config: Option<&mut Config>,
    path: Text,
) -> Option<Box<Error>> {
    configure(config, path.path(), Config::class_path)
}

/// Adds a copy of the contents of such a file. Messages call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_class_bytes(
    config: Option<&mut Config>,
    name: Text,
    bytes: *const c_void,
    size: usize,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    let source = name.get().and_then(|name| Ok((name, unsafe { slice(bytes.cast::<u8>(), size) }?)));
    configure(config, source, |config, (name, bytes)| config.class_bytes(name, bytes))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_max_heap(
    config: Option<&mut Config>,
    bytes: usize,
) -> Option<Box<Error>> {
    configure(config, Ok(bytes), Config::max_heap)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_stack_size(
    config: Option<&mut Config>,
    bytes: usize,
) -> Option<Box<Error>> {
    configure(config, Ok(bytes), Config::stack_size)
}

/// How many threads that Java has started may be alive at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_max_threads(
    config: Option<&mut Config>,
    count: usize,
) -> Option<Box<Error>> {
    configure(config, Ok(count), Config::max_threads)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_jit(config: Option<&mut Config>, mode: Jit) -> Option<Box<Error>> {
    let mode = match mode {
        Jit::ON => Ok(JitMode::On),
        Jit::OFF => Ok(JitMode::Off),
        Jit::EAGER => Ok(JitMode::Eager),
        _ => Err(Error::Mismatch("there is no such JIT mode".to_owned())),
    };
    configure(config, mode, Config::jit)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_property(
    config: Option<&mut Config>,
    key: Text,
    value: Text,
) -> Option<Box<Error>> {
    configure(config, key.get().and_then(|key| Ok((key, value.get()?))), |config, (key, value)| {
        config.property(key, value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_enable_assertions(config: Option<&mut Config>) -> Option<Box<Error>> {
    configure(config, Ok(()), |config, ()| config.enable_assertions())
}

/// Denies files, the network, processes, the environment, native libraries and raw memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_sandbox(config: Option<&mut Config>) -> Option<Box<Error>> {
    configure(config, Ok(()), |config, ()| config.sandbox())
}

/// Starts from what earlier VMs with this class path have left in a folder, and adds to that when the VM is deleted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_cache_folder(
    config: Option<&mut Config>,
    folder: Text,
) -> Option<Box<Error>> {
    configure(config, folder.path(), Config::cache_folder)
}

/// Lets a sandboxed program read and change the files in a folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_grant_folder(
    config: Option<&mut Config>,
    folder: Text,
) -> Option<Box<Error>> {
    configure(config, folder.path(), Config::grant_folder)
}

/// This and the next two give a standard stream a duplicate of a file descriptor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_stdin(
    config: Option<&mut Config>,
    descriptor: i32,
) -> Option<Box<Error>> {
    configure(config, duplicate(descriptor), Config::stdin_descriptor)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_stdout(
    config: Option<&mut Config>,
    descriptor: i32,
) -> Option<Box<Error>> {
    configure(config, duplicate(descriptor).map(Stream::Descriptor), Config::stdout)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_config_stderr(
    config: Option<&mut Config>,
    descriptor: i32,
) -> Option<Box<Error>> {
    configure(config, duplicate(descriptor).map(Stream::Descriptor), Config::stderr)
}

/// Starts a VM. It takes `config`, even if it fails; NULL means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_new(
    config: Option<Box<Config>>,
    vm: Option<&mut MaybeUninit<Option<Box<Vm>>>>,
) -> Option<Box<Error>> {
    output_handle(vm, || Vm::new(*config.unwrap_or_default()))
}

/// Opens a file or folder as a plug-in, in a class loader of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_load(
    vm: Option<&Vm>,
    path: Text,
    loader: Option<&mut MaybeUninit<Option<Box<Loader>>>>,
) -> Option<Box<Error>> {
    output_handle(loader, || given(vm)?.load(path.path()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_load_bytes(
    vm: Option<&Vm>,
    name: Text,
    bytes: *const c_void,
    size: usize,
    loader: Option<&mut MaybeUninit<Option<Box<Loader>>>>,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    output_handle(loader, || given(vm)?.load_bytes(name.get()?, unsafe { slice(bytes.cast::<u8>(), size) }?))
}

/// Runs `work`, and stops the Java that it calls on this thread once the time has passed. Java cannot catch
/// that; its monitors are released, and the VM stays usable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_timeout(
    vm: Option<&Vm>,
    milliseconds: u64,
    work: Work,
    data: *mut c_void,
) -> Option<Box<Error>> {
    // SAFETY: the crate's contract.
    let run = || unsafe { given(work.0)?(data) }.map_or(Ok(()), |error| Err(*error));
    status(|| given(vm)?.timeout(Duration::from_millis(milliseconds), run))
}

/// Stops, in the same way, the calls that the host's threads have in progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_interrupt(vm: Option<&Vm>) {
    vm.inspect(|vm| vm.interrupter().interrupt());
}

/// Runs a program as `java` does, to the end of its shutdown hooks. That is the end of the VM's Java.
/// Only the thread that started the VM may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dalvik_vm_run_main(
    vm: Option<&Vm>,
    main_class: Option<&Class>,
    arguments: *const *const c_char,
    count: usize,
    exit_status: Option<&mut MaybeUninit<i32>>,
) -> Option<Box<Error>> {
    output(exit_status, || {
        // SAFETY: the crate's contract.
        let arguments = unsafe { slice(arguments.cast::<Text>(), count) }?
            .iter()
            .map(|argument| argument.get().map(str::to_owned));
        given(vm)?.run_main(given(main_class)?, &arguments.collect::<Result<Vec<_>>>()?)
    })
}
