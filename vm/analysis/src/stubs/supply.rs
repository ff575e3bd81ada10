//! Makes the members that stubs name and the platform lacks, as the app's code uses them.
//!
//! A class of the library is written again with the further members, before its first use. One that nothing defines is made.

use std::sync::Arc;

use dalvik_android::framework::{Framework, defines, stand_in};
use dalvik_android::packages;
use dalvik_api::{Error, Result};
use dalvik_core::link::LinkPolicy;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Code, Item, Member, Operand, Proto, SymbolicInstruction, Text};
use dalvik_dex::{AccessFlags, DexError, DexFile, descriptor, mutf8};
use dalvik_engine::inside::InsideVm;
use dalvik_engine::names::descriptor_for;

use crate::fault::Fault;
use crate::session::{self, Session};
use crate::{files, mapping};

const ORIGIN: &str = "the classes that --stub supplies";

/// A class and a member, as a stub spells them.
type Spelt<'a> = (&'a str, &'a str);

/// A member as an instruction names it.
struct Use {
    member: Member,
    is_static: bool,
    is_of_interface: bool,
}

struct Supplied {
    class: model::Class,
    is_of_library: bool,
}

struct Supplier<'a> {
    session: &'a Session,
    files: Vec<Arc<DexFile>>,
    supplied: Vec<Supplied>,
}

/// Returns those of `wanted` that are fields.
pub(super) fn lacking<'a>(
    session: &Session,
    wanted: impl Iterator<Item = Spelt<'a>>,
) -> Result<Vec<Spelt<'a>>> {
    let class_path =
        session.vm.runtime_loader().path().iter().map(|entry| Arc::clone(&entry.input)).collect();
    let framework = Framework { is_device: session.is_android, class_path };
    let is_own = |class: &str| {
        let class = descriptor_for(class);
        let is_of_library = dalvik_classlib::find_class(&class).is_some() && !framework.hides(&class);
        framework.yields(&class) || !is_of_library && session.inputs().any(|input| defines(input, &class))
    };
    let wanted: Vec<_> =
        wanted.filter(|&(class, _)| !is_own(session.mapping.obfuscated_class(class))).collect();
    let app = session.input().ok().filter(|_| !wanted.is_empty());
    let files = app.map(|input| files::dex_files(input, &mut drop)).unwrap_or_default();
    let (mut supplier, mut fields) = (Supplier { session, files, supplied: Vec::new() }, Vec::new());
    for spelt in wanted {
        if supplier.supply(spelt)? {
            fields.push(spelt);
        }
    }
    supplier.define().map(|()| fields)
}

