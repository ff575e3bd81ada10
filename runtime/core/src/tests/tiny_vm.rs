//! A VM with no JDK and no interpreter. Its library is made from the table of known members, with no code.

use std::any::Any;
use std::sync::Arc;

use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Text};
use dalvik_dex::write::write_file;
use dalvik_dex::{AccessFlags, Bytes, DexFile};
use dalvik_known::{self as known, Known};
use parking_lot::Mutex;

use crate::code::InstalledCode;
use crate::link::{BootLibrary, LinkPolicy, StandIns};
use crate::{Class, Engine, Field, Handle, Loader, Method, Options, Runtime, Scope, Stubs, Throws};

pub const OBJECT: &str = "Ljava/lang/Object;";
/// The one package of the [`Policy`]'s framework.
const FRAMEWORK: &[u8] = b"Lframework/";

pub fn class(descriptor: &str, superclass: &str, methods: &[&str]) -> model::Class {
    let mut class = model::Class::new(descriptor.into(), AccessFlags::PUBLIC, Some(superclass.into()));
    class.methods = methods.iter().map(|name| native(name, "()V")).collect();
    class
}

pub fn native(name: &str, descriptor: &str) -> model::Method {
    let kind = match name {
        "<clinit>" => AccessFlags::STATIC | AccessFlags::CONSTRUCTOR,
        "<init>" => AccessFlags::PUBLIC | AccessFlags::CONSTRUCTOR,
        _ => AccessFlags::PUBLIC,
    };
    model::Method::new(name.into(), descriptor.into(), kind | AccessFlags::NATIVE, None)
}

fn library_class(which: Known) -> model::Class {
    let superclass = match which.descriptor() {
        name if which == Known::Error || name.ends_with("Exception;") => Known::Throwable,
        name if name.ends_with("Error;") => Known::Error,
        _ => Known::Object,
    };
    let is_thrown = superclass != Known::Object;
    let mut made = class(which.descriptor(), superclass.descriptor(), &[]);
    made.superclass.take_if(|_| which == Known::Object);
    if matches!(which, Known::Cloneable | Known::Serializable) {
        made.access |= AccessFlags::INTERFACE | AccessFlags::ABSTRACT;
    }
    for field in known::FIELDS.iter().filter(|field| field.holders.contains(&which)) {
        let is_static = field.name.starts_with(char::is_uppercase);
        let access = if is_static { AccessFlags::STATIC } else { AccessFlags::empty() };
        made.fields.push(model::Field::new(field.name.into(), field.descriptor.into(), access));
    }
    made.methods.extend(is_thrown.then(|| native("<init>", "(Ljava/lang/String;)V")));
    made
}

struct Library(DexFile);

// SAFETY: it has no code.
unsafe impl BootLibrary for Library {
    fn file_count(&self) -> usize {
        1
    }

    fn file(&self, _: usize) -> Bytes {
        self.0.bytes().to_vec().into()
    }

    fn find_class(&self, descriptor: &[u8]) -> Option<(usize, u32)> {
        let is_it =
            |class: dalvik_dex::read::ClassDef| self.0.type_descriptor(class.class).unwrap() == descriptor;
        self.0.class_defs().flatten().position(is_it).map(|index| (0, index as u32))
    }

    fn has_package_of(&self, class: &[u8]) -> bool {
        use dalvik_dex::descriptor::package;
        Known::ALL.iter().any(|known| package(known.descriptor().as_bytes()) == package(class))
    }
}

/// Hides `framework.Hidden`, and has a stand-in for `framework.Base`.
struct Policy;

impl LinkPolicy for Policy {
    fn is_of_framework(&self, descriptor: &[u8]) -> bool {
        descriptor.starts_with(FRAMEWORK)
    }

    fn hides(&self, descriptor: &[u8]) -> bool {
        descriptor == b"Lframework/Hidden;"
    }

