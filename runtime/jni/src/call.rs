//! One call of a JNI function: its arguments, as checked values, and its result.
//!
//! What is cheap, and would otherwise crash, is checked for everyone. There are two more levels:
//!
//! | Level | For | Refuses |
//! | --- | --- | --- |
//! | *checked* | guests, and `-Xcheck:jni` | stale references, and objects of the wrong class |
//! | *strict* | `-Xcheck:jni` | what is safe but against the rules, such as reading a `short` as an `int` |

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use dalvik_abi::Storage;
use dalvik_core::{Class, Field, Handle, Method, Scope, Throws, Value};
use dalvik_dex::{descriptor, mutf8};
use dalvik_known::Known;

use crate::env::Env;
use crate::functions::Function;
use crate::side::{Cause, Failure, Incoming, Machine, Outcome, Side, fatal};
use crate::{Tracer, complain, ids};

pub struct Call<'a, 's> {
    pub cx: &'a mut Scope<'s>,
    pub env: &'a Env,
    pub side: &'a dyn Side,
    pub machine: Machine,
    pub arguments: Incoming<'a>,
    pub is_strict: bool,
    trace: Option<Box<Trace<'a>>>,
}

struct Trace<'a> {
    tracer: &'a dyn Tracer,
    arguments: Vec<String>,
    result: Option<String>,
}

/// `--trace` shows all that a traced native method calls.
pub fn is_in_traced_method(cx: &Scope<'_>, tracer: &dyn Tracer) -> bool {
    cx.java_frames().next().is_some_and(|top| tracer.matches_method(top.method))
}

/// Whether a variable that `holder` declares with this type can hold the object.
pub fn is_of_type(cx: &mut Scope<'_>, holder: &Class, declared: &[u8], object: Handle<'_>) -> Throws<bool> {
    let found = cx.class_of(object);
    if declared == b"Ljava/lang/Object;" || found == holder && found.descriptor() == declared {
        return Ok(true);
    }
    cx.load_class(holder.loader(), declared)
        .map(|declared| found.is_subtype_of(declared) || declared.is_placeless())
}

/// A primitive that native code has given, as a DEX register would hold it.
#[inline(always)]
pub fn normalized(kind: Storage, bits: u64) -> u64 {
    match kind {
        Storage::Boolean => (bits as u8 != 0).into(),
        Storage::Byte => (bits as i8 as u32).into(),
        Storage::Char => (bits as u16).into(),
        Storage::Short => (bits as i16 as u32).into(),
        Storage::Long | Storage::Double => bits,
        _ => (bits as u32).into(),
    }
}

