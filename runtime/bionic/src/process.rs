//! What the guest's threads share.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use dalvik_arm64::{Memory, Tier};

use crate::heap::Heap;
use crate::kernel::Kernel;
use crate::libc::Libc;
use crate::liblog::Log;
use crate::libz::Streams;
use crate::linker::{self, Linker};
use crate::space::Space;
use crate::thread::Threads;
use crate::wait::Waiters;
use crate::{Place, Thread};

#[derive(Clone, Debug)]
pub struct Config {
    /// The app's package, which is the name of its process.
    pub name: String,
    /// Where relative paths start.
    pub working_folder: PathBuf,
    pub process_id: i32,
    pub user_id: u32,
    /// The most bytes that the guest may map for use, or have the host hold for it.
    pub memory_limit: u64,
    /// The most threads that the guest may have made and not yet joined.
    pub max_threads: usize,
    pub max_open_files: usize,
    pub tier: Tier,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            name: "app_process64".into(),
            working_folder: "/".into(),
            process_id: std::process::id() as i32,
            user_id: 10_123,
            memory_limit: 1 << 30,
            max_threads: 256,
            max_open_files: 256,
            tier: Tier::default(),
        }
    }
}

pub struct Process {
    pub(crate) config: Config,
    pub(crate) started: Instant,
    pub(crate) space: Arc<Space>,
    pub(crate) heap: Heap,
    pub(crate) linker: Linker,
    pub(crate) threads: Threads,
    pub(crate) waiters: Waiters,
    pub(crate) kernel: Kernel,
    pub(crate) libc: Libc,
    pub(crate) log: Log,
    pub(crate) zlib: Streams,
}

impl Process {
    /// How many functions the embedder may have.
    pub const HOST_FUNCTIONS: usize = 4096;

    /// A process with only the system's libraries in it.
    pub fn new(config: Config) -> io::Result<Arc<Process>> {
        let space = Arc::new(Space::new(config.memory_limit)?);
        let too_small = |_| io::Error::other("the limit on memory leaves no room for the system's libraries");
        let process = Process {
            started: Instant::now(),
            heap: Heap::new(Arc::clone(&space)),
            linker: Linker::new(&space).map_err(too_small)?,
            threads: Threads::default(),
            waiters: Waiters::default(),
            kernel: Kernel::new(&config),
            libc: Libc::default(),
            log: Log::default(),
            zlib: Streams::default(),
            space,
            config,
        };
        crate::libc::start(&process).map_err(too_small)?;
        Ok(Arc::new(process))
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.space.memory
    }

    /// A thread for one of the embedder's to call the guest with. The first is the main thread.
    pub fn new_thread(self: &Arc<Self>) -> io::Result<Thread> {
        Thread::for_embedder(self).map_err(|_| io::Error::other("native code has no memory left for a stack"))
    }

    /// An address at which the guest can call [`crate::Host::call`] with `index`.
    pub fn host_function(&self, index: usize) -> u64 {
        assert!(index < Self::HOST_FUNCTIONS);
        linker::system::host_function(index)
    }

    pub fn describe(&self, address: u64) -> Place {
        self.linker.describe(self.memory(), address)
    }

    /// Stops every thread, now and from now on, and writes shared mappings to their files.
    pub fn shut_down(&self) {
        self.threads.stop_all();
        self.kernel.alarm.cancel();
        self.kernel.shared_mappings.write_all_back(self.memory());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.shut_down();
    }
}
