//! Fields and methods reached by reflection, and fields and elements by `Unsafe`.

use dalvik_dex::code::{BinaryOp, Op};

use super::Family;
use super::branches::{branch_usually, unless};
use super::fields::storable;
use super::finals::{around, holder};
use super::library::call_with;
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::SHORTEST_ARRAY;
use crate::generate::types::*;
use crate::generate::world::{CONSTANT, FINAL, KIND, VOLATILE, field, field_name};

pub(super) const FAMILY: Family = Family {
    statements: &[reflected_field, reflected_call, unsafe_field, unsafe_element],
    values: &[unconstructed],
};

const FIELD: Type = "Ljava/lang/reflect/Field;";
const METHOD: Type = "Ljava/lang/reflect/Method;";
const UNSAFE: Type = "Lsun/misc/Unsafe;";

/// A field of the program.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub class: Type,
    pub name: &'static str,
    pub ty: Type,
}

impl Target {
    /// One of any type and constancy. No way to write the final of a record is open.
    pub fn any(body: &mut Body) -> Target {
        let stored = body.pick(STORED);
        let (class, name, ty) = body.pick(&[
            (NODE, field_name(stored), stored),
            (NODE, field_name(stored), stored),
            (MAIN, field_name(stored), stored),
            (NODE, VOLATILE, LONG),
            (NODE, FINAL, INT),
            (LAMBDA, FINAL, INT),
            (LAMBDA, FINAL, INT),
            (MAIN, CONSTANT, INT),
        ]);
        Target { class, name, ty }
    }

    /// An object that has it, unless it is static.
    pub fn object(self, body: &mut Body) -> Option<Variable> {
        match self.class {
            MAIN => None,
            NODE => Some(body.value(NODE)),
            class => Some(holder(body, class)),
        }
    }

    /// Reads it as any code does.
    pub fn read(self, body: &mut Body, object: Option<Variable>) -> Variable {
        let Target { class, name, ty } = self;
        match object {
            Some(object) => body.compute(Op::InstanceGet(storage(ty)), ty, &[object], field(class, name, ty)),
            None => body.get_static(name, ty),
        }
    }

    /// Its `Field`, made accessible.
    pub fn reflect(self, body: &mut Body) -> Variable {
        let (class, name) = (body.mirror(self.class), body.string(self.name));
        let field = call_with(body, CLASS, "getDeclaredField", &[STRING], FIELD, &[class, name]);
        let yes = body.int(1);
        body.call_virtual("setAccessible", "(Z)V", &[field, yes]);
        field
    }
}

/// How `Field` and `Unsafe` name a type in their methods, and the type that those take.
fn spelling(ty: Type) -> (&'static str, Type) {
    match ty {
        "Z" => ("Boolean", ty),
        "B" => ("Byte", ty),
        "S" => ("Short", ty),
        "C" => ("Char", ty),
        INT => ("Int", ty),
        LONG => ("Long", ty),
        FLOAT => ("Float", ty),
        DOUBLE => ("Double", ty),
        _ => ("Object", OBJECT),
    }
}

fn reflected_field(body: &mut Body) -> Option<()> {
    let target = Some(Target::any(body)).filter(|target| target.name != CONSTANT || body.one_in(8))?;
    let (object, (suffix, passed)) = (target.object(body), spelling(target.ty));
    let suffix = if passed == OBJECT { "" } else { suffix };
    let access = |body: &mut Body| {
        let field = body.kept(FIELD, |body| target.reflect(body));
        let object = object.unwrap_or_else(|| body.constant(OBJECT, 0));
        let old = call_with(body, FIELD, &format!("get{suffix}"), &[OBJECT], passed, &[field, object]);
        body.observe(old);
        let new = storable(body, target.ty);
        call_with(body, FIELD, &format!("set{suffix}"), &[OBJECT, passed], VOID, &[field, object, new]);
    };
    around(body, |body| target.read(body, object), access);
    Some(())
}

/// Too seldom for the library to generate an accessor, which would look for the class by way of a `ClassLoader`.
/// The worker's loaders have none.
fn reflected_call(body: &mut Body) -> Option<()> {
    (body.repeats <= 4).then_some(())?;
    let method = body.kept(METHOD, |body| {
        let (class, name, none) = (body.mirror(NODE), body.string(KIND), body.constant(OBJECT, 0));
        call_with(body, CLASS, "getMethod", &[STRING, "[Ljava/lang/Class;"], METHOD, &[class, name, none])
    });
    let (receiver, none) = (body.value(NODE), body.constant(OBJECT, 0));
    let result = call_with(body, METHOD, "invoke", &[OBJECT, OBJECTS], OBJECT, &[method, receiver, none]);
    let hash = body.call_virtual("hashCode", "()I", &[result]);
    body.observe(hash);
    Some(())
}

