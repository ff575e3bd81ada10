//! What a VM is built from.

use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::Arc;

use dalvik_dex::input::{ClassPath, Input};
use dalvik_natives::{AssertionRule, Output, StandardStreams};

use super::{Error, JitOption, Result};
use dalvik_engine::JitMode;
use dalvik_engine::Pattern;
use dalvik_engine::machine::MachineOptions;

/// The settings of a [`Vm`](super::Vm). Each method returns the changed configuration.
#[derive(Default)]
#[must_use]
pub struct Config {
    pub(super) options: MachineOptions,
    /// The class path is these, and then the sources.
    pub(super) opened: Vec<Arc<Input>>,
    pub(super) sources: Vec<Source>,
    pub(super) streams: StandardStreams,
}

/// Where standard output or standard error goes.
#[non_exhaustive]
pub enum Stream {
    /// To the host process's own. This is the default.
    Inherit,
    /// To a file, pipe or socket.
    Descriptor(OwnedFd),
    /// To a writer. A thread cannot be stopped while it is in the writer, so that must not wait for long.
    /// Nor may it call into the VM.
    Writer(Box<dyn Write + Send>),
}

impl Stream {
    fn into_output(self) -> Output {
        match self {
            Self::Inherit => Output::Inherit,
            Self::Descriptor(descriptor) => Output::Descriptor(descriptor),
            Self::Writer(writer) => Output::Writer(writer),
        }
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Path(PathBuf),
    Bytes { name: String, bytes: Vec<u8> },
}

pub(super) fn open(sources: Vec<Source>) -> Result<Vec<Input>> {
    let mut class_path = ClassPath::default();
    let add = |source| match source {
        Source::Path(path) => class_path.add_path(&path),
        Source::Bytes { name, bytes } => {
            Input::from_bytes(bytes, name.as_str()).map(|input| class_path.add(input))
        }
    };
    sources.into_iter().try_for_each(add).map_err(|cause| Error::Input(cause.to_string()))?;
    Ok(class_path.into_inputs())
}

impl Config {
    /// An empty class path, the JIT on, and the host process's standard streams.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a DEX, APK, JAR, ZIP or class file, or a folder of class files, to the end of the class path.
    /// It must not change while the VM lives.
    pub fn class_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.push(Source::Path(path.into()));
        self
    }

    /// Adds the contents of such a file to the end of the class path. Messages call it `name`.
    pub fn class_bytes(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.sources.push(Source::Bytes { name: name.to_owned(), bytes: bytes.into() });
        self
    }

    /// The most bytes that objects may take, as `-Xmx`. The default is a quarter of the machine's memory.
    pub fn max_heap(mut self, bytes: usize) -> Self {
        self.options.runtime.max_heap = bytes;
        self
    }

    /// The same as a share, from 0 to 1, of the memory that the machine and the control group allow.
    pub fn max_heap_share(mut self, share: f64) -> Self {
        self.options.set_heap_share(share);
        self
    }

    /// How many bytes may fill before a full collection, as `-Xms`.
    pub fn initial_heap(mut self, bytes: usize) -> Self {
        self.options.runtime.initial_heap = Some(bytes);
        self
    }

    /// Makes a full heap end the VM with status 3, as `-XX:+ExitOnOutOfMemoryError`.
    pub fn exit_on_full_heap(mut self) -> Self {
        self.options.runtime.exit_on_full_heap = true;
        self
    }

    /// About how many bytes classes may take outside the heap, as `-XX:MaxMetaspaceSize`. In the sandbox, the
    /// default is 1 GiB.
    pub fn max_metaspace(mut self, bytes: usize) -> Self {
        self.options.library.max_metadata = Some(bytes);
        self
    }

    /// The bytes of stack that Java may use on each thread, as `-Xss`. On a thread of the host's, it also
    /// stops 256 KiB short of the end of that thread's own stack.
    pub fn stack_size(mut self, bytes: usize) -> Self {
        self.options.runtime.stack_size = bytes;
        self
    }