impl Supplier<'_> {
    /// Returns whether it has supplied a field.
    fn supply(&mut self, (class, member): Spelt<'_>) -> Result<bool, Fault> {
        let (class, (name, signature)) =
            (Text::from_mutf8(&descriptor_for(class)), session::split_signature(member));
        let name = Text::from_mutf8(&mutf8::encode(name.split(':').next().unwrap_or(name)));
        let in_library = self.in_library(&class);
        if in_library
            .as_ref()
            .is_some_and(|class| signature.is_empty() && self.has_method(class, &name, None))
        {
            return Ok(false);
        }
        let mut uses = Vec::new();
        for dex in &self.files {
            uses.extend(
                uses_of(dex, &name)?.into_iter().filter(|found| self.inherits(found.holder(), &class)),
            );
        }
        // What only reflection finds needs no receiver.
        if uses.is_empty() && signature.starts_with('(') && !signature.ends_with(')') {
            let method = model::MethodRef::new(class.clone(), name.clone(), Proto(signature.into()));
            uses.push(Use {
                member: Member::Method(method),
                is_static: *name != *b"<init>",
                is_of_interface: false,
            });
        }
        uses.retain(|found| found.fits(signature));
        uses.retain(|found| !in_library.as_ref().is_some_and(|class| self.has(class, &found.member)));
        if uses.is_empty() && (in_library.is_some() || *name != *b"<init>") {
            return Ok(false);
        }
        let position =
            self.supplied.iter().position(|known| known.class.descriptor == class).unwrap_or_else(|| {
                let is_interface = uses.iter().any(|found| found.is_of_interface);
                let is_of_library = in_library.is_some();
                let class = in_library.unwrap_or_else(|| stand_in(&class, is_interface));
                self.supplied.push(Supplied { class, is_of_library });
                self.supplied.len() - 1
            });
        let is_field = uses.iter().all(|found| matches!(found.member, Member::Field(_))) && !uses.is_empty();
        uses.into_iter().for_each(|found| found.add_to(&mut self.supplied[position].class));
        Ok(is_field)
    }

    fn define(self) -> Result<()> {
        let (extended, made): (Vec<_>, Vec<_>) = self.supplied.into_iter().partition(|it| it.is_of_library);
        let mut extended: Vec<_> = extended.into_iter().map(|it| it.class).collect();
        // Defining a class loads its supertypes, so those come first.
        extended.sort_by_cached_key(|class| depth_of(self.session, class));
        for class in extended {
            let (descriptor, name) = (class.descriptor.clone(), descriptor::java_name(&class.descriptor));
            let is_in_time = self.session.vm.with_scope(|cx, _| {
                let library = cx.runtime().boot_loader();
                Ok(library.recorded_class(&descriptor).is_none()
                    && cx.define_model(library, class, ORIGIN).map(|_| true)?)
            })?;
            if !is_in_time {
                return Err(Error::Mismatch(format!(
                    "--stub cannot add a member to {name}, which is already in use"
                )));
            }
        }
        if !made.is_empty() {
            let classes: Vec<_> = made.into_iter().map(|it| it.class).collect();
            let bytes = dalvik_dex::write::write_file(&classes).map_err(Fault::from)?;
            let input = Input::from_bytes(bytes, ORIGIN).map_err(Fault::from)?;
            self.session.vm.with_scope(|cx, loader| cx.or_throw(cx.add_to_path(loader, input)))?;
        }
        Ok(())
    }

    fn in_library(&self, class: &[u8]) -> Option<model::Class> {
        library_class(self.session, class)
    }

    fn has(&self, class: &model::Class, member: &Member) -> bool {
        match member {
            Member::Method(method) => self.has_method(class, &method.name, Some(&method.proto)),
            Member::Field(field) => {
                self.any_supertype(class, &|class| class.fields.iter().any(|it| it.name == field.name))
            }
        }
    }

    fn has_method(&self, class: &model::Class, name: &Text, proto: Option<&Proto>) -> bool {
        let declares = |class: &model::Class| {
            class.methods.iter().any(|it| it.name == *name && proto.is_none_or(|proto| it.proto == *proto))
        };
        if name.starts_with(b"<") { declares(class) } else { self.any_supertype(class, &declares) }
    }

    fn any_supertype(&self, class: &model::Class, holds: &dyn Fn(&model::Class) -> bool) -> bool {
        let mut above =
            class.superclass.iter().chain(&class.interfaces).filter_map(|name| self.in_library(name));
        holds(class) || above.any(|class| self.any_supertype(&class, holds))
    }

    /// Whether `class` is `ancestor`, or extends it.
    fn inherits(&self, class: &Text, ancestor: &Text) -> bool {
        const DEEPEST: usize = 256;
        let superclass = |class: &Text| {
            let own = || {
                self.files.iter().find_map(|dex| dex.type_text(dex.find_class(class).ok()??.superclass?).ok())
            };
            match self.in_library(class) {
                Some(class) => class.superclass,
                None => own().or_else(|| stand_in(class, false).superclass),
            }
        };
        std::iter::successors(Some(class.clone()), superclass).take(DEEPEST).any(|class| class == *ancestor)
    }
}

