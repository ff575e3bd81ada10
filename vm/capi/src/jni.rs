//! JNI's invocation API, so that a host that was written for a JVM links against this library. `jni.h` declares it.

use std::ffi::{CStr, c_char, c_void};
use std::io::Write;

use dalvik_engine::inside::InsideVm;
use dalvik_jni::host::{self, JavaVm};
use dalvik_run::{Config, JitMode, Vm};

const OK: i32 = 0;
const ERROR: i32 = -1;
const WRONG_VERSION: i32 = -3;
const ALREADY_EXISTS: i32 = -5;
const INVALID: i32 = -6;

#[repr(C)]
pub struct InitArguments {
    version: i32,
    count: i32,
    options: *const VmOption,
    ignores_unrecognized: u8,
}

#[repr(C)]
struct VmOption {
    text: *const c_char,
    extra: *mut c_void,
}

type ExitHook = unsafe extern "C" fn(i32);

fn complain(cause: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "dalvik-run: {cause}");
}

/// As for `java`, what is not there is passed over.
fn with_class_path(config: Config, path: &str) -> Config {
    let entries = path.split(':').map(|entry| if entry.is_empty() { "." } else { entry });
    entries.filter(|entry| std::fs::exists(entry).is_ok_and(|exists| exists)).fold(config, Config::class_path)
}

/// Gives the configuration back as an error if the option means nothing here.
fn apply(config: Config, option: &str) -> Result<Config, Box<Config>> {
    let size = |prefix| option.strip_prefix(prefix).and_then(Config::parse_size);
    let (name, target) = option.split_once(':').unwrap_or((option, ""));
    Ok(match option {
        _ if let Some(property) = option.strip_prefix("-D") => {
            let (key, value) = property.split_once('=').unwrap_or((property, ""));
            config.property(key, value)
        }
        _ if let Some(bytes) = size("-Xmx") => config.max_heap(bytes),
        _ if let Some(bytes) = size("-Xms") => config.initial_heap(bytes),
        _ if let Some(bytes) = size("-Xss") => config.stack_size(bytes),
        _ if let Some(bytes) = size("-XX:MaxMetaspaceSize=") => config.max_metaspace(bytes),
        _ if matches!(name, "-ea" | "-enableassertions") => config.assertions(target, true),
        _ if matches!(name, "-da" | "-disableassertions") => config.assertions(target, false),
        "-Xint" => config.jit(JitMode::Off),
        "-Xcheck:jni" => config.check_jni(),
        "-verbose:gc" => config.verbose_gc(),
        "-verbose" | "-verbose:class" => config.verbose_class(),
        // These tune, open or report on something that is not here.
        "-Xrs" | "-verbose:jni" | "abort" | "vfprintf" => config,
        _ if ["-XX:", "-Xshare:", "--add-", "--enable-"].iter().any(|start| option.starts_with(start)) => {
            config
        }
        _ => return Err(Box::new(config)),
    })
}

/// # Safety
/// `options` are what `jni.h` says.
unsafe fn configure(options: &[VmOption], ignores_unrecognized: bool) -> Result<Config, i32> {
    let (mut config, mut class_path, mut hook) = (Config::new(), String::new(), None);
    for option in options {
        // SAFETY: the caller's promise.
        let text = unsafe { CStr::from_ptr(option.text) }.to_string_lossy();
        if let Some(path) = text.strip_prefix("-Djava.class.path=") {
            path.clone_into(&mut class_path);
        } else if text == "exit" {
            // SAFETY: the caller's promise.
            hook = unsafe { std::mem::transmute::<*mut c_void, Option<ExitHook>>(option.extra) };
        } else {
            config = match apply(config.input_argument(&*text), &text) {
                Ok(config) => config,
                Err(config) if ignores_unrecognized => *config,
                Err(_) => {
                    complain(format_args!("Unrecognized option: {text}"));
                    return Err(if text.starts_with("-Xm") { INVALID } else { ERROR });
                }
            };
        }
    }
    Ok(with_class_path(config, &class_path).exit_process_by(move |status| {
        // SAFETY: the host has given it for this.
        hook.inspect(|hook| unsafe { hook(status) });
        std::process::exit(status)
    }))
}

/// The VM's memory is never returned, since its daemons may be in C when it is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JNI_CreateJavaVM(vm: &mut usize, env: &mut usize, arguments: &InitArguments) -> i32 {
    let mut running = 0;
    // SAFETY: it is asked for none.
    unsafe { host::created_vms(std::ptr::null_mut(), 0, Some(&mut running)) };
    if running > 0 {
        return ALREADY_EXISTS;
    }
    if !host::is_supported(arguments.version) {
        return WRONG_VERSION;
    }
    // SAFETY: the crate's contract.
    let configured = unsafe {
        let options =
            crate::pointers::slice(arguments.options, arguments.count.max(0) as usize).map_err(|_| INVALID);
        options.and_then(|options| configure(options, arguments.ignores_unrecognized != 0))
    };
    let start = |config| {
        let started = Box::leak(Box::new(Vm::new(config)?));
        started.with_scope(|cx, _| Ok(host::open_to_host(cx)))
    };
    match configured.and_then(|config| start(config).map_err(complain).map_err(|()| ERROR)) {
        Ok(addresses) => {
            (*vm, *env) = addresses;
            OK
        }
        Err(status) => status,
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn JNI_GetCreatedJavaVMs(
    vms: *mut &'static JavaVm,
    length: i32,
    count: Option<&mut i32>,
) -> i32 {
    // SAFETY: the crate's contract.
    unsafe { host::created_vms(vms, length, count) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn JNI_GetDefaultJavaVMInitArgs(version: &i32) -> i32 {
    if host::is_supported(*version) { OK } else { ERROR }
}
