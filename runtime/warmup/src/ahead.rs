//! Threads that translate the classes that a program is likely to load next, and verify the methods that it has.
//!
//! They know nothing of the VM, load no class, and keep no error: whoever wants that class meets it again.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use dalvik_dex::code::{IndexKind, Instruction};
use dalvik_dex::input::{Input, Packed};
use dalvik_dex::read::Table;
use dalvik_dex::{Bytes, DexFile, descriptor, mutf8};
use parking_lot::{Condvar, Mutex, MutexGuard, RwLock};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Key, Lessons, Shared, translation};

/// A program that loads fewer classes starts no thread.
const CLASSES_BEFORE_START: usize = 24;
const MOST_THREADS: usize = 4;
/// Java's threads and the compiler's go first.
const NICENESS: i32 = 10;
/// The oldest guesses are dropped beyond these.
const MOST_JOBS: usize = 4096;
const MOST_READY_BYTES: usize = 8 << 20;
/// About twice what translating takes. After that the thread that is at it may not be getting a core.
const WAIT_PER_BYTE: Duration = Duration::from_nanos(200);

/// The files and folders that one loader searches.
#[derive(Default)]
pub struct SearchPath {
    inputs: RwLock<Vec<Arc<Input>>>,
    /// The descriptors that have been looked for.
    tried: Mutex<FxHashSet<Key>>,
}

impl SearchPath {
    pub fn push(&self, input: Arc<Input>) {
        self.inputs.write().push(input);
    }

    fn find_once(&self, descriptor: &[u8]) -> Option<Packed> {
        self.tried.lock().insert(Key::of(descriptor)).then_some(())?;
        let name = mutf8::decode_lossy(descriptor::internal_name(descriptor));
        // Reading from a folder could block, or take what a pipe holds.
        let inputs = self.inputs.read().clone();
        inputs
            .iter()
            .filter(|input| input.is_archive())
            .find_map(|input| input.packed_class_file(&name).ok()?)
    }
}

pub struct Ahead(Arc<Board>);

struct Board {
    state: Mutex<State>,
    has_jobs: Condvar,
    has_finished: Condvar,
    shared: Arc<Shared>,
}

enum Job {
    /// The classes that the code at this offset names.
    Operands(Arc<Lessons>, u32),
    /// All the classes that a file names.
    Neighbours(Arc<Lessons>),
    Translate(Arc<SearchPath>, Box<[u8]>),
    Verify(Arc<Lessons>),
}

/// The order in which jobs are taken. Within each, the newest goes first.
#[derive(Clone, Copy)]
enum Urgency {
    Soon,
    Perhaps,
    Idle,
}

enum Progress {
    Started,
    Ready(Bytes),
    /// The program has it, or it has been dropped.
    Gone,
}

#[derive(Default)]
struct State {
    jobs: [VecDeque<Job>; 3],
    progress: FxHashMap<Key, Progress>,
    /// What has been made ready, the oldest first.
    made: VecDeque<Key>,
    ready_bytes: usize,
    classes_seen: usize,
    threads: Vec<JoinHandle<()>>,
    is_stopped: bool,
}

impl State {
    fn add(&mut self, urgency: Urgency, job: Job) {
        let jobs = &mut self.jobs[urgency as usize];
        if jobs.len() == MOST_JOBS {
            jobs.pop_front();
        }
        jobs.push_back(job);
    }

    fn take(&mut self, key: Key) -> Option<Bytes> {
        let Progress::Ready(made) = self.progress.insert(key, Progress::Gone)? else { return None };
        self.ready_bytes -= made.len();
        Some(made)
    }
}

impl Ahead {
    pub fn new(shared: Arc<Shared>) -> Self {
        let (state, has_jobs, has_finished) = Default::default();
        Self(Arc::new(Board { state, has_jobs, has_finished, shared }))
    }

    /// Takes the translation if it has been made, or soon will be. Otherwise it is left to the caller.
    pub fn claim(&self, key: Key, class_file: &Packed) -> Option<Bytes> {
        let mut state = self.0.state.lock();
        if state.threads.is_empty() {
            return None;
        }
        let size = class_file.inflated_size().unwrap_or(class_file.bytes().len() as u64);
        let is_started = |state: &mut State| matches!(state.progress.get(&key), Some(Progress::Started));
        self.0.has_finished.wait_while_for(&mut state, is_started, WAIT_PER_BYTE * size as u32);
        state.take(key)
    }

    pub fn expect_neighbours(&self, lessons: &Arc<Lessons>) {
        let mut state = self.0.state.lock();
        state.classes_seen += 1;
        if state.classes_seen == CLASSES_BEFORE_START && !state.is_stopped {
            let spare_cores = std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
            let start = |_| {
                let board = Arc::clone(&self.0);
                std::thread::Builder::new().name("ahead".to_owned()).spawn(move || board.work()).ok()
            };
            state.threads.extend((0..spare_cores.min(MOST_THREADS)).map_while(start));
        }
        if !state.threads.is_empty() {
            state.add(Urgency::Perhaps, Job::Neighbours(Arc::clone(lessons)));
            state.add(Urgency::Idle, Job::Verify(Arc::clone(lessons)));
            self.0.has_jobs.notify_one();
        }
    }

