//! Throwing and catching. A Java exception crosses Rust frames as an `Err`, and waits in its thread.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::{RuntimeCheck, Storage};
use dalvik_known::{self as known, Known, KnownField};

use crate::object::{Space, Text};
use crate::stack::Maker;
use crate::{Class, Handle, Ref, Scope};

/// Says that the thread has a pending exception, or is being terminated.
#[derive(Debug)]
#[must_use]
pub struct Thrown(());

impl Thrown {
    /// For code that has seen [`crate::thread::Thread::is_unwinding`].
    pub const PENDING: Self = Self(());
}

pub type Throws<T> = Result<T, Thrown>;

/// A [`RuntimeCheck`] that has failed, with what its message needs.
#[derive(Clone, Copy)]
pub enum Fault<'a> {
    NullPointer,
    Index { index: i32, length: i32 },
    DivisionByZero,
    Cast { from: &'a Class, to: &'a Class },
    Store { value: &'a Class, array: &'a Class },
}

impl Fault<'_> {
    #[inline]
    pub fn check(self) -> RuntimeCheck {
        match self {
            Self::NullPointer => RuntimeCheck::Null,
            Self::Index { .. } => RuntimeCheck::Bounds,
            Self::DivisionByZero => RuntimeCheck::Zero,
            Self::Cast { .. } => RuntimeCheck::Cast,
            Self::Store { .. } => RuntimeCheck::Store,
        }
    }

    /// All that its exception depends on, but for the stack.
    #[inline]
    pub fn operands(self) -> [u32; 3] {
        let [first, second] = match self {
            Self::NullPointer | Self::DivisionByZero => [0, 0],
            Self::Index { index, length } => [index, length].map(i32::cast_unsigned),
            Self::Cast { from, to } => [from.word.0, to.word.0],
            Self::Store { value, array } => [value.word.0, array.word.0],
        };
        [first, second, self.check() as u32]
    }

    fn hotspot_message(self) -> Option<String> {
        Some(match self {
            Self::NullPointer => return None,
            Self::Index { index, length } => format!("Index {index} out of bounds for length {length}"),
            Self::DivisionByZero => "/ by zero".to_owned(),
            Self::Cast { from, to } => format!("class {from} cannot be cast to class {to}"),
            Self::Store { value, .. } => value.to_string(),
        })
    }

    fn art_message(self) -> Option<String> {
        Some(match self {
            Self::NullPointer => return None,
            Self::Index { index, length } => format!("length={length}; index={index}"),
            Self::DivisionByZero => "divide by zero".to_owned(),
            Self::Cast { from, to } => format!("{} cannot be cast to {}", from.type_name(), to.type_name()),
            Self::Store { value, array } => {
                format!("{} cannot be stored in an array of type {}", value.type_name(), array.type_name())
            }
        })
    }
}

/// The fields of an exception that start with the value of a static one.
const DEFAULTS: [(KnownField, KnownField); 2] = [
    (known::throwable::STACK_TRACE, known::throwable::UNASSIGNED_STACK),
    (known::throwable::SUPPRESSED_EXCEPTIONS, known::throwable::SUPPRESSED_SENTINEL),
];

impl<'s> Scope<'s> {
    /// Whether the VM answers as ART does, where that is not as HotSpot does.
    pub fn is_android(&self) -> bool {
        self.runtime().options.android
    }

    /// # Safety
    /// It is a `Throwable`.
    #[inline]
    pub unsafe fn throw_unchecked(&self, exception: Ref<'_>) -> Thrown {
        if !self.thread().is_terminating() {
            self.thread().exception.store(exception.raw(), Relaxed);
        }
        Thrown::PENDING
    }

    /// # Panics
    /// If it is no `Throwable`.
    pub fn rethrow(&self, exception: Handle<'_>) -> Thrown {
        assert!(self.class_of(exception).extends(Known::Throwable), "what is thrown is no Throwable");
        // SAFETY: that was the check.
        unsafe { self.throw_unchecked(self.get(exception)) }
    }

