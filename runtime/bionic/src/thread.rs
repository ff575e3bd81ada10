//! A thread of the guest's: its processor, its stack, and the embedder's ways in.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use dalvik_arm64::{Cpu, PAGE_SIZE, Protection};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::kernel::signals::ThreadSignals;
use crate::libc::pthread::{self, Lifetime, Start};
use crate::space::{Charge, Pages};
use crate::wait::Bell;
use crate::{Arguments, Crash, Failure, Host, Library, LibraryFile, LoadError, Process, Returned, Value};
use crate::{heap, libc, linker};

const MAIN_STACK: u64 = 8 << 20;
pub(crate) const DEFAULT_STACK: u64 = 1 << 20;
/// Wide enough that a large frame does not step over it.
const GUARD: u64 = 64 << 10;

/// Offsets in the pages above a thread's stack, whose address is its `pthread_t`.
pub(crate) mod block {
    pub const ID: u64 = 0x10;
    pub const ERRNO: u64 = 0x20;
    pub const RESOLVER_ERROR: u64 = 0x24;
    /// What `TPIDR_EL0` points to. Bionic's slots lie around it.
    pub const THREAD_POINTER: u64 = 0x100;
    pub const SELF_SLOT: u64 = THREAD_POINTER + 8;
    pub const STACK_GUARD_SLOT: u64 = THREAD_POINTER + 40;
    pub const CALENDAR: u64 = 0x180;
    /// For the functions that return a string of their own.
    pub const SHORT_TEXT: u64 = 0x200;
    pub const LINKER_ERROR: u64 = 0x400;
    pub const BASE_NAME: u64 = 0x1000;
    pub const FOLDER_NAME: u64 = 0x2000;
    pub const SIZE: u64 = 0x3000;
}

/// One thread's way into the guest. It must be used by one thread of the system's at a time.
pub struct Thread {
    pub(crate) process: Arc<Process>,
    pub(crate) cpu: RefCell<Cpu>,
    pub(crate) shared: Arc<Shared>,
    pub(crate) calls: Calls,
    pub(crate) free_blocks: RefCell<heap::Cache>,
    pub(crate) locals: libc::Locals,
    pub(crate) tls_blocks: RefCell<linker::tls::Blocks>,
    /// What it is to run, if the guest made it.
    pub(crate) start: Option<Start>,
}

/// The calls of the guest that are under way on a thread.
#[derive(Default)]
pub(crate) struct Calls {
    pub by_embedder: Cell<u32>,
    pub by_imports: Cell<u32>,
    /// How many the embedder has ever made.
    pub serial: Cell<u64>,
    /// The function of its latest that has not ended.
    pub entry: Cell<u64>,
    /// The most that any import has needed.
    pub working_memory: RefCell<Option<Charge>>,
}

/// The part of a thread that other threads see.
pub(crate) struct Shared {
    pub id: i32,
    pub block: u64,
    pub stack: Range<u64>,
    pub name: Mutex<Vec<u8>>,
    pub bell: Bell,
    pub is_stopped: AtomicBool,
    pub signals: ThreadSignals,
    pub lifetime: Lifetime,
    _pages: Pages,
}

/// Stops a [`Thread`] from any other, whether it runs or waits.
#[derive(Clone)]
pub struct Stopper(Arc<Shared>);

impl Stopper {
    /// Ends the thread's present calls with [`Failure::Stopped`], and its later ones until [`Self::resume`].
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        self.0.bell.alert();
    }

    pub fn resume(&self) {
        self.0.is_stopped.store(false, Ordering::SeqCst);
    }
}

/// The threads that are alive, or wait to be joined, by their `pthread_t`.
#[derive(Default)]
pub(crate) struct Threads {
    all: Mutex<FxHashMap<u64, Arc<Shared>>>,
    made: AtomicI32,
    is_shut_down: AtomicBool,
}

