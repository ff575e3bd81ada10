//! The guest's way to the VM: JNI, and what its imports need to know of the app and the device.

use std::cell::RefCell;
use std::os::fd::OwnedFd;
use std::path::Path;

use dalvik_bionic::{
    Change, Errno, Failure, Host, LibraryFile, Mode, OFlags, StandardStream, Thread, Value, Zone,
};
use dalvik_core::{Runtime, Scope, Throws};
use dalvik_dex::input::Input;
use dalvik_known as known;
use dalvik_natives::Settings;

use super::memory::GuestSide;
use super::stubs::Stubs;
use super::{ThreadState, files, invocation};
use crate::archives;
use crate::call::Call;
use crate::env::Env;
use crate::functions::{FUNCTIONS, SLOTS, calling_loader};
use crate::side::{self, Incoming, Machine};

const ASSETS: &str = "assets/";

pub struct Embedder<'a> {
    runtime: &'a Runtime,
    env: &'a Env,
    state: &'a ThreadState,
    /// Whether the native method in progress is traced, and so all that it calls.
    traces_all: bool,
}

impl<'a> Embedder<'a> {
    /// # Safety
    /// The result is used only while `cx` is blocked.
    pub unsafe fn new(cx: &Scope<'a>, env: &'a Env, state: &'a ThreadState) -> Self {
        let traces_all =
            env.jni().tracer.as_deref().is_some_and(|tracer| crate::call::is_in_traced_method(cx, tracer));
        Self { runtime: cx.runtime(), env, state, traces_all }
    }