impl<'s> Call<'_, 's> {
    /// Returns the bits of the function's result, or what is fatal.
    #[inline(always)]
    pub fn run(
        cx: &mut Scope<'s>,
        env: &Env,
        function: &Function,
        side: &dyn Side,
        machine: Machine,
        arguments: Incoming<'_>,
    ) -> Result<u64, Box<Cause>> {
        let jni = env.jni();
        let mut call = Call { cx, env, side, machine, arguments, is_strict: jni.is_strict, trace: None };
        let outcome = match jni.is_strict || jni.tracer.is_some() || env.has_exception() {
            true => call.run_watched(function),
            false => call.run_body(function),
        };
        outcome.or_else(|failure| call.fail(function, failure))
    }

    /// As `Scope::isolated`, whose closure would be given a copy of all this.
    #[inline(always)]
    fn run_body(&mut self, function: &Function) -> Outcome<u64> {
        #[cold]
        fn throw(cx: &mut Scope<'_>, panic: Box<dyn Any + Send>) -> Outcome<u64> {
            cx.isolated(|_| resume_unwind(panic))
        }
        catch_unwind(AssertUnwindSafe(|| (function.body)(self))).unwrap_or_else(|panic| throw(self.cx, panic))
    }

    #[inline(never)]
    fn run_watched(&mut self, function: &Function) -> Outcome<u64> {
        self.watch(function);
        // Java that the function runs may call other native methods, which would throw it.
        let earlier = if function.sees_exception { None } else { self.env.take_exception(self.cx) };
        let outcome = self.run_body(function);
        self.trace.take().inspect(|trace| trace.print(self.cx, function, &outcome));
        earlier.inspect(|&exception| self.env.set_exception(self.cx, exception));
        outcome
    }

    #[cold]
    fn fail(&mut self, function: &Function, failure: Failure) -> Result<u64, Box<Cause>> {
        match failure {
            Failure::Thrown => {
                self.env.hold_exception(self.cx, dalvik_core::Thrown::PENDING);
                Ok(function.failure)
            }
            Failure::Fatal(cause) => Err(Box::new(Cause(format!("{}: {}", function.name, cause.0)))),
        }
    }

    fn watch(&mut self, function: &Function) {
        let (env, name) = (self.env, &function.name);
        let is_traced = |tracer: &&dyn Tracer| {
            tracer.matches(&format!("JNI.{name}")) || is_in_traced_method(self.cx, *tracer)
        };
        let tracer = env.jni().tracer.as_deref().filter(is_traced);
        self.trace = tracer.map(|tracer| Box::new(Trace { tracer, arguments: Vec::new(), result: None }));
        if self.is_strict && env.has_exception() && !function.may_follow_exception() {
            complain(
                self.cx,
                format_args!("WARNING in native method: {name} is called with an exception pending"),
            );
        }
        if self.is_strict && !env.criticals.borrow().is_empty() && !name.ends_with("Critical") {
            complain(
                self.cx,
                format_args!("WARNING in native method: {name} is called in a critical region"),
            );
        }
    }

    #[inline]
    pub fn is_checked(&self) -> bool {
        self.is_strict || self.machine == Machine::Guest
    }

    /// Fails under `-Xcheck:jni`, and otherwise lets the function do the harmless thing.
    #[inline]
    pub fn frown(&self, cause: std::fmt::Arguments<'_>) -> Outcome<()> {
        if self.is_strict { Err(fatal(cause)) } else { Ok(()) }
    }

    #[inline]
    pub fn is_traced(&self) -> bool {
        self.trace.is_some()
    }

    /// Shows an argument in the trace.
    #[inline(always)]
    pub fn note(&mut self, show: impl FnOnce() -> String) {
        if let Some(trace) = &mut self.trace {
            std::hint::cold_path();
            trace.arguments.push(show());
        }
    }

    #[inline(always)]
    pub fn note_result(&mut self, show: impl FnOnce() -> String) {
        if let Some(trace) = &mut self.trace {
            trace.result = Some(show());
        }
    }

    #[inline(always)]
    pub fn note_value(&mut self, value: Value<'_>, kind: Storage) {
        if let Some(trace) = &mut self.trace {
            trace.note(self.cx, value, kind);
        }
    }

    /// An argument that the trace leaves out.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        *self.arguments.general.split_off_first().expect("fixed parameters are in registers")
    }

    #[inline(always)]
    pub fn int(&mut self) -> i32 {
        let value = self.word() as i32;
        self.note(|| value.to_string());
        value
    }

    #[inline(always)]
    pub fn pointer(&mut self) -> u64 {
        let address = self.word();
        self.note(|| format!("{address:#x}"));
        address
    }

    pub fn nullable_text(&mut self) -> Outcome<Option<Vec<u8>>> {
        let address = self.word();
        self.text_at(address)
    }

    pub fn text_at(&mut self, address: u64) -> Outcome<Option<Vec<u8>>> {
        let text = (address != 0).then(|| self.side.c_string(address)).transpose()?;
        self.note(|| {
            text.as_ref().map_or("NULL".to_owned(), |text| format!("{:?}", String::from_utf8_lossy(text)))
        });
        Ok(text)
    }

    pub fn text(&mut self) -> Outcome<Vec<u8>> {
        self.nullable_text()?.ok_or_else(|| fatal("a name is NULL"))
    }

    #[inline(always)]
    pub fn decode(&self, bits: u64) -> Outcome<Option<Handle<'s>>> {
        // SAFETY: the tables are up to date while a thread runs.
        self.decode_raw(bits).map(|object| unsafe { self.cx.root_raw(object) })
    }

    /// The result goes stale at the next safepoint.
    #[inline(always)]
    pub fn decode_raw(&self, bits: u64) -> Outcome<u32> {
        let object = self.env.decode(bits, self.is_checked());
        object.ok_or_else(|| fatal(format_args!("{bits:#x} is no reference, or is a deleted one")))
    }

    #[inline(always)]
    pub fn nullable(&mut self) -> Outcome<Option<Handle<'s>>> {
        let bits = self.word();
        let object = self.decode(bits)?;
        self.note_value(object.into(), Storage::Reference);
        Ok(object)
    }

    #[inline(always)]
    pub fn object(&mut self) -> Outcome<Handle<'s>> {
        self.nullable()?.ok_or_else(|| fatal("an object is NULL"))
    }

    /// An instance of a class of the library.
    #[inline]
    pub fn instance_of(&mut self, class: Known) -> Outcome<Handle<'s>> {
        let object = self.object()?;
        self.require_instance(object, class)
    }

    #[inline]
    pub fn require_instance(&mut self, object: Handle<'s>, class: Known) -> Outcome<Handle<'s>> {
        let (wanted, found) = (self.cx.known(class)?, self.cx.class_of(object));
        if found.is_subtype_of(wanted) {
            Ok(object)
        } else {
            Err(fatal(format_args!("a {found} is no {wanted}")))
        }
    }

    #[inline]
    pub fn class(&mut self) -> Outcome<&'s Class> {
        let object = self.nullable()?.ok_or_else(|| fatal("a class is NULL"))?;
        self.cx
            .mirrored_class(object)
            .ok_or_else(|| fatal(format_args!("a {} is no class", self.cx.class_of(object))))
    }

    /// A class that the member's id makes needless.
    #[inline]
    pub fn redundant_class(&mut self) -> Outcome<Option<&'s Class>> {
        if self.is_strict {
            return self.class().map(Some);
        }
        self.word();
        Ok(None)
    }

    #[inline(always)]
    pub fn method(&mut self) -> Outcome<&'s Method> {
        let id = self.word();
        let method =
            ids::method(self.cx, id).ok_or_else(|| fatal(format_args!("{id:#x} is no method id")))?;
        self.note(|| method.to_string());
        Ok(method)
    }

    #[inline(always)]
    pub fn field(&mut self) -> Outcome<&'s Field> {
        let id = self.word();
        let field =
            ids::field(self.cx, self.env, id).ok_or_else(|| fatal(format_args!("{id:#x} is no field id")))?;
        self.note(|| field.to_string());
        Ok(field)
    }

    /// The value that native code means by `bits`.
    #[inline(always)]
    pub fn value_of(&mut self, kind: Storage, bits: u64) -> Outcome<Value<'s>> {
        let value = match kind {
            Storage::Reference => self.decode(bits)?.into(),
            // SAFETY: it is no reference.
            _ => unsafe { Value::from_bits(self.cx, Some(kind), normalized(kind, bits)) },
        };
        self.note_value(value, kind);
        Ok(value)
    }

    /// If types are checked, fails unless a variable that `holder` declares with this type can hold the value.
    #[inline]
    pub fn check_type(&mut self, holder: &Class, declared: &[u8], value: Value<'_>) -> Outcome<()> {
        match value.object().filter(|_| self.is_checked()) {
            Some(object) if !is_of_type(self.cx, holder, declared, object)? => Err(fatal(format_args!(
                "a {} is no {}",
                self.cx.class_of(object),
                descriptor::java_name(declared)
            ))),
            _ => Ok(()),
        }
    }

    /// The bits of a result.
    #[inline(always)]
    pub fn give(&mut self, value: Value<'_>, kind: Storage) -> Outcome<u64> {
        if let Some(trace) = &mut self.trace {
            trace.note_result(self.cx, value, kind);
        }
        match value {
            Value::Object(_) if !self.env.locals.has_room_for(1) => {
                Err(fatal("there are too many local references"))
            }
            Value::Object(object) => Ok(self.env.new_local(self.cx, object)),
            Value::Int(value) => Ok(i64::from(value) as u64),
            _ => Ok(value.to_bits(self.cx)),
        }
    }

    #[inline(always)]
    pub fn give_object(&mut self, object: impl Into<Option<Handle<'s>>>) -> Outcome<u64> {
        self.give(Value::Object(object.into()), Storage::Reference)
    }

    pub fn give_class(&mut self, class: Option<&Class>) -> Outcome<u64> {
        let mirror = class.map(|class| self.cx.mirror(class)).transpose()?;
        self.give_object(mirror)
    }

    #[inline]
    pub fn give_boolean(&mut self, value: bool) -> Outcome<u64> {
        self.give(value.into(), Storage::Boolean)
    }

    #[inline(always)]
    pub fn give_size(&mut self, size: usize) -> Outcome<u64> {
        self.give(Value::Long(size as i64), Storage::Long)
    }

    pub fn throw(&mut self, class: Known, message: impl std::fmt::Display) -> Failure {
        self.cx.throw_new(class, message).into()
    }

    /// For the name of a member that is not there.
    pub fn throw_name(&mut self, class: Known, name: &[u8]) -> Failure {
        self.throw(class, mutf8::decode_lossy(name))
    }
}