impl Threads {
    pub fn get(&self, handle: u64) -> Option<Arc<Shared>> {
        self.all.lock().get(&handle).cloned()
    }

    /// In the order of their ids.
    pub fn list(&self) -> Vec<Arc<Shared>> {
        let mut all: Vec<_> = self.all.lock().values().cloned().collect();
        all.sort_by_key(|thread| thread.id);
        all
    }

    pub fn remove(&self, thread: &Shared) {
        self.all.lock().remove(&thread.block);
    }

    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down.load(Ordering::SeqCst)
    }

    pub fn stop_all(&self) {
        self.is_shut_down.store(true, Ordering::SeqCst);
        self.all.lock().values().for_each(|thread| thread.bell.alert());
    }
}

impl Thread {
    pub(crate) fn for_embedder(process: &Arc<Process>) -> Outcome<Thread> {
        let is_main = process.threads.made.load(Ordering::Relaxed) == 0;
        Thread::new(process, if is_main { MAIN_STACK } else { DEFAULT_STACK }, None, None)
    }

    /// Its stack is `given_stack`, or else new pages of `stack_size`.
    pub(crate) fn new(
        process: &Arc<Process>,
        stack_size: u64,
        given_stack: Option<Range<u64>>,
        start: Option<Start>,
    ) -> Outcome<Thread> {
        let (memory, space) = (process.memory(), &process.space);
        let stack_size = if given_stack.is_some() { 0 } else { stack_size.next_multiple_of(PAGE_SIZE) };
        let number = process.threads.made.fetch_add(1, Ordering::Relaxed);
        let id = process.config.process_id.wrapping_add(number);
        let pages = Pages::reserve(space, GUARD + stack_size + block::SIZE)?;
        let (bottom, block) = (pages.range.start + GUARD, pages.range.end - block::SIZE);
        space.protect(bottom..pages.range.end, Protection::READ_WRITE)?;
        let label = if number == 0 { "[stack]".into() } else { format!("[anon:stack_and_tls:{id}]") };
        space.name(bottom..pages.range.end, &label, None);
        memory.write(block + block::ID, id)?;
        memory.write(block + block::SELF_SLOT, block)?;
        let guard: u64 = memory.read(linker::system::variable("__stack_chk_guard"))?;
        memory.write(block + block::STACK_GUARD_SLOT, guard)?;

        let stack = given_stack.unwrap_or(bottom..block);
        let mut cpu = Cpu::new(Arc::clone(memory), process.config.tier);
        cpu.regs.tpidr = block + block::THREAD_POINTER;
        cpu.regs.set_sp(stack.end & !15);
        let name = process.config.name.as_bytes();
        let shared = Arc::new(Shared {
            id,
            block,
            stack,
            name: Mutex::new(name[name.len().saturating_sub(pthread::MAX_NAME)..].to_vec()),
            bell: Bell::new(cpu.interrupter()),
            is_stopped: AtomicBool::new(false),
            signals: ThreadSignals::default(),
            lifetime: Lifetime::new(start.as_ref()),
            _pages: pages,
        });
        process.threads.all.lock().insert(block, Arc::clone(&shared));
        Ok(Thread {
            process: Arc::clone(process),
            cpu: RefCell::new(cpu),
            shared,
            calls: Calls::default(),
            free_blocks: RefCell::default(),
            locals: libc::Locals::default(),
            tls_blocks: RefCell::default(),
            start,
        })
    }

