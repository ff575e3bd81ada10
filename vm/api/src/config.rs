//! What a VM is built from.

use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use dalvik_dex::input::{ClassPath, Input};
use dalvik_natives::{AssertionRule, Output, StandardStreams};

use super::{Error, Result};
use dalvik_engine::JitMode;
use dalvik_engine::Pattern;
use dalvik_engine::machine::MachineOptions;

/// The settings of a [`Vm`](super::Vm). Each method returns the changed configuration.
#[derive(Default)]
#[must_use]
pub struct Config {
    pub(super) options: MachineOptions,
    /// The class path is these, and then the sources.
    pub(super) opened: Vec<Input>,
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

    /// Whether, and when, methods are compiled.
    pub fn jit(mut self, mode: JitMode) -> Self {
        self.options.jit.mode = mode;
        self
    }

    /// Sets a system property.
    pub fn property(mut self, key: &str, value: &str) -> Self {
        self.options.library.properties.push((key.to_owned(), value.to_owned()));
        self
    }

    /// Turns on the `assert` statements of the program's classes.
    pub fn enable_assertions(mut self) -> Self {
        self.options.library.assertions.push(AssertionRule { target: String::new(), enabled: true });
        self
    }

    /// Denies files, the network, processes, the environment, native libraries and raw memory, with a
    /// `SecurityException`. It is no boundary against a determined attacker: see `docs/sandbox.md`.
    pub fn sandbox(mut self) -> Self {
        self.options.library.sandbox = true;
        self
    }

    /// Lets a sandboxed program read and change the files in a folder, which must exist when the VM starts.
    pub fn grant_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.library.granted_folders.push(folder.into());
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

    /// For the command line, which has settings that are not stable, and opens its inputs to look into them.
    #[doc(hidden)]
    pub fn from_parts(options: MachineOptions, inputs: Vec<Input>) -> Self {
        Self { options, opened: inputs, ..Self::default() }
    }
}
