//! Turns a method's DEX code into the interpreter's instructions, and lays out its profile.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::Storage;
use dalvik_abi::profile::{branch, header, receivers};
use dalvik_core::link::LinkError;
use dalvik_core::stack::{DecodedCode, DecodedInstruction, InterpreterFrame};
use dalvik_core::{Group, Method, Runtime};
use dalvik_dex::code::{
    self as dex, Arguments, Bytecode, Comparison, InvokeKind, Kind, Narrowing, Number, Op,
};

use super::opcode::{Opcode, RANGE};
use super::profile::Counters;
use crate::engine::Engine;

/// The decoded form of `method`. This runs no Java and reaches no safepoint.
///
/// # Safety
/// The method is trusted or has been verified: that is where its registers were range-checked.
pub unsafe fn decode<'a>(runtime: &Runtime, method: &'a Method) -> Result<&'a DecodedCode, LinkError> {
    if let Some(code) = method.decoded() {
        return Ok(code);
    }
    let code = method.code().expect("a verified method has code");
    let source: Vec<_> =
        code.bytecode.instructions().map(|each| each.expect("verified code decodes")).collect();
    let compiler = &Engine::of(runtime).compiler;
    let profile = if compiler.is_profiling() {
        let cells: u32 = source.iter().map(|instruction| cell_size(code.bytecode, instruction)).sum();
        let profile = runtime.allocate_metadata(method.class().group(), (header::SIZE + cells) as usize)?;
        // SAFETY: it was just allocated for that.
        compiler.start_profile(method, unsafe { Counters::at(runtime.base(), profile) });
        profile
    } else {
        0
    };
    let pcs = source.iter().map(|instruction| instruction.pc).collect();
    let mut decoder = Decoder {
        runtime,
        group: method.class().group(),
        bytecode: code.bytecode,
        pcs,
        profile,
        next_cell: profile + header::SIZE,
        receiver_cells: Vec::new(),
        back_edges: Vec::new(),
    };
    let mut instructions = Vec::with_capacity(source.len());
    for (index, instruction) in source.iter().enumerate() {
        instructions.push(decoder.translate(index, instruction)?);
    }
    instructions.append(&mut decoder.back_edges);
    let decoded = DecodedCode {
        instructions: instructions.into(),
        pcs: decoder.pcs,
        frame_size: InterpreterFrame::size_with(code.registers.into()) as u32,
        first_argument: (code.registers - code.ins).into(),
        profile,
        cells_size: decoder.next_cell - profile - header::SIZE,
        receiver_cells: decoder.receiver_cells.into(),
        failures: OnceLock::new(),
    };
    // SAFETY: the caller's promise.
    Ok(unsafe { method.set_decoded(decoded) })
}

/// The bytes of profile that an instruction has. If it has any, its `y` says where.
pub fn cell_size(bytecode: Bytecode<'_>, instruction: &dex::Instruction) -> u32 {
    match instruction.op {
        Op::If(_) | Op::IfZero(_) => branch::SIZE,
        Op::Switch => bytecode.switch_table(instruction).map_or(0, |table| 4 * (table.len() as u32 + 1)),
        op if counts_receivers(op) => receivers::SIZE,
        _ => 0,
    }
}

fn counts_receivers(op: Op) -> bool {
    matches!(
        op,
        Op::CheckCast
            | Op::InstanceOf
            | Op::ArrayPut(dex::Storage::Reference)
            | Op::Invoke(InvokeKind::Virtual | InvokeKind::Interface)
    )
}

struct Decoder<'a> {
    runtime: &'a Runtime,
    group: &'a Group,
    bytecode: Bytecode<'a>,
    pcs: Box<[u32]>,
    profile: u32,
    next_cell: u32,
    receiver_cells: Vec<u32>,
    /// The `GotoBack`s that backward branches and cases lead to, so that only one opcode counts and polls.
    back_edges: Vec<DecodedInstruction>,
}

fn distance(from: usize, to: usize) -> u32 {
    (to.wrapping_sub(from) as u32).wrapping_mul(size_of::<DecodedInstruction>() as u32)
}