    pub fn expect_operands(&self, lessons: &Arc<Lessons>, code_offset: u32) {
        let mut state = self.0.state.lock();
        if !state.threads.is_empty() {
            state.add(Urgency::Soon, Job::Operands(Arc::clone(lessons), code_offset));
            self.0.has_jobs.notify_one();
        }
    }

    pub fn stop(&self) {
        let stopped = State { is_stopped: true, ..State::default() };
        let State { threads, .. } = std::mem::replace(&mut *self.0.state.lock(), stopped);
        self.0.has_jobs.notify_all();
        threads.into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Board {
    fn work(&self) {
        // On Linux, that is a property of each thread.
        let _ = rustix::process::nice(NICENESS);
        let mut state = self.state.lock();
        while !state.is_stopped {
            let mut urgencies = [Urgency::Soon, Urgency::Perhaps, Urgency::Idle].into_iter();
            match urgencies.find_map(|urgency| Some((urgency, state.jobs[urgency as usize].pop_back()?))) {
                Some((urgency, job)) => MutexGuard::unlocked(&mut state, || _ = self.run(urgency, job)),
                None => self.has_jobs.wait(&mut state),
            }
        }
    }

    fn run(&self, urgency: Urgency, job: Job) -> Option<()> {
        match job {
            Job::Operands(lessons, offset) => {
                let (file, code) = (&lessons.file, lessons.file.code_item(offset).ok()?);
                let types = code.bytecode.instructions().filter_map(|each| named_type(file, &each.ok()?));
                self.expect(urgency, lessons.path.as_ref()?, file, types);
            }
            Job::Neighbours(lessons) => {
                self.expect(
                    urgency,
                    lessons.path.as_ref()?,
                    &lessons.file,
                    0..lessons.file.count(Table::Types),
                );
            }
            Job::Translate(path, descriptor) => {
                let class_file = path.find_once(&descriptor)?;
                let file = DexFile::open(self.translate(&class_file)?, class_file.origin().clone()).ok()?;
                for class in file.class_defs().flatten() {
                    let interfaces = file.interfaces(&class).ok()?;
                    self.expect(urgency, &path, &file, class.superclass.into_iter().chain(interfaces.iter()));
                }
            }
            Job::Verify(lessons) => {
                for class in lessons.file.class_defs().flatten() {
                    lessons
                        .file
                        .class_data(&class)
                        .ok()?
                        .methods()
                        .for_each(|each| lessons.verify_ahead(each));
                }
            }
        }
        Some(())
    }

    /// Queues these types of `file`, to be taken in their order.
    fn expect(
        &self,
        urgency: Urgency,
        path: &Arc<SearchPath>,
        file: &DexFile,
        types: impl Iterator<Item = u32>,
    ) {
        let mut seen = FxHashSet::default();
        let descriptors =
            types.filter(|&index| seen.insert(index)).filter_map(|index| file.type_descriptor(index).ok());
        let is_new = |descriptor: &&[u8]| {
            descriptor.starts_with(b"L")
                && !descriptor.starts_with(b"Ljava/")
                && !path.tried.lock().contains(&Key::of(descriptor))
        };
        let jobs: Vec<_> =
            descriptors.filter(is_new).map(|each| Job::Translate(Arc::clone(path), each.into())).collect();
        let mut state = self.state.lock();
        jobs.into_iter().rev().for_each(|job| state.add(urgency, job));
        self.has_jobs.notify_all();
    }

    fn translate(&self, class_file: &Packed) -> Option<Bytes> {
        let key = Key::of_class_file(class_file);
        let mut state = self.state.lock();
        if state.progress.contains_key(&key) || self.shared.store.as_ref().is_some_and(|store| store.has(key))
        {
            return None;
        }
        state.progress.insert(key, Progress::Started);
        let made = MutexGuard::unlocked(&mut state, || translation::make(class_file).ok());
        let is_wanted = matches!(state.progress.insert(key, Progress::Gone), Some(Progress::Started));
        if let Some(made) = made.clone().filter(|_| is_wanted) {
            state.ready_bytes += made.len();
            state.progress.insert(key, Progress::Ready(made));
            state.made.push_back(key);
        }
        while state.ready_bytes > MOST_READY_BYTES
            && let Some(oldest) = state.made.pop_front()
        {
            state.take(oldest);
        }
        self.has_finished.notify_all();
        made
    }
}

/// The class that running `instruction` loads.
fn named_type(file: &DexFile, instruction: &Instruction) -> Option<u32> {
    match instruction.op.index_kind()? {
        IndexKind::Type => Some(instruction.index),
        IndexKind::Field => file.field_id(instruction.index).ok().map(|field| field.class),
        IndexKind::Method => file.method_id(instruction.index).ok().map(|method| method.class),
        _ => None,
    }
}
