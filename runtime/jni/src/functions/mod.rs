//! The functions of a `JNIEnv`, in the order of `jni.h`.

mod arrays;
mod buffers;
mod classes;
mod exceptions;
mod fields;
mod methods;
mod references;
mod registration;
mod strings;

use std::sync::LazyLock;

pub use arrays::Critical;
pub use classes::calling_loader;
use dalvik_abi::{PRIMITIVES, Storage};
use methods::{Dispatch, Form};
pub use registration::is_known_version;

use crate::call::Call;
use crate::side::{Outcome, fatal};

/// The first four slots are reserved.
pub const SLOTS: usize = 236;

type Body = dyn Fn(&mut Call<'_, '_>) -> Outcome<u64> + Send + Sync;

pub struct Function {
    pub name: String,
    /// It returns the bits of its result, whatever the type.
    pub body: Box<Body>,
    /// The result if it throws.
    pub failure: u64,
    /// Whether it deals with the pending exception itself.
    pub sees_exception: bool,
    pub gives_float: bool,
}

impl Function {
    pub fn may_follow_exception(&self) -> bool {
        let starts = ["Exception", "Release", "Delete", "MonitorExit", "PushLocalFrame", "PopLocalFrame"];
        starts.iter().any(|start| self.name.starts_with(start))
    }
}

pub static FUNCTIONS: LazyLock<Box<[Function; SLOTS]>> = LazyLock::new(|| {
    let mut table = Table(Vec::with_capacity(SLOTS));
    table.add_basics();
    table.add_members();
    table.add_strings();
    table.add_arrays();
    table.add_the_rest();
    table
        .0
        .into_boxed_slice()
        .try_into()
        .unwrap_or_else(|_| unreachable!("there is a function for each slot"))
});

struct Table(Vec<Function>);

/// `Int` and the like, in the order of `jni.h`.
fn primitives() -> impl Iterator<Item = (String, Storage)> {
    ["Z", "B", "C", "S", "I", "J", "F", "D"].into_iter().map(|descriptor| {
        let primitive = PRIMITIVES.iter().find(|each| each.descriptor == descriptor).expect("it is one");
        (primitive.name[..1].to_uppercase() + &primitive.name[1..], primitive.storage)
    })
}

fn variables() -> impl Iterator<Item = (String, Storage)> {
    std::iter::once(("Object".to_owned(), Storage::Reference)).chain(primitives())
}

const FORMS: [(&str, Form); 3] = [("", Form::Variadic), ("V", Form::List), ("A", Form::Array)];

impl Table {
    fn add(
        &mut self,
        name: impl Into<String>,
        body: impl Fn(&mut Call<'_, '_>) -> Outcome<u64> + Send + Sync + 'static,
    ) {
        let (name, body) = (name.into(), Box::new(body));
        let sees_exception = name.starts_with("Exception") || name.starts_with("Throw");
        self.0.push(Function { name, body, failure: 0, sees_exception, gives_float: false });
    }

    fn last(&mut self) -> &mut Function {
        self.0.last_mut().expect("one has just been added")
    }

    /// One that gives `JNI_OK` or `JNI_ERR`, or nothing at all.
    fn add_action(
        &mut self,
        name: impl Into<String>,
        body: impl Fn(&mut Call<'_, '_>) -> Outcome<()> + Send + Sync + 'static,
    ) {
        self.add(name, move |call| body(call).map(|()| 0));
        self.last().failure = u64::MAX;
    }

    fn add_basics(&mut self) {
        for slot in 0..4 {
            self.add(format!("reserved{slot}"), |_| Err(fatal("this slot has no function")));
        }
        self.add("GetVersion", registration::version);
        self.add("DefineClass", classes::define);
        self.add("FindClass", classes::find);
        self.add("FromReflectedMethod", methods::from_reflected);
        self.add("FromReflectedField", fields::from_reflected);
        self.add("ToReflectedMethod", methods::to_reflected);
        self.add("GetSuperclass", classes::superclass);
        self.add("IsAssignableFrom", classes::is_assignable);
        self.add("ToReflectedField", fields::to_reflected);
        self.add_action("Throw", exceptions::throw);
        self.add_action("ThrowNew", exceptions::throw_new);
        self.add("ExceptionOccurred", exceptions::occurred);
        self.add_action("ExceptionDescribe", exceptions::describe);
        self.add_action("ExceptionClear", exceptions::clear);
        self.add_action("FatalError", exceptions::give_up);
        self.add_action("PushLocalFrame", references::push_frame);
        self.add("PopLocalFrame", references::pop_frame);
        self.add("NewGlobalRef", |call| references::new_shared(call, &call.env.shared().global));
        self.add_action("DeleteGlobalRef", |call| references::delete_shared(call, &call.env.shared().global));
        self.add_action("DeleteLocalRef", references::delete_local);
        self.add("IsSameObject", references::is_same);
        self.add("NewLocalRef", references::new_local);
        self.add_action("EnsureLocalCapacity", references::ensure_capacity);
        self.add("AllocObject", classes::allocate);
        for (suffix, form) in FORMS {
            self.add(format!("NewObject{suffix}"), move |call| methods::new_object(call, form));
        }
        self.add("GetObjectClass", classes::of_object);
        self.add("IsInstanceOf", classes::is_instance);
    }

