//! Words what a call did: its result or exception, and all that the main class's static fields lead to.

use std::collections::VecDeque;
use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::iter::successors;

use dalvik_abi::Storage;
use dalvik_core::{Class, Field, Handle, Ref, Scope, Throws, Value};
use dalvik_known as known;
use rustc_hash::{FxHashMap, FxHasher};

/// How many objects are looked into after one call.
const MAX_OBJECTS: usize = 64;

pub(super) struct Outcome {
    /// If two outcomes differ, they do so in a line that both have.
    pub lines: Vec<String>,
    pub ending: Ending,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Return,
    Exception,
    /// An exception with an empty stack trace.
    Untraced,
    /// A `java.lang.Error`, which need not come at the same point in both runs.
    Error,
}

pub(super) fn outcome<'s>(cx: &mut Scope<'s>, result: Throws<Value<'s>>, main: &Class) -> Outcome {
    let result = result.map_err(|thrown| cx.catch(thrown).expect("nothing halts the VM"));
    let statics = cx.mirror(main).expect("an initialized class has its mirror");
    let mut walk = Walk { cx, numbers: FxHashMap::default(), pending: VecDeque::new(), line: String::new() };
    match result {
        Ok(value) => walk.value(format_args!("returns"), value),
        Err(exception) => walk.exception(exception),
    }
    let mut lines = vec![std::mem::take(&mut walk.line)];
    walk.fields(statics, main.static_fields());
    lines.push(std::mem::take(&mut walk.line));
    while let Some((number, object)) = walk.pending.pop_front().filter(|_| lines.len() < MAX_OBJECTS) {
        walk.object(number, object);
        lines.push(std::mem::take(&mut walk.line));
    }
    let is_error = |exception| {
        let cause = |&wrapper: &Handle<'s>| {
            let target = cx.class_of(wrapper).find_field(b"target", b"Ljava/lang/Throwable;")?;
            if let Value::Object(cause) = cx.field_value(wrapper, target) { cause } else { None }
        };
        let classes = successors(Some(exception), cause).map(|each| cx.class_of(each));
        classes.flat_map(Class::self_and_superclasses).any(|class| class.descriptor() == b"Ljava/lang/Error;")
    };
    let ending = match result {
        Ok(_) => Ending::Return,
        Err(exception) if is_error(exception) => Ending::Error,
        Err(exception) if cx.stack_trace(exception).is_empty() => Ending::Untraced,
        Err(_) => Ending::Exception,
    };
    Outcome { lines, ending }
}

struct Walk<'a, 's> {
    cx: &'a Scope<'s>,
    /// Objects are numbered in the order that they are met, so that sharing shows.
    numbers: FxHashMap<u32, usize>,
    pending: VecDeque<(usize, Handle<'s>)>,
    line: String,
}

impl<'s> Walk<'_, 's> {
    fn put(&mut self, text: std::fmt::Arguments) {
        self.line.write_fmt(text).expect("writing to a string cannot fail");
    }

    fn exception(&mut self, exception: Handle<'s>) {
        let cx = self.cx;
        self.value(
            format_args!("throws {}", cx.class_of(exception)),
            Value::Object(cx.object_field(exception, known::throwable::DETAIL_MESSAGE)),
        );
        for frame in cx.stack_trace(exception) {
            self.put(format_args!("at {}+{:#x} ", frame.method, frame.pc));
        }
    }

    /// Every NaN is worded alike, since Java leaves their bits open.
    fn value(&mut self, name: std::fmt::Arguments, value: Value<'s>) {
        self.put(format_args!("{name}:"));
        match value {
            Value::Void => self.put(format_args!("void")),
            Value::Int(int) => self.put(format_args!("{int}")),
            Value::Long(long) => self.put(format_args!("{long}")),
            Value::Float(float) => self.put(format_args!("{float:?}")),
            Value::Double(double) => self.put(format_args!("{double:?}")),
            Value::Object(None) => self.put(format_args!("null")),
            Value::Object(Some(object)) => self.reference(object),
        }
        self.line.push(' ');
    }

    fn reference(&mut self, object: Handle<'s>) {
        let (cx, class) = (self.cx, self.cx.class_of(object));
        if class.descriptor() == b"Ljava/lang/String;" {
            let text = cx.object_field(object, known::string::VALUE).map(|_| cx.string_to_rust(object));
            self.put(format_args!("{:?}", text.as_deref().unwrap_or("an unconstructed string")));
        } else if let Some(mirrored) = cx.get(object).mirrored_class() {
            self.put(format_args!("{mirrored}.class"));
        } else if class
            .superclass()
            .is_some_and(|superclass| superclass.descriptor() == b"Ljava/lang/Number;")
        {
            // The identity of a box is not promised.
            self.put(format_args!("{class}("));
            self.fields(object, class.instance_fields());
            self.line.push(')');
        } else {
            let next = self.numbers.len();
            let number = *self.numbers.entry(cx.get(object).raw()).or_insert(next);
            self.pending.extend((number == next).then_some((number, object)));
            self.put(format_args!("#{number}"));
        }
    }

    /// Those that hold zero or null are left out.
    fn fields(&mut self, object: Handle<'s>, fields: &[Field]) {
        for field in fields {
            let value = self.cx.field_value(object, field);
            if value.to_bits(self.cx) != 0 {
                self.value(format_args!("{}", String::from_utf8_lossy(field.name())), value);
            }
        }
    }

    fn object(&mut self, number: usize, object: Handle<'s>) {
        let (cx, class) = (self.cx, self.cx.class_of(object));
        self.put(format_args!("#{number} is a {class} "));
        match class.component().and_then(Class::storage) {
            Some(Storage::Reference) => {
                let elements = Vec::from_iter(
                    (0..cx.get(object).length()).map(|index| cx.get(object).element::<Option<Ref>>(index)),
                );
                for run in elements.chunk_by(|first, next| first == next) {
                    self.value(format_args!("{}", run.len()), Value::Object(cx.root_nullable(run[0])));
                }
            }
            Some(storage) => self.put(format_args!(
                "of {} with hash {:x}",
                cx.get(object).length(),
                hash(cx.get(object), storage)
            )),
            None => {
                let own = class.self_and_superclasses().filter(|class| !class.loader().is_boot());
                own.for_each(|class| self.fields(object, class.instance_fields()));
            }
        }
    }
}

fn hash(array: Ref<'_>, storage: Storage) -> u64 {
    let mut hasher = FxHasher::default();
    let mut real = |value: f64| (!value.is_nan()).then(|| value.to_bits()).hash(&mut hasher);
    match storage {
        Storage::Float => array.to_vec::<f32>().iter().for_each(|&value| real(value.into())),
        Storage::Double => array.to_vec::<f64>().iter().for_each(|&value| real(value)),
        Storage::Long => array.to_vec::<i64>().hash(&mut hasher),
        Storage::Int => array.to_vec::<i32>().hash(&mut hasher),
        Storage::Short => array.to_vec::<i16>().hash(&mut hasher),
        Storage::Char => array.to_vec::<u16>().hash(&mut hasher),
        Storage::Byte => array.to_vec::<i8>().hash(&mut hasher),
        _ => (0..array.length()).for_each(|index| array.element::<bool>(index).hash(&mut hasher)),
    }
    hasher.finish()
}
