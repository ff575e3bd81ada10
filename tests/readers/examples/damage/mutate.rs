//! Changes to a DEX file that have a fair chance of getting past the verifier.

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{Class, Code, Handler, Item, Label, Operand, SymbolicInstruction, Text, Try};
use dalvik_dex::{AccessFlags, DexFile, write};
use fastrand::Rng;

const ATTEMPTS: usize = 200;
const HEADER_SIZE: usize = 0x70;
const EDGES: [i64; 9] = [0, 1, -1, 31, 64, 127, -128, i32::MIN as i64, i32::MAX as i64];

/// Makes a few changes to the classes, and sometimes one to the bytes. Each is kept only if `verifies`.
pub fn damage(original: &DexFile, random: &mut Rng, verifies: fn(&[u8]) -> bool) -> Vec<u8> {
    let mut bytes = original.bytes().to_vec();
    let mut classes = original.to_model().unwrap_or_default();
    let mut wanted = if classes.is_empty() { 0 } else { random.u32(1..=8) };
    for _ in 0..ATTEMPTS {
        let mut changed = classes.clone();
        if wanted > 0
            && change(&mut changed, &classes, random).is_some()
            && changed != classes
            && let Some(written) = write::write_file(&changed).ok().filter(|written| verifies(written))
        {
            (classes, bytes, wanted) = (changed, written, wanted - 1);
        }
    }
    for _ in 0..random.u32(0..12).saturating_sub(6) {
        let (at, bit) = (random.usize(HEADER_SIZE..bytes.len()), 1 << random.u32(0..8));
        bytes[at] ^= bit;
        if !verifies(&bytes) {
            bytes[at] ^= bit;
        }
    }
    let checksum = adler2::adler32_slice(&bytes[12..]);
    bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// What is put in comes from `donors`, so that it names things that exist.
fn change(classes: &mut [Class], donors: &[Class], random: &mut Rng) -> Option<()> {
    if random.u32(0..5) == 0 {
        return change_class(random.choice(classes)?, random.choice(donors)?, random);
    }
    let bodies = classes.iter_mut().flat_map(|class| &mut class.methods).filter_map(|it| it.code.as_mut());
    let donated = donors.iter().flat_map(|class| &class.methods).filter_map(|it| it.code.as_ref());
    let donated: Vec<_> = donated.flat_map(Code::instructions).collect();
    change_code(random.choice(Vec::from_iter(bodies))?, &donated, random)
}

fn change_class(class: &mut Class, donor: &Class, random: &mut Rng) -> Option<()> {
    let flag = AccessFlags::from_bits_retain(1 << random.u32(0..18));
    match random.u32(0..11) {
        0 => class.access ^= flag,
        1 => class.superclass = random.choice([Some(donor.descriptor.clone()), donor.superclass.clone()])?,
        2 => {
            class.interfaces =
                [donor.interfaces.clone(), vec![donor.descriptor.clone()]][random.usize(0..2)].clone()
        }
        3 => random.choice(&mut class.fields)?.access ^= flag,
        4 => random.choice(&mut class.fields)?.descriptor = random.choice(&donor.fields)?.descriptor.clone(),
        5 => random.choice(&mut class.methods)?.access ^= flag,
        6 => random.choice(&mut class.methods)?.name = random.choice(&donor.methods)?.name.clone(),
        7 => drop(class.methods.remove(random.choice(0..class.methods.len())?)),
        8 => class.annotations = donor.annotations.clone(),
        9 => {
            random.choice(&mut class.methods)?.annotations =
                random.choice(&donor.methods)?.annotations.clone()
        }
        _ => {
            let method = random.choice(&mut class.methods)?;
            method.access |= random.choice([AccessFlags::NATIVE, AccessFlags::ABSTRACT])?;
            method.code = None;
        }
    }
    Some(())
}

fn change_code(code: &mut Code, donated: &[&SymbolicInstruction], random: &mut Rng) -> Option<()> {
    let (at, other) = (random.choice(0..code.items.len())?, random.choice(0..code.items.len())?);
    let registers = code.registers.max(1);
    match random.u32(0..12) {
        0 => drop(code.items.remove(at)),
        1 => code.items.swap(at, other),
        2 => {
            let copy = Some(code.items[other].clone()).filter(|item| matches!(item, Item::Instruction(_)))?;
            code.items.insert(at, copy);
        }
        3 => {
            let mut foreign = (*random.choice(donated)?).clone();
            foreign.registers.iter_mut().for_each(|register| *register = random.u16(0..registers));
            code.items.insert(at, Item::Instruction(foreign));
        }
        4 => {
            let op = random.choice(
                donated.iter().map(|it| it.op).filter(|op| matches!(op, Op::IfZero(_))).collect::<Vec<_>>(),
            );
            let target = Operand::Target(new_label(code, other));
            let branch = match op {
                Some(op) if random.bool() => {
                    SymbolicInstruction::new(op, &[random.u16(0..registers)], target)
                }
                _ => SymbolicInstruction::new(Op::Goto, &[], target),
            };
            code.items.insert(at, Item::Instruction(branch));
        }
        5 => {
            let (end, start) = (new_label(code, at.max(other)), new_label(code, at.min(other)));
            let target = new_label(code, random.usize(0..code.items.len()));
            code.tries.push(Try { start, end, handlers: vec![Handler { exception: None, target }] });
        }
        6 => {
            let target = new_label(code, at);
            let range = random.choice(&mut code.tries)?;
            random.choice(&mut range.handlers)?.target = target;
        }
        _ => {
            let Item::Instruction(instruction) = &mut code.items[at] else { return None };
            change_instruction(instruction, donated, registers, random)?;
        }
    }
    Some(())
}

fn new_label(code: &mut Code, at: usize) -> Label {
    let numbers =
        code.items.iter().filter_map(|item| if let Item::Label(it) = item { Some(it.0) } else { None });
    let label = Label(numbers.max().map_or(0, |highest| highest + 1));
    code.items.insert(at, Item::Label(label));
    label
}

fn change_instruction(
    instruction: &mut SymbolicInstruction,
    donated: &[&SymbolicInstruction],
    registers: u16,
    random: &mut Rng,
) -> Option<()> {
    use InvokeKind::{Direct, Interface, Static, Super, Virtual};
    let kind = std::mem::discriminant(&instruction.operand);
    let alike = donated.iter().filter(|other| std::mem::discriminant(&other.operand) == kind);
    let donor = random.choice(Vec::from_iter(alike))?;
    match (random.u32(0..4), &mut instruction.operand) {
        (0, _) => *random.choice(&mut instruction.registers)? = random.u16(0..registers),
        (1, Operand::Method(_)) => {
            instruction.op = Op::Invoke(random.choice([Direct, Interface, Static, Super, Virtual])?);
        }
        (1, _) => instruction.op = donor.op,
        (2, Operand::Literal(value)) => *value = random.choice(EDGES)?,
        (2, Operand::Type(name)) => *name = Text::from_mutf8(&[b"[", &**name].concat()),
        (_, operand) => *operand = donor.operand.clone(),
    }
    Some(())
}