fn library_class(session: &Session, class: &[u8]) -> Option<model::Class> {
    let (file, index) =
        dalvik_classlib::find_class(class).filter(|_| !packages::is_hidden(class, session.is_android))?;
    let dex = DexFile::open(dalvik_classlib::dex_files().nth(file)?, "the class library").ok()?;
    dex.class_model(&dex.class_def(index).ok()?).ok()
}

fn depth_of(session: &Session, class: &model::Class) -> usize {
    let above =
        class.superclass.iter().chain(&class.interfaces).filter_map(|name| library_class(session, name));
    above.map(|class| depth_of(session, &class) + 1).max().unwrap_or(0)
}

impl Use {
    fn holder(&self) -> &Text {
        match &self.member {
            Member::Field(field) => &field.class,
            Member::Method(method) => &method.class,
        }
    }

    fn fits(&self, signature: &str) -> bool {
        match &self.member {
            Member::Field(_) => signature.is_empty(),
            Member::Method(it) => session::has_signature(
                &mapping::Member::from_dex(&it.class, &it.name, &it.proto.0),
                signature,
            ),
        }
    }

    fn add_to(self, class: &mut model::Class) {
        let access =
            AccessFlags::PUBLIC | if self.is_static { AccessFlags::STATIC } else { AccessFlags::empty() };
        match self.member {
            Member::Field(field) if class.fields.iter().all(|it| it.name != field.name) => {
                class.fields.push(model::Field::new(field.name, field.descriptor, access));
            }
            Member::Method(method)
                if !class.methods.iter().any(|it| it.name == method.name && it.proto == method.proto) =>
            {
                let mut method = model::Method::new(method.name, method.proto, access, None);
                method.code = Some(throwing(method.argument_registers()));
                class.methods.push(method);
            }
            _ => {}
        }
    }
}

/// A body for the stub to replace. Constructors and the methods of interfaces cannot be native.
fn throwing(argument_registers: u16) -> Code {
    let body = [
        SymbolicInstruction::new(Op::Const, &[0], Operand::Literal(0)),
        SymbolicInstruction::new(Op::Throw, &[0], Operand::None),
    ];
    Code { registers: argument_registers + 1, items: body.map(Item::Instruction).into(), ..Code::default() }
}

/// Each field and method of this name that the file's code uses, as far as that decodes.
fn uses_of(dex: &DexFile, name: &[u8]) -> Result<Vec<Use>, DexError> {
    let Some(name) = dex.find_string(name)? else { return Ok(Vec::new()) };
    let mut uses = Vec::<Use>::new();
    for class in dex.class_defs() {
        for method in dex.class_data(&class?)?.methods() {
            let Some(Ok(code)) = method.code_offset.map(|offset| dex.code_item(offset)) else { continue };
            for instruction in code.bytecode.instructions().map_while(Result::ok) {
                let (op, index) = (instruction.op, instruction.index);
                let member = match op {
                    Op::Invoke(InvokeKind::Custom | InvokeKind::Polymorphic) => continue,
                    Op::Invoke(_) if dex.method_id(index).is_ok_and(|id| id.name == name) => {
                        Member::Method(dex.method_ref(index)?)
                    }
                    Op::StaticGet(_) | Op::StaticPut(_) | Op::InstanceGet(_) | Op::InstancePut(_)
                        if dex.field_id(index).is_ok_and(|id| id.name == name) =>
                    {
                        Member::Field(dex.field_ref(index)?)
                    }
                    _ => continue,
                };
                if uses.iter().all(|known| known.member != member) {
                    let is_static =
                        matches!(op, Op::Invoke(InvokeKind::Static) | Op::StaticGet(_) | Op::StaticPut(_));
                    uses.push(Use {
                        member,
                        is_static,
                        is_of_interface: op == Op::Invoke(InvokeKind::Interface),
                    });
                }
            }
        }
    }
    Ok(uses)
}