    fn in_vm<R>(&self, body: impl FnOnce(&mut Scope<'_>) -> R) -> R {
        // SAFETY: the promise made to `new`; the type is not `Send`.
        unsafe { self.env.thread().reenter(body) }
    }

    /// For an import, which has no way to tell of an exception.
    fn quietly<R>(&self, body: impl FnOnce(&mut Scope<'_>) -> Throws<R>) -> Option<R> {
        self.in_vm(|cx| body(cx).map_err(|thrown| _ = cx.catch(thrown)).ok())
    }

    fn with_app<R>(&self, body: impl FnOnce(&Input) -> R) -> Option<R> {
        self.in_vm(|cx| dalvik_natives::app_input(cx).map(|app| cx.blocking(|| body(app))))
    }
}

impl Host for Embedder<'_> {
    fn call(&mut self, index: usize, thread: &Thread) -> Result<Value, Failure> {
        let (mut arguments, mut general, mut floats) = (thread.arguments(), [0; 8], [0; 8]);
        general.fill_with(|| arguments.integer().unwrap_or_default());
        floats.fill_with(|| arguments.double().unwrap_or_default().to_bits());
        let (side, function) =
            (GuestSide { state: self.state, stack: RefCell::new(arguments) }, FUNCTIONS.get(index));
        let outcome = self.in_vm(|cx| match function {
            Some(function) => {
                let arguments = Incoming { general: &general[1..], floats: &floats };
                Call::run(cx, self.env, function, &side, Machine::Guest, arguments)
            }
            None => match invocation::serve(cx, &side, index - SLOTS, &general[1..]) {
                Ok(status) => Ok(status as u64),
                Err(side::Failure::Fatal(cause)) => Err(cause),
                Err(side::Failure::Thrown) => {
                    self.env.hold_exception(cx, dalvik_core::Thrown::PENDING);
                    Ok(u64::MAX)
                }
            },
        });
        match outcome {
            _ if self.env.thread().is_terminating() => Err(Failure::Stopped),
            Ok(bits) if function.is_some_and(|function| function.gives_float) => {
                Ok(Value::Double(f64::from_bits(bits)))
            }
            Ok(bits) => Ok(Value::Integer(bits)),
            Err(cause) => Err(thread.crash(format_args!("JNI error in {}", cause.0))),
        }
    }

    fn find_library(&mut self, name: &str) -> Option<LibraryFile> {
        self.quietly(|cx| {
            let loader = calling_loader(cx).object().expect("it is the program's");
            let (loader, name) = (cx.root_global(loader), cx.new_string(name)?);
            let found =
                cx.call_static(known::native_libraries::LOCATE, &[loader.into(), name.into()])?.object();
            let path = found.map(|path| cx.string_to_rust(path));
            path.map(|path| Ok(LibraryFile { bytes: archives::read(cx, loader, &path)?.to_vec(), path }))
                .transpose()
        })?
    }

    fn open(&mut self, path: &Path, flags: OFlags, mode: Mode) -> Result<OwnedFd, Errno> {
        self.in_vm(|cx| files::open(cx, path, flags, mode))
    }

    fn change(&mut self, path: &Path, change: Change<'_>) -> Result<(), Errno> {
        self.in_vm(|cx| files::change(cx, path, change))
    }

    fn write_output(&mut self, stream: StandardStream, bytes: &[u8]) -> Result<(), Errno> {
        let written = self.quietly(|cx| {
            let arguments = [(stream == StandardStream::Error).into(), cx.new_primitive_array(bytes)?.into()];
            cx.call_static(known::native_calls::WRITE, &arguments).map(drop)
        });
        written.ok_or(Errno::IO)
    }

    fn log(&mut self, priority: i32, tag: &str, message: &str) {
        self.quietly(|cx| {
            let arguments = [priority.into(), cx.new_string(tag)?.into(), cx.new_string(message)?.into()];
            cx.call_static(known::native_calls::LOG, &arguments).map(drop)
        });
    }

    fn property(&mut self, name: &str) -> Option<String> {
        self.runtime.extension::<Settings>().device.property(name).map(str::to_owned)
    }

    fn property_names(&mut self) -> Vec<String> {
        self.runtime.extension::<Settings>().device.properties().into_keys().map(str::to_owned).collect()
    }

    fn asset(&mut self, name: &str) -> Option<Vec<u8>> {
        let entry = [ASSETS, name].concat();
        self.with_app(|app| (0..app.parts().count()).find_map(|part| app.asset(part, &entry).ok()?))?
            .map(|bytes| bytes.to_vec())
    }

    fn asset_names(&mut self) -> Vec<String> {
        let list = |app: &Input| {
            let names = app.entry_names().filter_map(|name| name.strip_prefix(ASSETS));
            names.filter(|name| !name.is_empty() && !name.ends_with('/')).map(str::to_owned).collect()
        };
        self.with_app(list).unwrap_or_default()
    }

    fn zone_at(&mut self, seconds: i64) -> Zone {
        let described = self.quietly(|cx| {
            let words = cx.call_static(known::native_calls::ZONE_AT, &[seconds.into()])?.object();
            Ok(words.map(|words| cx.string_to_rust(words)))
        });
        let read = |words: String| {
            let ((offset, is_summer_time), name) =
                words.split_once('/').and_then(|(facts, name)| Some((facts.split_once(' ')?, name)))?;
            Some(Zone {
                offset: offset.parse().ok()?,
                is_summer_time: is_summer_time.parse().ok()?,
                abbreviation: name.to_owned(),
            })
        };
        described.flatten().and_then(read).unwrap_or_else(Zone::utc)
    }

    fn spawn(&mut self, thread: Thread) -> Result<(), Errno> {
        self.quietly(|cx| invocation::spawn(cx, thread)).ok_or(Errno::AGAIN)
    }

    fn watches_imports(&mut self) -> bool {
        self.env.jni().tracer.is_some() || !Stubs::of(self.runtime).is_empty()
    }

    fn stub(&mut self, import: &str) -> Option<Value> {
        Stubs::of(self.runtime).value(import, &self.state.thread)
    }

    fn is_tracing(&mut self, _library: &str, import: &str) -> bool {
        self.traces_all || self.env.jni().tracer.as_ref().is_some_and(|tracer| tracer.matches(import))
    }

    fn trace(&mut self, _library: &str, call: &str) {
        self.env.jni().tracer.as_ref().inspect(|tracer| tracer.print(call, self.env.thread().id));
    }
}
