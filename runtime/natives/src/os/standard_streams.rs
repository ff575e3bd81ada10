//! Where a VM's standard streams go.

use std::io::{Read, Write};
use std::os::fd::OwnedFd;

use dalvik_core::Runtime;
use parking_lot::Mutex;

use super::descriptor::{Descriptor, Descriptors, Source};

#[derive(Default)]
pub enum Input {
    /// The process's own.
    #[default]
    Inherit,
    Descriptor(OwnedFd),
    /// The VM cannot stop a thread while it is in this reader: one that may wait should be a descriptor.
    Reader(Box<dyn Read + Send>),
}

#[derive(Default)]
pub enum Output {
    /// The process's own.
    #[default]
    Inherit,
    Descriptor(OwnedFd),
    /// It is flushed after each write. The VM cannot stop a thread while it is in this writer.
    Writer(Box<dyn Write + Send>),
}

#[derive(Default)]
pub struct StandardStreams {
    pub input: Input,
    pub output: Output,
    pub error: Output,
}

impl StandardStreams {
    /// Makes these the streams of `runtime`, from its next read or write on.
    pub fn install(self, runtime: &Runtime) {
        self.put_in(runtime.extension());
    }

    pub(super) fn put_in(self, descriptors: &Descriptors) {
        let input = match self.input {
            Input::Inherit => Source::Inherited(rustix::stdio::stdin()),
            Input::Descriptor(fd) => Source::Owned(fd),
            Input::Reader(reader) => Source::Reader(Mutex::new(reader)),
        };
        let output = |output, inherited| match output {
            Output::Inherit => Source::Inherited(inherited),
            Output::Descriptor(fd) => Source::Owned(fd),
            Output::Writer(writer) => Source::Writer(Mutex::new(writer)),
        };
        let sources = [
            input,
            output(self.output, rustix::stdio::stdout()),
            output(self.error, rustix::stdio::stderr()),
        ];
        for (number, source) in sources.into_iter().enumerate() {
            descriptors.replace(number, Descriptor::new(source)).expect("these numbers are always there");
        }
    }
}
