//! Which final fields keep their values.
//!
//! Compiled code relies on a [trusted](Constancy::is_trusted) field only until it is *exposed*. So whatever
//! gives a program a way to write one must first call [`Scope::expose_field`].

use dalvik_abi::Primitive;
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{Access, Instruction, Kind, Op, Register};

use super::{Class, Field, Method, Origin};
use crate::Scope;
use crate::link::Privilege;

/// What becomes of a field once its object is constructed or, if it is static, its class is initialized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constancy {
    /// It is not final.
    Variable,
    /// Natives change it, final though it is: the standard streams, and the target of a call site.
    SetByNatives,
    /// A final of an ordinary object, which reflection and deserialization write as a matter of course.
    Final,
    /// A final that reflection may write, but hardly ever does: that of a lambda, a string or a box, say.
    Presumed,
    /// A final that reflection refuses to write: a static one, or that of a record or a hidden class.
    Promised,
}

impl Constancy {
    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Presumed | Self::Promised)
    }

    /// Whether even `setAccessible` does not make the field writable.
    pub fn is_read_only(self) -> bool {
        matches!(self, Self::SetByNatives | Self::Promised)
    }
}

impl Field {
    pub fn constancy(&self) -> Constancy {
        let (class, is_library) = (self.class(), self.class().loader().is_boot());
        let is_record =
            || class.superclass().is_some_and(|parent| parent.descriptor() == b"Ljava/lang/Record;");
        match (class.descriptor(), self.name()) {
            _ if !self.flags.contains(AccessFlags::FINAL) => Constancy::Variable,
            (b"Ljava/lang/System;", b"in" | b"out" | b"err")
            | (b"Ljava/lang/invoke/CallSite;", b"target")
                if is_library =>
            {
                Constancy::SetByNatives
            }
            _ if self.is_static() || class.is_hidden || is_record() => Constancy::Promised,
            _ if class.origin == Origin::Lambda => Constancy::Presumed,
            _ if is_library && is_immutable_in_library(class) => Constancy::Presumed,
            _ => Constancy::Final,
        }
    }

    /// Whether the library marks it `@Stable`: once it is not zero, it stays as it is, and so do its elements.
    pub fn is_stable(&self) -> bool {
        const MARK: &str = "Ljdk/internal/vm/annotation/Stable;";
        self.class().loader().has(Privilege::Intrinsics)
            && self.annotations().iter().any(|each| each.value.descriptor == MARK)
    }

    /// Whether this store of `method`'s could change a trusted field after other code has read it. DEX lets
    /// every method of a class write its finals, in any of its objects.
    pub fn is_rewritten_by(&self, method: &Method, store: &Instruction) -> bool {
        let initializes = || match self.is_static() {
            true => method.class() == self.class() && method.name() == b"<clinit>",
            false => method.class().loader().is_boot() || fills_unseen_object(method, store).is_some(),
        };
        self.constancy().is_trusted() && !initializes()
    }
}

impl Scope<'_> {
    /// From here on the program can change `field`, or the array that the library keeps in it.
    pub fn expose_field(&mut self, field: &Field) {
        let exposed = [field].into_iter().chain(field_of_cached_boxes(field));
        // The natives that set a call site's target tell the compiler themselves.
        let is_relied_on = |field: &&Field| {
            field.constancy().is_trusted()
                || field.constancy() == Constancy::SetByNatives
                || field.is_stable()
        };
        for field in exposed.filter(is_relied_on) {
            self.runtime().engine().field_exposed(self, field);
        }
    }
}

/// Who has `Integer$IntegerCache.cache` decides what is in the boxes that `Integer.valueOf` gives.
fn field_of_cached_boxes(cache: &Field) -> Option<&Field> {
    let loader =
        Some(cache.class().loader()).filter(|loader| loader.is_boot() && cache.name() == b"cache")?;
    let outer = cache.class().descriptor().split(|&byte| byte == b'$').next()?;
    let boxes = loader.find_loaded(&[outer, b";"].concat())?;
    boxes.instance_fields().iter().find(|field| field.name() == b"value")
}

fn is_immutable_in_library(class: &Class) -> bool {
    match class.package() {
        b"java/lang/invoke" | b"sun/invoke" => true,
        b"java/util/concurrent/atomic" => {
            class.descriptor().ends_with(b"FieldUpdaterImpl;")
                || class.descriptor().ends_with(b"$CASUpdater;")
        }
        b"java/lang" => {
            matches!(class.descriptor(), b"Ljava/lang/String;" | b"Ljava/lang/Enum;")
                || Primitive::boxed_by(class.descriptor()).is_some()
        }
        _ => false,
    }
}

/// `Some` if `method` is a constructor, and `store` is its one store to that field of its own object, which it
/// has shown to no other code yet.
fn fills_unseen_object(method: &Method, store: &Instruction) -> Option<()> {
    let (code, file) = (method.code().filter(|_| method.name() == b"<init>")?, &method.dex().file);
    let instructions: Vec<Instruction> = code.bytecode.instructions().collect::<Result<_, _>>().ok()?;
    let (earlier, later) = instructions.split_at(instructions.partition_point(|each| each.pc < store.pc));
    let mut ways_back = later
        .iter()
        .filter(|each| each.op.can_branch())
        .map(|each| each.target)
        .chain(method.tries().iter().flat_map(|item| item.handlers.iter().map(|handler| handler.target)));
    let has_switch = later.iter().any(|each| each.op == Op::Switch);
    (!has_switch && ways_back.all(|target| target > store.pc)).then_some(())?;

    let does_nothing = |call: &Instruction| {
        file.method_ref(call.index).is_ok_and(|callee| {
            callee.name == "<init>"
                && (callee.class == "Ljava/lang/Object;" || callee.class == "Ljava/lang/Record;")
        })
    };
    let this = code.registers.checked_sub(code.ins)?;
    // The registers that may hold the object, and those that may hold something else.
    let (mut own, mut other) = (vec![this], Vec::<Register>::from_iter(this + 1..code.registers));
    for each in earlier {
        let reads_own = |(register, access)| matches!(access, Access::Read(_)) && own.contains(&register);
        let is_unseen = match each.op {
            Op::Move(Kind::Reference) | Op::InstanceGet(_) => true,
            Op::InstancePut(storage) => {
                each.index != store.index && !(storage.kind() == Kind::Reference && own.contains(&each.a))
            }
            _ if each.arguments.iter().any(|register| own.contains(&register)) => {
                matches!(each.op, Op::Invoke(_)) && does_nothing(each)
            }
            _ => !each.operands().into_iter().any(reads_own),
        };
        is_unseen.then_some(())?;
        let is_copy = each.op == Op::Move(Kind::Reference);
        let [of_own, of_other] = [&own, &other].map(|registers| is_copy && registers.contains(&each.b));
        own.extend(of_own.then_some(each.a));
        other.extend((each.op.destination().is_some() && (of_other || !of_own)).then_some(each.a));
    }
    (own.contains(&store.b) && !other.contains(&store.b)).then_some(())
}