impl Trace<'_> {
    #[cold]
    fn note(&mut self, cx: &Scope<'_>, value: Value<'_>, kind: Storage) {
        self.arguments.push(self.show(cx, value, kind));
    }

    #[cold]
    fn note_result(&mut self, cx: &Scope<'_>, value: Value<'_>, kind: Storage) {
        self.result = Some(self.show(cx, value, kind));
    }

    fn show(&self, cx: &Scope<'_>, value: Value<'_>, kind: Storage) -> String {
        let class = value.object().and_then(|object| cx.mirrored_class(object));
        class.map_or_else(|| self.tracer.show(cx, value, kind), |class| format!("{class}.class"))
    }

    #[cold]
    fn print(&self, cx: &Scope<'_>, function: &Function, outcome: &Outcome<u64>) {
        let ending = match (outcome, cx.pending_exception()) {
            (Ok(_), _) => self.result.as_ref().map(|result| format!(" = {result}")).unwrap_or_default(),
            (Err(Failure::Thrown), Some(exception)) => format!(" threw {}", exception.class()),
            (Err(Failure::Thrown), None) => " was stopped".to_owned(),
            (Err(Failure::Fatal(_)), _) => " failed".to_owned(),
        };
        self.tracer
            .print(&format!("JNI.{}({}){ending}", function.name, self.arguments.join(", ")), cx.thread().id);
    }
}
