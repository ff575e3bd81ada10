//! Resolves what an instruction names, on its first execution, and rewrites it to the opcode for that.

use std::sync::atomic::Ordering::{Relaxed, Release};

use dalvik_abi::Storage;
use dalvik_abi::class::offsets;
use dalvik_core::link::{Dispatch, Dynamic};
use dalvik_core::stack::DecodedInstruction;
use dalvik_core::{Class, Field, Method, Scope, Throws};
use dalvik_dex::code::{self as dex, Op};

use super::Activation;
use super::opcode::Opcode;

/// The opcode, its `x`, and its `y` unless that stays the cell.
type Linked = (Opcode, u32, Option<u32>);

/// Links `instruction`, which `frame` is at. Threads that race here write the same operands.
#[cold]
#[inline(never)]
pub fn link(cx: &mut Scope<'_>, frame: Activation<'_>, instruction: &DecodedInstruction) -> Throws<()> {
    let (method, source) = (frame.method(), frame.source());
    let waits = || method.tests_null_unresolved() && method.loaded_class(source.index).is_none();
    match source.op {
        Op::CheckCast if waits() => instruction.op.store(Opcode::CheckCastOfNull as u16, Release),
        Op::InstanceOf if waits() => instruction.op.store(Opcode::InstanceOfNull as u16, Release),
        _ => rewrite(instruction, cx.nested(|cx| resolve(cx, method, &source))?),
    }
    Ok(())
}

/// Links a cast or an `instance-of` that has met its first object.
#[cold]
#[inline(never)]
pub fn link_type_test(
    cx: &mut Scope<'_>,
    frame: Activation<'_>,
    instruction: &DecodedInstruction,
) -> Throws<()> {
    cx.nested(|cx| resolve(cx, frame.method(), &frame.source())).map(|linked| rewrite(instruction, linked))
}

fn rewrite(instruction: &DecodedInstruction, (op, x, y): Linked) {
    instruction.x.store(x, Relaxed);
    if let Some(y) = y {
        instruction.y.store(y, Relaxed);
    }
    instruction.op.store(op as u16, Release);
}

/// Initializes the class that an early form of an instruction waits for, and links that again once it is.
#[cold]
#[inline(never)]
pub fn initialize_early(cx: &mut Scope<'_>, class: &Class, instruction: &DecodedInstruction) -> Throws<()> {
    cx.initialize(class)?;
    if class.is_initialized() {
        instruction.op.store(Opcode::Link as u16, Release);
    }
    Ok(())
}

fn resolve(cx: &mut Scope<'_>, method: &Method, source: &dex::Instruction) -> Throws<Linked> {
    let root = |slot| (Opcode::ConstObject, slot, None);
    let mut typed = |op| Ok((op, cx.resolve_class(method, source.index)?.word.0, None));
    Ok(match source.op {
        Op::CheckCast => typed(Opcode::CheckCast)?,
        Op::InstanceOf => typed(Opcode::InstanceOf)?,
        Op::NewInstance => {
            let class = cx.resolve_class(method, source.index)?;
            cx.require_instantiable(class)?;
            (Opcode::NewInstance, class.word.0, None)
        }
        Op::NewArray => typed(Opcode::NewArray)?,
        Op::FilledNewArray => typed(Opcode::FilledNewArray)?,
        Op::ConstString => {
            let text = cx.or_throw(method.dex().file.string(source.index))?;
            root(cx.literal(method.class(), text)?.slot())
        }
        Op::ConstClass => {
            let class = cx.resolve_class(method, source.index)?;
            cx.mirror(class)?;
            root(class.word.0 + offsets::MIRROR as u32)
        }
        Op::ConstMethodType => root(cx.link_constant(method, Dynamic::MethodType(source.index))?.slot()),
        Op::ConstMethodHandle => root(cx.link_constant(method, Dynamic::MethodHandle(source.index))?.slot()),
        Op::InstanceGet(_) | Op::InstancePut(_) => {
            let (field, is_store) =
                (cx.resolve_field(method, source)?, matches!(source.op, Op::InstancePut(_)));
            if is_store && field.is_rewritten_by(method, source) {
                cx.expose_field(field);
            }
            (instance_opcode(field, is_store), field.offset, None)
        }
        Op::StaticGet(_) | Op::StaticPut(_) => {
            let (field, is_store) =
                (cx.resolve_field(method, source)?, matches!(source.op, Op::StaticPut(_)));
            cx.initialize(field.class())?;
            if is_store && field.is_rewritten_by(method, source) {
                cx.expose_field(field);
            }
            (static_opcode(field, is_store), field.offset, Some(field.class().word.0))
        }
        Op::Invoke(_) => resolve_call(cx, method, source)?,
        other => unreachable!("{other:?} names nothing"),
    })
}

fn resolve_call(cx: &mut Scope<'_>, method: &Method, source: &dex::Instruction) -> Throws<Linked> {
    let call = cx.resolve_call(method, source)?;
    let (callee, word) = (call.method, call.method.word.0);
    if callee.is_static() {
        cx.initialize(callee.class())?;
    }
    Ok(match (call.dispatch, call.appendix) {
        (_, Some(appendix)) => (Opcode::InvokeWithAppendix, word, Some(appendix.slot())),
        (Dispatch::Virtual, _) => (Opcode::InvokeVirtual, callee.slot, None),
        (Dispatch::Interface, _) => (Opcode::InvokeInterface, word, None),
        (Dispatch::Direct, _) if !callee.is_static() => (Opcode::InvokeDirect, word, None),
        (Dispatch::Direct, _) if callee.class().is_initialized() => (Opcode::InvokeStatic, word, None),
        (Dispatch::Direct, _) => (Opcode::InvokeEarly, word, None),
    })
}

/// On x86-64 every load is as strong as a volatile one, so only stores differ.
fn instance_opcode(field: &Field, is_store: bool) -> Opcode {
    let (get, put) = match field.storage {
        Storage::Int | Storage::Float => (Opcode::Get, Opcode::Put),
        Storage::Long | Storage::Double => (Opcode::GetWide, Opcode::PutWide),
        Storage::Reference => (Opcode::Get, Opcode::PutObject),
        Storage::Boolean => (Opcode::GetBoolean, Opcode::PutByte),
        Storage::Byte => (Opcode::GetByte, Opcode::PutByte),
        Storage::Char => (Opcode::GetChar, Opcode::PutShort),
        Storage::Short => (Opcode::GetShort, Opcode::PutShort),
    };
    match is_store {
        true if field.is_volatile() => Opcode::PutVolatile,
        true => put,
        false => get,
    }
}

fn static_opcode(field: &Field, is_store: bool) -> Opcode {
    match instance_opcode(field, is_store) {
        _ if !field.class().is_initialized() && is_store => Opcode::StaticPutEarly,
        _ if !field.class().is_initialized() => Opcode::StaticGetEarly,
        Opcode::Get => Opcode::StaticGet,
        Opcode::GetWide => Opcode::StaticGetWide,
        Opcode::Put => Opcode::StaticPut,
        Opcode::PutWide => Opcode::StaticPutWide,
        Opcode::PutObject => Opcode::StaticPutObject,
        _ if is_store => Opcode::StaticPutAny,
        _ => Opcode::StaticGetAny,
    }
}