    /// How many threads that Java has started may be alive at once. One more is an `OutOfMemoryError`.
    /// In the sandbox, the default is 2,048.
    pub fn max_threads(mut self, count: usize) -> Self {
        self.options.library.max_threads = Some(count);
        self
    }

    /// The most threads that work on a collection. With 0, the default, there is one for each core, up to 16.
    pub fn gc_threads(mut self, count: usize) -> Self {
        self.options.runtime.gc_threads = NonZeroUsize::new(count);
        self
    }

    /// How many processors the program is told that it has. With 0, the default, they are counted.
    pub fn processors(mut self, count: usize) -> Self {
        self.options.library.processors = NonZeroUsize::new(count);
        self
    }

    /// Names a `dalvik-run` command, to be `bin/java` of `java.home`. That is then a folder in the user's cache,
    /// which is [made](super::make_java_home) when the program first needs it. Without this, and in the sandbox,
    /// nothing is written, and only the VM's own code can read the files of `java.home`.
    pub fn launcher(mut self, executable: impl Into<PathBuf>) -> Self {
        self.options.library.launcher = Some(executable.into());
        self
    }

    /// Lets the VM start from what earlier runs of the same class path have left in a folder, which is made if need be,
    /// and add to it: see [`Vm::save_cache`](super::Vm::save_cache). Whoever can write there as this user can make the VM run
    /// their code. Without this, and in the sandbox, there is no cache.
    pub fn cache_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.cache_folder = Some(folder.into());
        self
    }

    /// Whether, and when, methods are compiled.
    pub fn jit(mut self, mode: JitMode) -> Self {
        self.options.jit.mode = mode;
        self
    }

    /// Watches or steers the JIT.
    pub fn jit_option(mut self, option: JitOption) -> Self {
        option.apply(&mut self.options);
        self
    }

    /// Sets a system property.
    pub fn property(mut self, key: &str, value: &str) -> Self {
        self.options.library.properties.push((key.to_owned(), value.to_owned()));
        self
    }

    /// Turns on the `assert` statements of the program's classes.
    pub fn enable_assertions(self) -> Self {
        self.assertions("", true)
    }

    /// Turns `assert` statements on or off, as `-ea:` and `-da:` do. The target is a class, a package followed by
    /// `...`, or empty for all of the program's classes.
    pub fn assertions(mut self, target: &str, enabled: bool) -> Self {
        self.options.library.assertions.push(AssertionRule { target: target.to_owned(), enabled });
        self
    }

    /// Denies files, the network, processes, the environment, native libraries and raw memory, with a
    /// `SecurityException`. It is no boundary against a determined attacker: see `docs/guide/sandbox.md`.
    pub fn sandbox(mut self) -> Self {
        self.options.library.sandbox = true;
        self
    }

    /// Lets a sandboxed program read and change the files in a folder, which must exist when the VM starts.
    pub fn grant_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.library.granted_folders.push(folder.into());
        self
    }

    /// Ends the message of each of the sandbox's denials with this text, which can name the host's ways out.
    pub fn denial_advice(mut self, text: &'static str) -> Self {
        self.options.library.denial_advice = text;
        self
    }

    /// Where `System.in` reads from. A thread cannot be stopped while it is in the reader, which must not call into
    /// the VM.
    pub fn stdin(mut self, reader: impl Read + Send + 'static) -> Self {
        self.streams.input = dalvik_natives::Input::Reader(Box::new(reader));
        self
    }

    /// Makes `System.in` read from a file, pipe or socket.
    pub fn stdin_descriptor(mut self, descriptor: impl Into<OwnedFd>) -> Self {
        self.streams.input = dalvik_natives::Input::Descriptor(descriptor.into());
        self
    }

    /// Where `System.out` goes.
    pub fn stdout(mut self, stream: Stream) -> Self {
        self.streams.output = stream.into_output();
        self
    }

    /// Where `System.err` goes.
    pub fn stderr(mut self, stream: Stream) -> Self {
        self.streams.error = stream.into_output();
        self
    }

    /// Prints each call of the methods that match, to the process's standard error. A pattern is a name such
    /// as `a.b.C.method`, in which `*` stands for any text, or several joined by commas.
    pub fn trace(mut self, pattern: &str) -> Self {
        self.options.traced = Some(Pattern::new(pattern));
        self
    }

    /// Checks how native libraries use JNI, as `-Xcheck:jni`.
    pub fn check_jni(mut self) -> Self {
        self.options.jni.is_strict = true;
        self
    }

    /// What ends the process when the VM halts, once it has loaded a library for this machine. A thread that is in such a
    /// library cannot be stopped, so without this the VM's end waits until each has returned.
    pub fn exit_process_by(mut self, exit: impl Fn(i32) + Send + Sync + 'static) -> Self {
        self.options.jni.exit = Some(std::sync::Arc::new(exit));
        self
    }

    /// Adds to the options that `RuntimeMXBean.getInputArguments` reports. It has no other effect.
    pub fn input_argument(mut self, option: impl Into<String>) -> Self {
        self.options.library.input_arguments.push(option.into());
        self
    }

    /// Prints each collection to standard output, as `-verbose:gc`.
    pub fn verbose_gc(mut self) -> Self {
        self.options.runtime.verbose_gc = true;
        self
    }

    /// Prints each class that is loaded to standard output, as `-verbose:class`.
    pub fn verbose_class(mut self) -> Self {
        self.options.runtime.verbose_class = true;
        self
    }

    /// For testing: collects, and moves objects, after every 64 KiB allocated.
    pub fn gc_stress(mut self) -> Self {
        self.options.runtime.gc_stress = true;
        self
    }

    /// Whether the library and the framework answer as on a device. The default is that they do if an APK, a bundle or an
    /// Android library is on the class path.
    pub fn android(mut self, is_on: bool) -> Self {
        self.options.android = Some(is_on);
        self
    }

    /// Changes the device that an app sees, by lines as `build.prop` has them or as `adb shell getprop` prints them.
    pub fn device(mut self, properties: &str) -> Result<Self> {
        self.options.library.device.change(properties).map_err(|cause| Error::Input(cause.to_string()))?;
        Ok(self)
    }

    /// Keeps an app's private files and preferences in a folder, which is made if need be. Without this they end with the VM.
    pub fn app_storage(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.library.storage_folder = Some(folder.into());
        self
    }

    /// Keeps a copy of each DEX file that the program loads for itself in a folder, which must exist.
    pub fn save_dex(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.library.dex_folder = Some(folder.into());
        self
    }

    /// Lets Java install handlers of signals, so that Ctrl-C runs its shutdown hooks. They are the whole process's.
    pub fn handle_signals(mut self) -> Self {
        self.options.library.handle_signals = true;
        self
    }

    /// Reads a size as `-Xmx` takes it: bytes, or with a suffix kibibytes and so on.
    pub fn parse_size(text: &str) -> Option<usize> {
        let unit = ['k', 'm', 'g', 't'].iter().position(|&unit| text.to_ascii_lowercase().ends_with(unit));
        let (digits, shift) = unit.map_or((text, 0), |unit| (&text[..text.len() - 1], 10 * (unit + 1)));
        digits.parse::<usize>().ok()?.checked_mul(1 << shift)
    }

    /// The same settings and class path, for another VM. Its standard streams are the host process's.
    pub fn duplicate(&self) -> Self {
        let (options, sources) = (self.options.clone(), self.sources.clone());
        Self { options, sources, opened: Vec::new(), streams: StandardStreams::default() }
    }

    /// The bytes of stack that a thread of the host's needs, for Java to have all of [`Self::stack_size`] on it.
    pub fn host_stack_size(&self) -> usize {
        dalvik_core::thread::os_stack_size(self.options.runtime.stack_size)
    }
}
