//! Turns the stores that fill a new array, `dup; index; element; store` each, into one instruction.

use dalvik_dex::code::{Kind, Op, Storage};
use dalvik_dex::model::{Operand, Text};

use crate::stack_code::{Block, Insn};

/// Each element of a `filled-new-array` takes a register.
const MAX_FILLED: usize = 128;

pub fn condense(block: &mut Block) {
    if !block.insns.iter().any(|insn| matches!(insn, Insn::Op(Op::NewArray, _))) {
        return;
    }
    let insns = std::mem::take(&mut block.insns);
    let mut rest = &insns[..];
    while let [first, others @ ..] = rest {
        if let (
            &Insn::Const(Kind::Narrow, length),
            [Insn::Op(Op::NewArray, Operand::Type(array)), stores @ ..],
        ) = (first, others)
            && let (elements, after) = leading_elements(stores, array)
            && let Some(replacement) = fill(array, length, &elements)
        {
            block.insns.extend(replacement);
            let replaced = &stores[..stores.len() - after.len()];
            block.insns.extend(replaced.iter().rfind(|insn| insn.is_line()).cloned());
            rest = after;
        } else {
            block.insns.push(first.clone());
            rest = others;
        }
    }
}

/// The elements from index 0 on that have no effect and need no store check, and the code after them.
fn leading_elements<'a>(mut insns: &'a [Insn], array: &[u8]) -> (Vec<&'a Insn>, &'a [Insn]) {
    let storage = match Storage::of(&array[1..]) {
        Storage::Boolean => Storage::Byte,
        other => other,
    };
    let mut elements = Vec::new();
    loop {
        let mut ahead = insns.iter();
        let store = [(); 4].map(|()| ahead.find(|insn| !insn.is_line()));
        match store {
            [
                Some(Insn::Dup { words: 1, under: 0 }),
                Some(&Insn::Const(Kind::Narrow, index)),
                Some(element),
                Some(&Insn::Op(Op::ArrayPut(stored), _)),
            ] if index == elements.len() as i64 && stored == storage && fits(element, array, storage) => {
                elements.push(element);
                insns = ahead.as_slice();
            }
            _ => return (elements, insns),
        }
    }
}

fn fits(element: &Insn, array: &[u8], storage: Storage) -> bool {
    match element {
        Insn::Const(kind, _) => *kind == storage.kind(),
        Insn::Load(_) => matches!(array, b"[I" | b"[Ljava/lang/Object;"),
        Insn::Op(Op::ConstString, _) => matches!(array, b"[Ljava/lang/String;" | b"[Ljava/lang/Object;"),
        _ => false,
    }
}

fn fill(array: &Text, length: i64, elements: &[&Insn]) -> Option<Vec<Insn>> {
    if (2..=length).contains(&(elements.len() as i64))
        && let Some(data) = payload(&array[1..], elements)
    {
        let allocate = Insn::typed(Op::NewArray, array.clone());
        return Some(vec![Insn::int(length as i32), allocate, Insn::DUP, Insn::Op(Op::FillArrayData, data)]);
    }
    let can_be_filled = matches!(array[1], b'I' | b'L' | b'[') && (1..=MAX_FILLED).contains(&elements.len());
    (can_be_filled && elements.len() as i64 == length).then(|| {
        elements.iter().copied().cloned().chain([Insn::FilledArray(array.clone(), elements.len())]).collect()
    })
}

fn payload(element_type: &[u8], elements: &[&Insn]) -> Option<Operand> {
    let (width, mask) = match element_type {
        b"Z" => (1, 1),
        b"B" => (1, -1),
        b"C" | b"S" => (2, -1),
        b"I" | b"F" => (4, -1),
        b"J" | b"D" => (8, -1),
        _ => return None,
    };
    let mut bytes = Vec::with_capacity(width * elements.len());
    for element in elements {
        let Insn::Const(_, bits) = element else { return None };
        bytes.extend_from_slice(&(bits & mask).to_le_bytes()[..width]);
    }
    Some(Operand::ArrayData { width: width as u16, bytes: bytes.into() })
}
