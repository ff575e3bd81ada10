//! Class initialization, by the procedure of the Java specification.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use dalvik_abi::class::INITIALIZED;
use dalvik_dex::model::Value as Constant;
use dalvik_known as known;
use parking_lot::Mutex;

use super::{Class, Definition, Known, Origin};
use crate::thread::Thread;
use crate::{Global, Ref, Scope, Thrown, Throws};

#[derive(Default)]
pub(crate) struct Initialization(Mutex<State>);

#[derive(Default)]
enum State {
    #[default]
    NotStarted,
    Running {
        thread: u64,
        waiters: Vec<Arc<Thread>>,
    },
    Done,
    /// With what the initializer threw.
    Failed(Global),
}

fn is_exhaustion(exception: Ref<'_>) -> bool {
    matches!(
        exception.class().descriptor(),
        b"Ljava/lang/OutOfMemoryError;" | b"Ljava/lang/StackOverflowError;"
    )
}

impl Scope<'_> {
    /// Returns once `class` is initialized, or is being initialized by this thread.
    #[inline]
    pub fn initialize(&mut self, class: &Class) -> Throws<()> {
        if class.is_initialized() { Ok(()) } else { self.nested(|cx| cx.initialize_slowly(class)) }
    }

    #[cold]
    fn initialize_slowly(&mut self, class: &Class) -> Throws<()> {
        self.runtime().assert_owns(class);
        // An interface's initializer may evaluate this very lambda, on any thread, so it cannot wait for its class.
        if may_be_lambda(class) {
            self.initialize_interfaces_of(class)?;
        }
        let (lock, this) = (&class.initialization.0, self.thread().id);
        loop {
            let mut state = lock.lock();
            let initializer = match &mut *state {
                State::Done => return Ok(()),
                State::Running { thread, .. } if *thread == this => return Ok(()),
                State::Running { thread, waiters } => {
                    waiters.extend(self.runtime().threads.find(this));
                    *thread
                }
                &mut State::Failed(cause) => {
                    drop(state);
                    let start = if self.is_android() { "" } else { "Could not initialize class " };
                    let message = format!("{start}{class}");
                    return Err(self.throw_caused(
                        Known::NoClassDefFoundError,
                        message,
                        Some(self.root_global(cause)),
                    ));
                }
                State::NotStarted => {
                    *state = State::Running { thread: this, waiters: Vec::new() };
                    break;
                }
            };
            drop(state);
            self.thread().awaited_class.set(Some((class.word, initializer)));
            let slept = self.sleep_until(
                None,
                |_| !matches!(*lock.lock(), State::Running { thread, .. } if thread == initializer),
            );
            self.thread().awaited_class.set(None);
            slept?;
        }

        let mut has_run_program = false;
        let outcome = self.contained(|cx| cx.run_initializers(class, &mut has_run_program));
        let ended = match (&outcome, self.pending_exception()) {
            (Ok(()), _) => {
                class.table().state.store(INITIALIZED, Ordering::Release);
                State::Done
            }
            // Only the program's own initializers are promised to run once. When the VM's or the library's work
            // is done is no concern of the program, so a lack of room at that moment must not last.
            (Err(_), Some(exception)) if !has_run_program && is_exhaustion(exception) => State::NotStarted,
            (Err(_), Some(exception)) => State::Failed(self.keep_object(class.group(), exception)),
            // The VM has halted. A waiter that has not been told yet must not run the initializer again.
            (Err(_), None) if self.runtime().exit_status().is_some() => return outcome,
            // It was the thread that was stopped, and through no fault of the class: another may try again.
            (Err(_), None) => State::NotStarted,
        };
        if let State::Running { waiters, .. } = std::mem::replace(&mut *lock.lock(), ended) {
            waiters.iter().for_each(|waiter| waiter.wake());
        }
        outcome
    }

    fn run_initializers(&mut self, class: &Class, has_run_program: &mut bool) -> Throws<()> {
        self.mirror(class)?;
        self.runtime().engine.class_initializing(self, class);
        self.store_static_values(class)?;
        if !class.is_interface() {
            class.superclass().map_or(Ok(()), |superclass| self.initialize(superclass))?;
            self.initialize_interfaces_of(class)?;
        }
        let initializer = class.declared_method(b"<clinit>", b"()V").filter(|method| method.is_static());
        let Some(initializer) = initializer else { return Ok(()) };
        *has_run_program = !class.loader().is_boot() && !initializer.is_hidden();
        self.call(initializer, &[])
            .map(drop)
            .map_err(|thrown| self.wrap_failure(thrown).unwrap_or_else(|other| other))
    }

    /// Initializes those of the interfaces of `class` that have default methods, each after its own.
    fn initialize_interfaces_of(&mut self, class: &Class) -> Throws<()> {
        let mut visited = Vec::new();
        let mut work: Vec<_> = class.interfaces().rev().map(|interface| (interface, false)).collect();
        while let Some((interface, is_expanded)) = work.pop() {
            if is_expanded
                && interface.methods().iter().any(|method| method.is_virtual() && !method.is_abstract())
            {
                self.initialize(interface)?;
            } else if !is_expanded && !visited.contains(&interface) {
                visited.push(interface);
                work.push((interface, true));
                work.extend(interface.interfaces().rev().map(|above| (above, false)));
            }
        }
        Ok(())
    }

    fn wrap_failure(&mut self, thrown: Thrown) -> Throws<Thrown> {
        let mut exception = self.catch(thrown)?;
        let error = self.known(Known::Error)?;
        if !self.class_of(exception).is_subtype_of(error) {
            exception = self.construct(known::exception_in_initializer_error::NEW, &[exception.into()])?;
        }
        Ok(self.rethrow(exception))
    }

    fn store_static_values(&mut self, class: &Class) -> Throws<()> {
        let Some(Definition { dex, def }) = class.definition() else { return Ok(()) };
        let values = self.or_throw(dex.file.static_values(&def))?;
        for (field, constant) in class.static_fields().iter().zip(&values) {
            self.nested(|cx| {
                let value = cx.constant_value(class, constant)?;
                let declared = match (constant, value.object()) {
                    (Constant::String(_), _) if field.descriptor() == b"Ljava/lang/String;" => None,
                    (_, Some(object)) => {
                        Some((cx.load_class(class.loader(), field.descriptor())?, cx.class_of(object)))
                    }
                    (_, None) => None,
                };
                if !value.fits(field.storage)
                    || declared.is_some_and(|(declared, found)| !found.is_subtype_of(declared))
                {
                    let message =
                        format!("{}: the initial value of {field} is not of its type", dex.file.origin());
                    return Err(cx.throw_new(Known::ClassFormatError, message));
                }
                let mirror = cx.mirror(class)?;
                cx.set_field_value(mirror, field, value);
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Whether it is a class such as the translator and D8 make for a lambda. A JVM makes one for each evaluation that
/// finds the call site unlinked, so there no evaluation waits for another.
fn may_be_lambda(class: &Class) -> bool {
    class.origin == Origin::Lambda
        && class.superclass().is_some_and(|superclass| superclass.superclass().is_none())
}