    fn add_members(&mut self) {
        self.add("GetMethodID", |call| methods::find(call, false));
        self.add_calls("", Dispatch::Virtual);
        self.add_calls("Nonvirtual", Dispatch::Exact);
        self.add_fields("", false);
        self.add("GetStaticMethodID", |call| methods::find(call, true));
        self.add_calls("Static", Dispatch::Static);
        self.add_fields("Static", true);
    }

    fn add_calls(&mut self, prefix: &str, dispatch: Dispatch) {
        for (name, result) in
            variables().map(|(name, kind)| (name, Some(kind))).chain([("Void".to_owned(), None)])
        {
            for (suffix, form) in FORMS {
                let name = format!("Call{prefix}{name}Method{suffix}");
                self.add(name, move |call| methods::invoke(call, dispatch, form, result));
                self.last().gives_float = result.is_some_and(Storage::is_floating);
            }
        }
    }

    fn add_fields(&mut self, prefix: &str, is_static: bool) {
        self.add(format!("Get{prefix}FieldID"), move |call| fields::find(call, is_static));
        for (name, kind) in variables() {
            self.add(format!("Get{prefix}{name}Field"), move |call| fields::get(call, is_static, kind));
            self.last().gives_float = kind.is_floating();
        }
        for (name, kind) in variables() {
            self.add_action(format!("Set{prefix}{name}Field"), move |call| {
                fields::set(call, is_static, kind)
            });
        }
    }

    fn add_strings(&mut self) {
        self.add("NewString", strings::from_units);
        self.add("GetStringLength", strings::length);
        self.add("GetStringChars", strings::units);
        self.add_action("ReleaseStringChars", strings::release);
        self.add("NewStringUTF", strings::from_utf);
        self.add("GetStringUTFLength", |call| {
            strings::utf_length(call).map(|length| length.min(i32::MAX as u64))
        });
        self.add("GetStringUTFChars", strings::utf);
        self.add_action("ReleaseStringUTFChars", strings::release);
    }

    fn add_arrays(&mut self) {
        self.add("GetArrayLength", arrays::length);
        self.add("NewObjectArray", arrays::new_of_objects);
        self.add("GetObjectArrayElement", arrays::element);
        self.add_action("SetObjectArrayElement", arrays::set_element);
        primitives().for_each(|(name, kind)| {
            self.add(format!("New{name}Array"), move |call| arrays::new(call, kind))
        });
        for (name, kind) in primitives() {
            self.add(format!("Get{name}ArrayElements"), move |call| arrays::elements(call, kind));
        }
        for (name, kind) in primitives() {
            self.add_action(format!("Release{name}ArrayElements"), move |call| arrays::release(call, kind));
        }
        for (name, kind) in primitives() {
            self.add_action(format!("Get{name}ArrayRegion"), move |call| arrays::region(call, kind));
        }
        for (name, kind) in primitives() {
            self.add_action(format!("Set{name}ArrayRegion"), move |call| arrays::set_region(call, kind));
        }
    }

    fn add_the_rest(&mut self) {
        self.add_action("RegisterNatives", registration::register);
        self.add_action("UnregisterNatives", registration::unregister);
        self.add_action("MonitorEnter", references::enter_monitor);
        self.add_action("MonitorExit", references::exit_monitor);
        self.add_action("GetJavaVM", registration::java_vm);
        self.add_action("GetStringRegion", strings::region);
        self.add_action("GetStringUTFRegion", strings::utf_region);
        self.add("GetPrimitiveArrayCritical", arrays::critical);
        self.add_action("ReleasePrimitiveArrayCritical", arrays::release_critical);
        self.add("GetStringCritical", strings::units);
        self.add_action("ReleaseStringCritical", strings::release);
        self.add("NewWeakGlobalRef", |call| references::new_shared(call, &call.env.shared().weak));
        self.add_action("DeleteWeakGlobalRef", |call| {
            references::delete_shared(call, &call.env.shared().weak)
        });
        self.add("ExceptionCheck", exceptions::check);
        self.add("NewDirectByteBuffer", buffers::new);
        self.add("GetDirectBufferAddress", buffers::address);
        self.add("GetDirectBufferCapacity", buffers::capacity);
        self.add("GetObjectRefType", references::kind);
        self.add("GetModule", classes::module);
        self.add("IsVirtualThread", classes::is_virtual_thread);
        self.add("GetStringUTFLengthAsLong", strings::utf_length);
    }
}

/// Bytes as a trace shows them.
fn hex(bytes: &[u8]) -> String {
    const MOST: usize = 80;
    let digits: String = bytes.iter().take(MOST).map(|byte| format!("{byte:02x}")).collect();
    format!("hex:{digits}{}", if bytes.len() > MOST { "…" } else { "" })
}
