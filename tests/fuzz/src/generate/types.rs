//! The types that generated programs use, as descriptors.

use dalvik_dex::code::{Kind, Number, Storage};
use dalvik_dex::descriptor;

pub type Type = &'static str;

pub const VOID: Type = "V";
pub const INT: Type = "I";
pub const LONG: Type = "J";
pub const FLOAT: Type = "F";
pub const DOUBLE: Type = "D";
pub const NUMBERS: &[Type] = &[INT, INT, INT, LONG, LONG, FLOAT, DOUBLE];

pub const OBJECT: Type = "Ljava/lang/Object;";
pub const STRING: Type = "Ljava/lang/String;";
pub const CLASS: Type = "Ljava/lang/Class;";
pub const RUNTIME_EXCEPTION: Type = "Ljava/lang/RuntimeException;";

/// The class of the entry point, the static fields and the static methods.
pub const MAIN: Type = crate::program::MAIN_CLASS;
/// An interface, which [`NODE`] and [`STRANGER`] implement.
pub const SHAPE: Type = "LShape;";
/// A class with a field of every type.
pub const NODE: Type = "LNode;";
pub const LEFT: Type = "LLeft;";
pub const RIGHT: Type = "LRight;";
pub const DEEP: Type = "LDeep;";
pub const STRANGER: Type = "LStranger;";
/// The program's own exception.
pub const FAULT: Type = "LFault;";
/// A final, synthetic class with a final int, as D8 makes of a lambda.
pub const LAMBDA: Type = "LLambda;";
/// A record of one int.
pub const RECORD: Type = "LEntry;";
/// The classes whose finals the compiler trusts.
pub const HOLDERS: &[Type] = &[LAMBDA, RECORD];

/// Each subclass of [`NODE`], with its superclass.
pub const SUBCLASSES: [(Type, Type); 3] = [(LEFT, NODE), (RIGHT, NODE), (DEEP, LEFT)];
pub const NODE_CLASSES: &[Type] = &[NODE, NODE, NODE, LEFT, LEFT, RIGHT, DEEP];

pub const NODES: Type = "[LNode;";
pub const OBJECTS: Type = "[Ljava/lang/Object;";
pub const NUMBER_ARRAYS: &[Type] = &["[I", "[I", "[I", "[J", "[F", "[D", "[B", "[S", "[C"];
pub const REFERENCES: &[Type] =
    &[NODE, NODE, NODE, NODE, SHAPE, OBJECT, STRING, "[I", "[J", "[B", NODES, OBJECTS];

/// What fields are declared as. `Main` has a static field of each, and `Node` an instance field.
pub const STORED: &[Type] = &["Z", "B", "S", "C", INT, LONG, FLOAT, DOUBLE, NODE, OBJECT, "[I"];

pub fn kind(ty: Type) -> Kind {
    storage(ty).kind()
}

pub fn storage(ty: Type) -> Storage {
    Storage::of(ty.as_bytes())
}

pub fn width(ty: Type) -> u16 {
    descriptor::kind(ty.as_bytes()).map_or(0, Kind::width)
}

pub fn number(ty: Type) -> Option<Number> {
    match ty {
        INT => Some(Number::Int),
        LONG => Some(Number::Long),
        FLOAT => Some(Number::Float),
        DOUBLE => Some(Number::Double),
        _ => None,
    }
}

/// The type of a register that holds a field or element of this type.
pub fn widened(ty: Type) -> Type {
    if matches!(ty, "Z" | "B" | "S" | "C") { INT } else { ty }
}

pub fn element(array: Type) -> Type {
    &array[1..]
}

pub fn is_assignable(from: Type, to: Type) -> bool {
    from == to
        || to == OBJECT && kind(from) == Kind::Reference
        || matches!((from, to), (NODE | STRANGER, SHAPE) | (NODES, OBJECTS))
        || SUBCLASSES.iter().any(|&(class, superclass)| class == from && is_assignable(superclass, to))
}

/// The types of a method descriptor's parameters.
pub fn parameters(proto: &'static str) -> impl Iterator<Item = Type> {
    descriptor::parameters(proto.as_bytes()).filter_map(|parameter| str::from_utf8(parameter).ok())
}

pub fn returned(proto: &'static str) -> Type {
    proto.rsplit(')').next().unwrap_or(VOID)
}
