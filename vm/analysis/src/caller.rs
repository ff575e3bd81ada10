//! Posing as a caller, for code that takes its key from the stack.
//!
//! The caller never runs. It is one more frame at the bottom of whatever looks at the stack.

use dalvik_core::stack::JavaFrame;
use dalvik_dex::AccessFlags;
use dalvik_dex::code::Op;
use dalvik_dex::model::{self, Code, Instruction, Item, Operand, Proto, Text};
use dalvik_dex::verify::names;
use dalvik_known as known;
use dalvik_run::internal::descriptor_for;
use dalvik_run::{Error, Result};

use super::mapping::Renamed;
use super::session::{self, Session};

#[derive(Clone, Copy)]
pub struct Caller(JavaFrame);

impl Caller {
    /// The start of a method that a user names. It need not exist.
    pub fn named(session: Session, spelling: &str) -> Result<Self> {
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
        let real = Self::in_class(session, &class, 0, |method| *method.name() == *name);
        real.map_or_else(|| Self::invented(session, &class, &name, None, None), Ok)
    }

    /// An instruction of the first method that fits, if its class can be loaded.
    pub fn in_class(
        session: Session,
        class: &[u8],
        pc: u32,
        fits: impl Fn(&dalvik_core::Method) -> bool,
    ) -> Option<Self> {
        let class = session.runtime_class(class)?;
        class.methods().iter().find(|method| fits(method)).map(|method| Self(JavaFrame { method, pc }))
    }

    /// Another instruction of the same method.
    pub fn at(self, pc: u32) -> Self {
        Self(JavaFrame { pc, ..self.0 })
    }

    /// A method with nothing but these names, in a loader of its own.
    pub fn invented(
        session: Session,
        class: &[u8],
        name: &[u8],
        file: Option<Text>,
        line: Option<u32>,
    ) -> Result<Self> {
        let end = Item::Instruction(Instruction::new(Op::ReturnVoid, &[], Operand::None));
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
        session.vm.with_scope(|cx, _| {
            let no_parent = dalvik_core::Value::NULL;
            let object = cx.construct(known::base_dex_class_loader::NEW, &[no_parent])?;
            // This root is never released, so the frame's method stays loaded.
            cx.new_global(cx.get(object));
            let loader = cx.loader_of(Some(object))?;
            loader.delegate_natively(cx.runtime().boot_loader());
            let class = cx.define_model(loader, model, "a posed caller")?;
            Ok(Self(JavaFrame { method: &class.methods()[0], pc: 0 }))
        })
    }

    /// Runs `body`, whose calls into Java seem to come from `caller` if there is one.
    pub fn pose<T>(caller: Option<Self>, session: Session, body: impl FnOnce() -> Result<T>) -> Result<T> {
        session.vm.posing_as(caller.map(|Self(frame)| frame), body)
    }
}