fn instruction(op: Opcode, [a, b, c]: [u16; 3], x: u32, y: u32) -> DecodedInstruction {
    DecodedInstruction { op: (op as u16).into(), a, b, c, x: x.into(), y: y.into() }
}

impl Decoder<'_> {
    /// Dead code may branch anywhere; it is never followed.
    fn index_of(&self, pc: u32) -> usize {
        self.pcs.binary_search(&pc).unwrap_or(0)
    }

    /// The distance of a conditional jump from the instruction at `from`.
    fn branch(&mut self, from: usize, target: u32) -> u32 {
        let target = self.index_of(target);
        if target > from {
            return distance(from, target);
        }
        let edge = self.pcs.len() + self.back_edges.len();
        self.back_edges.push(instruction(Opcode::GotoBack, [0; 3], distance(edge, target), self.profile));
        distance(from, edge)
    }

    fn switch(&mut self, from: usize, switch: &dex::Instruction) -> Result<(Opcode, u32), LinkError> {
        let Ok(table) = self.bytecode.switch_table(switch) else { return Ok((Opcode::Nop, 0)) };
        let mut words = vec![table.len() as u32];
        match table.first_packed_key() {
            Some(first) => words.push(first as u32),
            None => words.extend(table.cases().map(|(key, _)| key as u32)),
        }
        words.extend(table.cases().map(|(_, target)| self.branch(from, target)));
        let offset = self.runtime.allocate_metadata(self.group, 4 * words.len())?;
        for (word, offset) in words.into_iter().zip((offset..).step_by(4)) {
            // SAFETY: it was just allocated for these.
            unsafe { self.runtime.base().word(offset) }.store(word, Relaxed);
        }
        Ok((
            if table.first_packed_key().is_some() { Opcode::PackedSwitch } else { Opcode::SparseSwitch },
            offset,
        ))
    }

    fn translate(
        &mut self,
        index: usize,
        source: &dex::Instruction,
    ) -> Result<DecodedInstruction, LinkError> {
        let mut registers = [source.a, source.b, source.c];
        let mut y = self.next_cell;
        self.next_cell += cell_size(self.bytecode, source);
        if self.profile != 0 && counts_receivers(source.op) {
            self.receiver_cells.push(y);
        }
        let (op, x) = match source.op {
            Op::Goto if self.index_of(source.target) <= index => {
                y = self.profile;
                (Opcode::GotoBack, distance(index, self.index_of(source.target)))
            }
            Op::Goto => (Opcode::Goto, distance(index, self.index_of(source.target))),
            Op::If(_) | Op::IfZero(_) => (opcode_of(source.op), self.branch(index, source.target)),
            Op::Switch => self.switch(index, source)?,
            Op::ConstWide => {
                y = (source.literal >> 32) as u32;
                (Opcode::ConstWide, source.literal as u32)
            }
            Op::Invoke(_) | Op::FilledNewArray => {
                registers = pack(source.arguments);
                (Opcode::Link, 0)
            }
            Op::InstanceGet(storage)
            | Op::InstancePut(storage)
            | Op::StaticGet(storage)
            | Op::StaticPut(storage) => {
                registers[2] = field_storage(storage) as u16;
                (Opcode::Link, 0)
            }
            op => (opcode_of(op), source.literal as u32),
        };
        Ok(instruction(op, registers, x, y))
    }
}

fn pack(arguments: Arguments) -> [u16; 3] {
    match arguments {
        Arguments::Range { first, count } => [first, 0, RANGE | u16::from(count)],
        Arguments::List { registers: [first, others @ ..], count } => [
            first.into(),
            others.iter().rev().fold(0, |nibbles, &each| nibbles << 4 | u16::from(each)),
            count.into(),
        ],
    }
}

/// The interpreter moves bits, so it has no need to tell an int from a float.
fn field_storage(storage: dex::Storage) -> Storage {
    match storage {
        dex::Storage::Narrow => Storage::Int,
        dex::Storage::Wide => Storage::Long,
        dex::Storage::Reference => Storage::Reference,
        dex::Storage::Boolean => Storage::Boolean,
        dex::Storage::Byte => Storage::Byte,
        dex::Storage::Char => Storage::Char,
        dex::Storage::Short => Storage::Short,
    }
}