    pub fn process(&self) -> &Arc<Process> {
        &self.process
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::clone(&self.shared))
    }

    /// Calls a function of the guest's. After a failure, the locks that the call took have been released.
    pub fn call(&self, host: &mut dyn Host, function: u64, arguments: &[Value]) -> Result<Returned, Failure> {
        Guest::enter(self, host, function, |g| g.invoke(function, arguments))
    }

    /// Loads a library and those that it needs, and runs their constructors, unless it is loaded already.
    pub fn load_library(&self, host: &mut dyn Host, name: &str) -> Result<Library, LoadError> {
        Guest::enter(self, host, 0, |g| linker::open(g, linker::Request::Named(name), 0))?
    }

    /// The same, for a file that the embedder has read.
    pub fn load_file(&self, host: &mut dyn Host, file: LibraryFile) -> Result<Library, LoadError> {
        Guest::enter(self, host, 0, |g| linker::open(g, linker::Request::File(file), 0))?
    }

    /// Looks in a library and those that it needs, as `dlsym` does. That may run guest code, to choose a function.
    pub fn symbol(&self, host: &mut dyn Host, library: &Library, name: &str) -> Result<Option<u64>, Failure> {
        Guest::enter(self, host, 0, |g| linker::symbol_of(g, library, name.as_bytes()))
    }

    /// Runs a thread that was given to [`Host::spawn`] to its end. If it crashes, so does the call that made it, if
    /// that is still under way, and so does one that joins it.
    pub fn run(&self, host: &mut dyn Host) -> Result<(), Failure> {
        pthread::run(self, host)
    }

    /// Runs the destructors of a thread of the embedder's that is about to end.
    pub fn finish(&self, host: &mut dyn Host) -> Result<(), Failure> {
        Guest::enter(self, host, 0, pthread::run_destructors)
    }

    /// The arguments of the [`Host::call`] that is under way. Take them before calling the guest again.
    pub fn arguments(&self) -> Arguments<'_> {
        Arguments::of_call(&self.cpu.borrow().regs, self.process.memory(), 0)
    }

    /// Where the [`Host::call`] that is under way will return to.
    pub fn caller(&self) -> u64 {
        self.cpu.borrow().regs.x(30)
    }

    /// A crash at the place that the guest has reached, for a [`Host::call`] to fail with.
    #[cold]
    pub fn crash(&self, cause: impl ToString) -> Failure {
        let describe = |address| self.process.describe(address);
        // A call may be its function's last instruction, so what it returns to can be in another.
        let place = |(depth, address): (usize, u64)| describe(address.wrapping_sub(4 * depth.min(1) as u64));
        let frames = self.return_addresses().into_iter().enumerate().map(place).collect();
        let entry = describe(self.calls.entry.get());
        Failure::Crash(Box::new(Crash { cause: cause.to_string(), frames, entry }))
    }

    /// `malloc`, whose blocks the guest may free.
    pub fn allocate(&self, size: u64) -> Option<u64> {
        self.process.heap.allocate(&mut self.free_blocks.borrow_mut(), size).ok()
    }

    /// `free`. It fails if that is no block in use.
    pub fn free(&self, address: u64) -> Result<(), Failure> {
        let freed = self.process.heap.free(&mut self.free_blocks.borrow_mut(), address);
        freed.map_err(|_| self.crash(format!("{address:#x} is not a block of the heap that is in use")))
    }

    /// The present instruction, and the calls that led to it.
    pub(crate) fn return_addresses(&self) -> Vec<u64> {
        const MOST: usize = 32;
        let (regs, memory) = (&self.cpu.borrow().regs, self.process.memory());
        let mut addresses = vec![regs.pc];
        // Only there is it certain that the link register has not been saved or reused.
        if !memory.protection(regs.pc).is_some_and(|page| page.contains(Protection::EXECUTE)) {
            addresses.push(regs.x(30));
        }
        let mut frame = regs.x(29);
        while addresses.len() < MOST
            && let Ok(record) = memory.read::<u128>(frame)
        {
            addresses.push((record >> 64) as u64);
            frame = Some(record as u64).filter(|&next| next > frame).unwrap_or(0);
        }
        addresses.retain(|&address| address != linker::system::RETURN);
        addresses
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        let cache = self.free_blocks.get_mut();
        self.tls_blocks.get_mut().free_all(&self.process.heap, cache);
        self.process.heap.take_back(cache);
        self.shared.lifetime.end(&self.process, &self.shared);
    }
}