    /// The pending exception; `None` if there is none, as during termination.
    #[inline]
    pub fn pending_exception(&self) -> Option<Ref<'_>> {
        // SAFETY: it is a root, and the result borrows `self`.
        unsafe { Ref::from_raw(self.base(), self.thread().exception.load(Relaxed)) }
    }

    /// Takes the pending exception. Termination cannot be caught, and stays an `Err`.
    pub fn catch(&self, thrown: Thrown) -> Throws<Handle<'s>> {
        let exception = self.root(self.pending_exception().ok_or(thrown)?);
        self.thread().exception.store(0, Relaxed);
        Ok(exception)
    }

    /// Takes the pending exception if it is of this library class.
    pub fn catch_only(&mut self, thrown: Thrown, class: Known) -> Throws<Handle<'s>> {
        let exception = self.catch(thrown)?;
        let class = self.known(class)?;
        if self.class_of(exception).is_subtype_of(class) {
            Ok(exception)
        } else {
            Err(self.rethrow(exception))
        }
    }

    fn throw_result(&self, made: Throws<Handle<'_>>) -> Thrown {
        made.map_or_else(|thrown| thrown, |exception| self.rethrow(exception))
    }

    /// Throws a new exception of a library class, made by its constructor that takes a message.
    #[cold]
    pub fn throw_new(&mut self, class: Known, message: impl Display) -> Thrown {
        self.throw_caused(class, message, None)
    }

    #[cold]
    pub fn throw_caused(&mut self, class: Known, message: impl Display, cause: Option<Handle<'_>>) -> Thrown {
        // Java cannot report that the classes which it needs for reporting are missing.
        assert!(self.runtime().spare_out_of_memory.get().is_some(), "while booting: {class:?}: {message}");
        let made = self.new_string(&message.to_string()).and_then(|message| {
            let exception = self.construct(class.constructor_with_message(), &[message.into()])?;
            if cause.is_some() {
                self.get(exception).set(known::throwable::CAUSE, self.get_nullable(cause));
            }
            Ok(exception)
        });
        self.throw_result(made)
    }

    /// Throws an exception whose constructors add nothing to `Throwable`'s, without running any Java.
    #[cold]
    pub fn throw_simple(&mut self, class: Known, message: Option<&str>) -> Thrown {
        let made = self.simple_exception(class, message);
        let made = made.and_then(|exception| exception.ok_or_else(|| self.heap_exhausted()));
        self.throw_result(made)
    }

    pub fn throw_null_pointer(&mut self) -> Thrown {
        self.throw_fault(Fault::NullPointer)
    }

    #[cold]
    pub fn throw_fault(&mut self, fault: Fault<'_>) -> Thrown {
        let made = self.exception_for(fault);
        self.throw_result(made)
    }

    /// Its class follows from the kind of fault. Any error in making it is thrown instead.
    pub fn exception_for(&mut self, fault: Fault<'_>) -> Throws<Handle<'s>> {
        if let Some(copy) = self.repeat_exception(fault.operands()) {
            return Ok(self.root(copy));
        }
        let made = self.make_exception_for(fault)?;
        self.remember_exception(fault.operands(), made);
        Ok(made)
    }

    fn make_exception_for(&mut self, fault: Fault<'_>) -> Throws<Handle<'s>> {
        let class = match fault {
            Fault::NullPointer => Known::NullPointerException,
            Fault::Index { .. } => Known::ArrayIndexOutOfBoundsException,
            Fault::DivisionByZero => Known::ArithmeticException,
            Fault::Cast { .. } => Known::ClassCastException,
            Fault::Store { .. } => Known::ArrayStoreException,
        };
        let message = if self.is_android() { fault.art_message() } else { fault.hotspot_message() };
        let exception =
            self.simple_exception(class, message.as_deref())?.ok_or_else(|| self.heap_exhausted())?;
        // The library then asks for a message when one is wanted, which is made from the top of the trace.
        if matches!(fault, Fault::NullPointer)
            && self.java_frames().next().is_some_and(|top| !top.method.is_hidden())
        {
            self.get(exception).set(known::null_pointer_exception::EXTENDED_MESSAGE_STATE, 1);
        }
        Ok(exception)
    }

    #[cold]
    pub fn throw_stack_overflow(&mut self) -> Thrown {
        self.start_cascade();
        // That of an app's main thread.
        self.throw_simple(Known::StackOverflowError, self.is_android().then_some("stack size 8188KB"))
    }

    #[cold]
    pub fn throw_out_of_memory(&mut self, message: &str) -> Thrown {
        let spare =
            *self.runtime().spare_out_of_memory.get().unwrap_or_else(|| panic!("while booting: {message}"));
        let made = self.simple_exception(Known::OutOfMemoryError, Some(message));
        let made = made.map(|error| error.unwrap_or_else(|| self.root_global(spare)));
        self.throw_result(made)
    }

    /// Readies what must be thrown when there is neither heap nor stack. It is the first Java that a VM runs.
    pub fn prepare_errors(&mut self) -> Throws<()> {
        for class in [Known::String, Known::Class, Known::StackOverflowError] {
            let class = self.known(class)?;
            self.initialize(class)?;
        }
        self.primitive_array_class(Storage::Int)?;
        let error = self.simple_exception(Known::OutOfMemoryError, Some("Java heap space"))?;
        let error = self.get(error.expect("the smallest heap holds one exception"));
        // It is shared, and with this field null it takes no suppressed exceptions.
        error.set(known::throwable::SUPPRESSED_EXCEPTIONS, None::<Ref<'_>>);
        self.runtime().spare_out_of_memory.get_or_init(|| self.new_global(error));
        Ok(())
    }

    /// `None` if the heap is full.
    fn simple_exception(&mut self, class: Known, message: Option<&str>) -> Throws<Option<Handle<'s>>> {
        let (class, throwable) = (self.known(class)?, self.known(Known::Throwable)?);
        self.initialize(class)?;
        let Some(exception) = self.allocate_instance(class, Space::Young) else { return Ok(None) };
        if let Some(message) = message {
            let Some(message) = self.allocate_string(&Text::from_str(message), Space::Young)? else {
                return Ok(None);
            };
            self.get(exception).set(known::throwable::DETAIL_MESSAGE, Some(self.get(message)));
        }
        let (statics, object) =
            (self.existing_mirror(throwable).expect("it is initialized"), self.get(exception));
        object.set(known::throwable::CAUSE, Some(object));
        for (field, default) in DEFAULTS {
            object.set(field, statics.get::<Option<Ref<'_>>>(throwable.known_field(default)));
        }
        self.store_trace(exception, Maker::Vm)?;
        Ok(Some(exception))
    }
}