/// The tables here are in the order of the enums of `dalvik_dex::code`.
fn opcode_of(op: Op) -> Opcode {
    use Opcode::*;
    const BINARY: [&[Opcode]; 4] = [
        &[AddInt, SubInt, MulInt, DivInt, RemInt, AndInt, OrInt, XorInt, ShlInt, ShrInt, UshrInt],
        &[AddLong, SubLong, MulLong, DivLong, RemLong, AndLong, OrLong, XorLong, ShlLong, ShrLong, UshrLong],
        &[AddFloat, SubFloat, MulFloat, DivFloat, RemFloat],
        &[AddDouble, SubDouble, MulDouble, DivDouble, RemDouble],
    ];
    #[rustfmt::skip]
    const LITERAL: [Opcode; 11] = [
        AddLiteral, SubFromLiteral, MulLiteral, DivLiteral, RemLiteral,
        AndLiteral, OrLiteral, XorLiteral, ShlLiteral, ShrLiteral, UshrLiteral,
    ];
    const CONVERT: [[Opcode; 4]; 4] = [
        [Move, IntToLong, IntToFloat, IntToDouble],
        [LongToInt, MoveWide, LongToFloat, LongToDouble],
        [FloatToInt, FloatToLong, Move, FloatToDouble],
        [DoubleToInt, DoubleToLong, DoubleToFloat, MoveWide],
    ];
    const ARRAY_GET: [Opcode; 7] =
        [ArrayGet, ArrayGetWide, ArrayGet, ArrayGetBoolean, ArrayGetByte, ArrayGetChar, ArrayGetShort];
    const ARRAY_PUT: [Opcode; 7] =
        [ArrayPut, ArrayPutWide, ArrayPutObject, ArrayPutByte, ArrayPutByte, ArrayPutShort, ArrayPutShort];
    match op {
        Op::Nop => Nop,
        Op::Move(Kind::Wide) => MoveWide,
        Op::Move(_) => Move,
        Op::MoveResult(Kind::Wide) => MoveResultWide,
        Op::MoveResult(_) | Op::MoveException => MoveResult,
        Op::ReturnVoid => ReturnVoid,
        Op::Return(Kind::Wide) => ReturnWide,
        Op::Return(_) => Return,
        Op::Const => Const,
        Op::MonitorEnter => MonitorEnter,
        Op::MonitorExit => MonitorExit,
        Op::ArrayLength => ArrayLength,
        Op::FillArrayData => FillArrayData,
        Op::Throw => Throw,
        Op::If(condition) => [IfEq, IfNe, IfLt, IfGe, IfGt, IfLe][condition as usize],
        Op::IfZero(condition) => {
            [IfEqZero, IfNeZero, IfLtZero, IfGeZero, IfGtZero, IfLeZero][condition as usize]
        }
        Op::Compare(Comparison::Long) => CompareLong,
        Op::Compare(Comparison::FloatLess) => CompareFloatLess,
        Op::Compare(Comparison::FloatGreater) => CompareFloatGreater,
        Op::Compare(Comparison::DoubleLess) => CompareDoubleLess,
        Op::Compare(Comparison::DoubleGreater) => CompareDoubleGreater,
        Op::ArrayGet(storage) => ARRAY_GET[storage as usize],
        Op::ArrayPut(storage) => ARRAY_PUT[storage as usize],
        Op::Neg(number) => [NegInt, NegLong, NegFloat, NegDouble][number as usize],
        Op::Not(Number::Long) => NotLong,
        Op::Not(_) => NotInt,
        Op::Convert(from, to) => CONVERT[from as usize][to as usize],
        Op::Truncate(Narrowing::Byte) => IntToByte,
        Op::Truncate(Narrowing::Char) => IntToChar,
        Op::Truncate(Narrowing::Short) => IntToShort,
        Op::Binary(operation, number) => BINARY[number as usize][operation as usize],
        Op::BinaryLiteral(operation) => LITERAL[operation as usize],
        Op::ReverseSub => SubFromLiteral,
        _ => Link,
    }
}
