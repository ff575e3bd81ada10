//! Posing as a caller, for code that takes its key from the stack.
//!
//! The caller never runs. It is one more frame at the bottom of whatever looks at the stack.

use std::fmt;

use dalvik_api::{Error, Method, Result, Vm};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::Op;
use dalvik_dex::model::{self, Code, Item, Operand, Proto, SymbolicInstruction, Text};
use dalvik_dex::verify::names;
use dalvik_engine::inside::{InsideClass, InsideVm};
use dalvik_engine::names::descriptor_for;

use super::mapping::Renamed;
use super::session::{self, Session};

/// A method from which calls can seem to come. It never runs.
#[derive(Clone)]
pub struct Caller<'s> {
    vm: &'s Vm,
    method: Method,
    pc: u32,
}

impl<'s> Caller<'s> {
    /// The start of a method that a user names. It need not exist.
    pub(crate) fn named(session: &'s Session, spelling: &str) -> Result<Self> {
        let malformed =
            || Error::NotFound(format!("the caller '{spelling}' does not name a method, as a.b.C.name does"));
        let (class, member) = session::split(spelling).ok_or_else(malformed)?;
        let (class, (name, signature)) = (session::java_name(class), session::split_signature(member));

        // Code that was inlined calls from the method that it is now a part of.
        let mut renamed = session.mapping.methods_named(&class, name);
        renamed.retain(|method| session::has_signature(&method.original, signature));
        let renamed = if renamed.is_empty() { session.mapping.hosts_of(&class, name) } else { renamed };
        let (class, name) = match &renamed[..] {
            [] => (session.mapping.obfuscated_class(&class), name),
            [Renamed { obfuscated, .. }, others @ ..] => {
                if others.iter().any(|other| other.obfuscated.qualified_name() != obfuscated.qualified_name())
                {
                    let all: String = renamed
                        .iter()
                        .map(|each| {
                            format!(
                                "\n  {}{}",
                                each.original.qualified_name(),
                                each.original.parameter_list()
                            )
                        })
                        .collect();
                    return Err(Error::Ambiguous(format!(
                        "the caller {spelling} is ambiguous; choose from:{all}"
                    )));
                }
                (&*obfuscated.class, &*obfuscated.name)
            }
        };

        let (class, name) = (descriptor_for(&format!("L{class};")), Text::from(name));
        let is_initializer = name == "<init>" || name == "<clinit>";
        if !(names::is_field_type(&class) && (is_initializer || names::is_simple_name(&name))) {
            return Err(malformed());
        }
        let real = Self::in_class(session, &class, |method| *method.name() == *name);
        real.map_or_else(|| Self::invented(session, &class, &name, None, None), Ok)
    }

    /// The start of the first method that fits, if its class can be loaded.
    pub(crate) fn in_class(
        session: &'s Session,
        class: &[u8],
        fits: impl Fn(&dalvik_core::Method) -> bool,
    ) -> Option<Self> {
        Some(Self { vm: &session.vm, method: session.loadable(class)?.declared_method(fits)?, pc: 0 })
    }

    /// Another instruction of the same method.
    pub(crate) fn at(&self, pc: u32) -> Self {
        Self { pc, ..self.clone() }
    }

    /// A method with nothing but these names, in a loader of its own.
    pub(crate) fn invented(
        session: &'s Session,
        class: &[u8],
        name: &[u8],
        file: Option<Text>,
        line: Option<u32>,
    ) -> Result<Self> {
        let end = Item::Instruction(SymbolicInstruction::new(Op::ReturnVoid, &[], Operand::None));
        let code = Code {
            registers: 1,
            items: line.map(Item::Line).into_iter().chain([end]).collect(),
            ..Code::default()
        };
        let access = if name == b"<init>" { AccessFlags::PUBLIC } else { AccessFlags::STATIC };
        let mut model = model::Class::new(
            Text::from_mutf8(class),
            AccessFlags::PUBLIC,
            Some("Ljava/lang/Object;".into()),
        );
        model.methods.push(model::Method::new(
            Text::from_mutf8(name),
            Proto("()V".into()),
            access,
            Some(code),
        ));
        model.source_file = file;
        let method = session.vm.define_apart(model, "a posed caller")?.methods().remove(0);
        Ok(Self { vm: &session.vm, method, pc: 0 })
    }

    /// Runs `body`. The stacks of its calls into Java, on this thread, have this method at the bottom.
    pub fn pose<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<T> {
        self.vm.posing_as(&self.method, self.pc, body)
    }

    pub(crate) fn pose_if_any<T>(caller: Option<&Self>, body: impl FnOnce() -> Result<T>) -> Result<T> {
        match caller {
            Some(caller) => caller.pose(body),
            None => body(),
        }
    }
}

impl fmt::Debug for Caller<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Caller").field(&self.method).finish()
    }
}
