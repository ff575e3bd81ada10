//! Tells a listener of each class or member of the platform that a program wants and the VM lacks. Programs catch such
//! errors, and go on to an answer that a device would not give.

use std::sync::OnceLock;

use dalvik_dex::code::Instruction;
use dalvik_dex::{descriptor, mutf8};
use dalvik_known::{self as known, Known};

use super::LinkError;
use crate::class::Origin;
use crate::{Class, Method, Runtime, Scope};

/// It is given `a.b.C`, `a.b.C.field` or `a.b.C.method(int,a.b.D)`, on the thread that met it, and may not call Java.
type Listen = dyn Fn(&str) + Send + Sync;

#[derive(Default)]
struct Listener(OnceLock<Box<Listen>>);

impl Runtime {
    /// Only the first listener counts.
    pub fn on_missing(&self, listener: impl Fn(&str) + Send + Sync + 'static) {
        self.extension::<Listener>().0.get_or_init(|| Box::new(listener));
    }

    pub fn report_missing(&self, name: &str) {
        self.extension::<Listener>().0.get().inspect(|listener| listener(name));
    }

    /// For a class that a program has asked for in vain.
    pub fn note_missing_class(&self, descriptor: &[u8]) {
        let element = &descriptor[descriptor.iter().take_while(|&&letter| letter == b'[').count()..];
        if self.policy.is_expected(element) {
            self.report_missing(&descriptor::java_name(element));
        }
    }

    /// The same for a field, or with a method's descriptor for a method. It is reported as a member of the nearest of the
    /// platform's types that could have it.
    pub fn note_missing_member(&self, holder: &Class, name: &[u8], method: Option<&[u8]>) {
        let is_of_platform = |class: &&Class| {
            (class.loader().is_boot() && class.superclass().is_some() || class.origin == Origin::StandIn)
                && self.policy.is_expected(class.descriptor())
        };
        let inherits = if name == b"<init>" { 1 } else { usize::MAX };
        let Some(class) = holder.self_and_superclasses().take(inherits).find(is_of_platform) else { return };
        let parameters = method.map(|method| {
            format!(
                "({})",
                descriptor::parameters(method).map(descriptor::java_name).collect::<Vec<_>>().join(",")
            )
        });
        self.report_missing(&format!(
            "{class}.{}{}",
            mutf8::decode_lossy(name),
            parameters.unwrap_or_default()
        ));
    }
}

impl Scope<'_> {
    /// The pending error names the class, which may be a supertype of the one that `user` has asked for.
    #[cold]
    pub(super) fn note_failed_load(&mut self, user: &Method) {
        self.nested(|cx| {
            let Some(error) = cx.pending_exception().map(|error| cx.root(error)) else { return };
            if !user.class().loader().is_boot()
                && cx.class_of(error).descriptor() == Known::NoClassDefFoundError.descriptor().as_bytes()
                && let Some(message) = cx.object_field(error, known::throwable::DETAIL_MESSAGE)
            {
                let message = cx.string_to_mutf8(message);
                // HotSpot gives a name, and Android ends a sentence with a descriptor.
                let name = message.strip_prefix(b"Failed resolution of: ").map(<[u8]>::to_vec);
                cx.runtime().note_missing_class(&name.unwrap_or_else(|| descriptor::of_name(&message)));
            }
        });
    }

    #[cold]
    pub(super) fn note_failed_link(
        &self,
        user: &Method,
        holder: &Class,
        access: &Instruction,
        cause: &LinkError,
    ) {
        let dex = user.dex();
        let wanted = match cause.class {
            _ if user.class().loader().is_boot() => None,
            Known::NoSuchFieldError => dex.file.field_id(access.index).ok().map(|id| (id.name, None)),
            Known::NoSuchMethodError => dex
                .file
                .method_id(access.index)
                .ok()
                .map(|id| (id.name, dex.method_descriptor(id.proto).ok())),
            _ => None,
        };
        if let Some((name, descriptor)) = wanted
            && let Ok(name) = dex.file.string(name)
        {
            self.runtime().note_missing_member(holder, name, descriptor.as_deref());
        }
    }
}