    fn yields(&self, _: &[u8]) -> bool {
        false
    }

    fn is_expected(&self, descriptor: &[u8]) -> bool {
        descriptor.starts_with(FRAMEWORK)
    }

    fn stand_ins_for(&self, _: &Input) -> StandIns {
        StandIns::from_iter([("Lframework/Base;".into(), false)])
    }

    fn stand_in(&self, descriptor: &[u8], _: bool) -> model::Class {
        model::Class::new(
            Text::from_mutf8(descriptor),
            AccessFlags::PUBLIC | AccessFlags::SYNTHETIC,
            Some(OBJECT.into()),
        )
    }
}

/// Runs nothing, but notes each call. A method of a class named `Faulty` throws.
#[derive(Default)]
struct Recorder(Mutex<Vec<String>>);

impl Engine for Recorder {
    fn stubs(&self) -> Stubs {
        Stubs { interpreter: 1, runtime_call: 2, deoptimize_on_return: 3 }
    }

    unsafe fn invoke(&self, cx: &mut Scope<'_>, method: &Method, _: &[u32]) -> Throws<u64> {
        self.0.lock().push(method.to_string());
        if method.class().descriptor() == b"LFaulty;" { Err(cx.throw_stack_overflow()) } else { Ok(0) }
    }

    fn class_initializing(&self, _: &mut Scope<'_>, _: &Class) {}

    unsafe fn classes_unloading(&self, _: &Runtime, _: &[Arc<InstalledCode>]) {}

    fn handle_entry_changed(&self, _: &mut Scope<'_>, _: Handle<'_>) {}

    fn field_exposed(&self, _: &mut Scope<'_>, _: &Field) {}

    fn references_pending(&self, _: &mut Scope<'_>) {}
}

/// The methods that have been called so far.
pub fn calls(cx: &Scope<'_>) -> Vec<String> {
    (cx.runtime().engine() as &dyn Any).downcast_ref::<Recorder>().unwrap().0.lock().clone()
}

/// Runs `test` in a new VM, whose library has `more` classes.
pub fn run(more: Vec<model::Class>, test: impl FnOnce(&mut Scope<'_>) -> Throws<()> + Send) {
    let classes: Vec<_> = Known::ALL.iter().copied().map(library_class).chain(more).collect();
    let library = Library(DexFile::open(write_file(&classes).unwrap(), "a tiny library").unwrap());
    let options = Options {
        max_heap: 8 << 20,
        initial_heap: None,
        stack_size: 1 << 20,
        max_code: None,
        address_room: None,
        exit_on_full_heap: false,
        gc_threads: None,
        gc_stress: false,
        verbose_gc: false,
        verbose_class: false,
        android: false,
        cache: None,
    };
    let runtime =
        Runtime::new(options, Box::<Recorder>::default(), Box::new(library), Box::new(Policy)).unwrap();
    runtime.attach(None).unwrap().enter(|cx| {
        if let Err(thrown) = cx.prepare_errors().and_then(|()| test(cx)) {
            panic!("{} was thrown", name_of_thrown(cx, Err::<(), _>(thrown)));
        }
    });
    runtime.halt(0);
    runtime.threads.join_all();
}

pub fn name_of_thrown<T>(cx: &mut Scope<'_>, outcome: Throws<T>) -> String {
    let exception = cx.catch(outcome.err().expect("nothing was thrown")).unwrap();
    cx.class_of(exception).to_string()
}

/// A program's loader, with one DEX file of these classes.
pub fn loader_of<'s>(cx: &mut Scope<'s>, classes: &[model::Class]) -> &'s Loader {
    let (runtime, input) =
        (cx.runtime(), Input::from_bytes(write_file(classes).unwrap(), "app.dex").unwrap());
    let loader = runtime.new_loader();
    loader.delegate_natively(runtime.boot_loader());
    cx.add_to_path(loader, input).unwrap();
    loader
}