fn new_unsafe(body: &mut Body) -> Variable {
    let field = Target { class: UNSAFE, name: "theUnsafe", ty: UNSAFE }.reflect(body);
    let none = body.constant(OBJECT, 0);
    let object = call_with(body, FIELD, "get", &[OBJECT], OBJECT, &[field, none]);
    body.cast(object, UNSAFE)
}

/// Reads and writes a `ty` at an offset in an object, which is not null.
fn raw_access(body: &mut Body, object: Variable, offset: Variable, ty: Type) {
    let (raw, (suffix, passed), new) = (body.kept(UNSAFE, new_unsafe), spelling(ty), storable(body, ty));
    let call = |body: &mut Body, name: String, operands: &[Variable], returned| {
        let parameters = [&[OBJECT, LONG][..], &vec![passed; operands.len()]].concat();
        call_with(body, UNSAFE, &name, &parameters, returned, &[&[raw, object, offset], operands].concat())
    };
    let old = call(body, format!("get{suffix}"), &[], passed);
    let has_atomics = matches!(passed, INT | LONG | OBJECT);
    let result = match body.between(0, if has_atomics { 5 } else { 2 }) {
        0 | 1 => call(body, format!("put{suffix}"), &[new], VOID),
        2 => call(body, format!("put{suffix}Volatile"), &[new], VOID),
        3 => call(body, format!("putOrdered{suffix}"), &[new], VOID),
        4 => call(body, format!("getAndSet{suffix}"), &[new], passed),
        _ => call(body, format!("compareAndSwap{suffix}"), &[old, new], "Z"),
    };
    [old, result].into_iter().filter(|value| value.ty != VOID).for_each(|value| body.observe(value));
}

/// The plain read that comes first has seen to it that the object is not null.
fn unsafe_field(body: &mut Body) -> Option<()> {
    let target = Target::any(body);
    let object = target.object(body).map(|object| body.copy(object));
    let access = |body: &mut Body| {
        let offset = body.kept(LONG, |body| {
            let (raw, field) = (new_unsafe(body), target.reflect(body));
            let name = if object.is_some() { "objectFieldOffset" } else { "staticFieldOffset" };
            call_with(body, UNSAFE, name, &[FIELD], LONG, &[raw, field])
        });
        let base = object.unwrap_or_else(|| body.mirror(MAIN));
        raw_access(body, base, offset, target.ty);
    };
    around(body, |body| target.read(body, object), access);
    Some(())
}

fn unsafe_element(body: &mut Body) -> Option<()> {
    let ty = body.pick(NUMBER_ARRAYS);
    let (array, index) = (body.value(ty), body.masked(SHORTEST_ARRAY - 1));
    let access = |body: &mut Body| {
        let [base, scale] = ["BASE_OFFSET", "INDEX_SCALE"].map(|property| {
            let name = format!("ARRAY_{}_{property}", spelling(element(ty)).0.to_uppercase());
            let int = body.compute(Op::StaticGet(storage(INT)), INT, &[], field(UNSAFE, &name, INT));
            body.convert(int, LONG)
        });
        let index = body.convert(index, LONG);
        let distance = body.binary(BinaryOp::Mul, index, scale);
        let offset = body.binary(BinaryOp::Add, base, distance);
        raw_access(body, array, offset, element(ty));
    };
    around(body, |body| body.get_element(array, index), access);
    Some(())
}

/// An object that no constructor has filled in, which turns up once the method has been compiled.
fn unconstructed(body: &mut Body, ty: Type) -> Option<Variable> {
    let usual = matches!(ty, STRING | NODE).then(|| body.value(ty))?;
    let result = body.copy(usual);
    unless(body, branch_usually, |body| {
        let (raw, class) = (body.kept(UNSAFE, new_unsafe), body.mirror(ty));
        let blank = call_with(body, UNSAFE, "allocateInstance", &[CLASS], OBJECT, &[raw, class]);
        let blank = body.cast(blank, ty);
        body.assign(result, blank);
    });
    Some(result)
}
