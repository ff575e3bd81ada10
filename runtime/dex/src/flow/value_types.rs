//! Tells ints from floats and longs from doubles, which a compiler must and an interpreter need not.

use std::ops::Range;

use super::worklist::Worklist;
use super::{BlockId, FlowError, InstanceTest, MAX_ENTRIES, TypeFlow};
use crate::DexFile;
use crate::code::{Instruction, InvokeKind, Kind, Number, Op, OperandType, Pc, Register};
use crate::read::EncodedMethod;

/// The type of a register's value, as far as it can be told with no class loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    /// The constant 0 on every path: an int, a float and null.
    Zero,
    /// A constant on every path, not always 0: both an int and a float.
    NarrowConstant,
    /// A constant on every path: both a long and a double.
    WideConstant,
    Number(Number),
    /// Never an object: an element of an array that is always null, or an array that has passed for another kind.
    Null,
    /// An array whose innermost elements are ints (or smaller), longs, floats or doubles.
    Array {
        dimensions: u8,
        element: Number,
    },
    /// Any other reference.
    Reference,
    /// Paths left different types here. Verified code may copy it, but uses neither it nor the copy.
    Unusable,
}

impl ValueType {
    pub(crate) fn of(descriptor: &[u8]) -> ValueType {
        let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
        let element = match descriptor.get(dimensions) {
            Some(b'Z' | b'B' | b'C' | b'S' | b'I') => Number::Int,
            Some(b'J') => Number::Long,
            Some(b'F') => Number::Float,
            Some(b'D') => Number::Double,
            _ => return ValueType::Reference,
        };
        match u8::try_from(dimensions) {
            Ok(0) => ValueType::Number(element),
            Ok(dimensions) => ValueType::Array { dimensions, element },
            Err(_) => ValueType::Reference,
        }
    }

    /// Whether a value of this type may be moved as a `kind`.
    pub fn is(self, kind: Kind) -> bool {
        match self {
            ValueType::Zero => kind != Kind::Wide,
            ValueType::NarrowConstant => kind == Kind::Narrow,
            ValueType::WideConstant => kind == Kind::Wide,
            ValueType::Number(number) => kind == number.kind(),
            ValueType::Null | ValueType::Array { .. } | ValueType::Reference => kind == Kind::Reference,
            ValueType::Unusable => false,
        }
    }

    fn merge(self, other: ValueType) -> ValueType {
        use ValueType::{NarrowConstant, Null, Reference, Unusable, WideConstant, Zero};
        let shared =
            [Kind::Narrow, Kind::Wide, Kind::Reference].into_iter().find(|&k| self.is(k) && other.is(k));
        match (self, other) {
            _ if self == other => self,
            _ if shared.is_none() => Unusable,
            (Zero, wider) | (wider, Zero) => wider,
            (NarrowConstant | WideConstant | Null, wider) | (wider, NarrowConstant | WideConstant | Null) => {
                wider
            }
            _ if shared == Some(Kind::Reference) => Reference,
            _ => Unusable,
        }
    }

    /// The type of an element that is read from this array as a `kind`.
    fn element(self, kind: Kind) -> ValueType {
        match (self, kind) {
            (ValueType::Zero | ValueType::Null, Kind::Narrow) => ValueType::NarrowConstant,
            (ValueType::Zero | ValueType::Null, Kind::Wide) => ValueType::WideConstant,
            (ValueType::Zero | ValueType::Null, Kind::Reference) => ValueType::Null,
            (ValueType::Array { dimensions: dimensions @ 2.., element }, Kind::Reference) => {
                ValueType::Array { dimensions: dimensions - 1, element }
            }
            (_, Kind::Reference) => ValueType::Reference,
            (ValueType::Array { dimensions: 1, element }, _) if element.kind() == kind => {
                ValueType::Number(element)
            }
            _ => ValueType::Unusable,
        }
    }
}

/// The types of a method's live registers where each block starts, and of its array elements.
#[derive(Clone, Debug)]
pub struct ValueTypes {
    /// For each block, its part of `registers`.
    blocks: Vec<Range<usize>>,
    registers: Vec<(Register, ValueType)>,
    /// Each array get and put, in order.
    elements: Vec<(Pc, ValueType)>,
}

impl ValueTypes {
    /// Refines `flow`, which must be that of `method`.
    pub fn of(dex: &DexFile, method: &EncodedMethod, flow: &TypeFlow) -> Result<ValueTypes, FlowError> {
        let mut types = ValueTypes { blocks: Vec::new(), registers: Vec::new(), elements: Vec::new() };
        for block in flow.blocks() {
            let start = types.registers.len();
            types
                .registers
                .extend(flow.before(block.start).iter().map(|(each, _)| (each, ValueType::Unusable)));
            types.blocks.push(start..types.registers.len());
            if types.registers.len() > MAX_ENTRIES {
                return Err(FlowError::TooLarge);
            }
        }
        let accesses =
            flow.instructions().iter().filter(|each| matches!(each.op, Op::ArrayGet(_) | Op::ArrayPut(_)));
        types.elements.extend(accesses.map(|access| (access.pc, ValueType::Unusable)));

        let blocks = flow.blocks().len();
        let frame = frame_on_entry(dex, method)?;
        Analysis { dex, flow, types, frame, reached: vec![false; blocks], work: Worklist::new(blocks) }
            .solve()
    }

    /// The registers of [`TypeFlow::before`] at the start of `block`, in order.
    pub fn at_entry(&self, block: BlockId) -> &[(Register, ValueType)] {
        &self.registers[self.blocks[block.index()].clone()]
    }

    /// The type of the element that the array get or put at `pc` touches. If the array is always null, it
    /// is that of a constant or [`ValueType::Null`]. It is [`ValueType::Unusable`] if the verifier needed classes
    /// to tell, as where an array has met a value of a missing class.
    pub fn element_at(&self, pc: Pc) -> ValueType {
        let found = self.elements.binary_search_by_key(&pc, |&(pc, _)| pc);
        found.map_or(ValueType::Unusable, |index| self.elements[index].1)
    }
}

fn frame_on_entry(dex: &DexFile, method: &EncodedMethod) -> Result<Vec<ValueType>, FlowError> {
    let code = dex.code_item(method.code_offset.ok_or(FlowError::NoCode)?)?;
    let mut frame = vec![ValueType::Unusable; usize::from(code.registers - code.ins)];
    frame.extend((!method.access.is_static()).then_some(ValueType::Reference));
    for parameter in dex.proto_id(dex.method_id(method.index)?.proto)?.parameters.iter() {
        let parameter = ValueType::of(dex.type_descriptor(parameter)?);
        frame.push(parameter);
        frame.extend(parameter.is(Kind::Wide).then_some(ValueType::Unusable));
    }
    if frame.len() == code.registers.into() { Ok(frame) } else { Err(FlowError::BadArguments) }
}

struct Analysis<'a> {
    dex: &'a DexFile,
    flow: &'a TypeFlow,
    types: ValueTypes,
    /// Only the entries of live registers mean anything.
    frame: Vec<ValueType>,
    reached: Vec<bool>,
    work: Worklist,
}

impl Analysis<'_> {
    fn solve(mut self) -> Result<ValueTypes, FlowError> {
        self.flow_to(BlockId::ENTRY);
        while let Some(id) = self.work.pop() {
            for &(register, held) in self.types.at_entry(id) {
                self.frame[usize::from(register)] = held;
            }
            let block = self.flow.block(id);
            for index in block.instructions.clone() {
                if index + 1 == block.instructions.end {
                    block.handlers.iter().for_each(|&handler| self.flow_to(handler));
                }
                self.execute(index)?;
            }
            let test = self.flow.instance_test(id);
            for (edge, &successor) in block.successors.iter().enumerate() {
                match test.filter(|test| test.edge == edge) {
                    Some(test) => self.flow_narrowed_to(successor, test)?,
                    None => self.flow_to(successor),
                }
            }
        }
        Ok(self.types)
    }

    fn flow_to(&mut self, block: BlockId) {
        let is_first = !std::mem::replace(&mut self.reached[block.index()], true);
        let mut changed = is_first;
        for (register, old) in &mut self.types.registers[self.types.blocks[block.index()].clone()] {
            let arriving = self.frame[usize::from(*register)];
            let merged = if is_first { arriving } else { old.merge(arriving) };
            changed |= std::mem::replace(old, merged) != merged;
        }
        if changed {
            self.work.push(block);
        }
    }

    fn flow_narrowed_to(&mut self, block: BlockId, test: InstanceTest) -> Result<(), FlowError> {
        let tested = ValueType::of(self.dex.type_descriptor(test.type_index)?);
        let saved = test.registers.map(|register| (usize::from(register), self.frame[usize::from(register)]));
        saved.iter().for_each(|&(register, old)| self.frame[register] = old.narrowed_to(tested));
        self.flow_to(block);
        saved.iter().for_each(|&(register, old)| self.frame[register] = old);
        Ok(())
    }

    fn execute(&mut self, index: usize) -> Result<(), FlowError> {
        let (dex, instructions) = (self.dex, self.flow.instructions());
        let instruction = &instructions[index];
        let named = |type_index| dex.type_descriptor(type_index).map(ValueType::of);
        let (a, b) = (usize::from(instruction.a), usize::from(instruction.b));
        if let Op::ArrayGet(storage) | Op::ArrayPut(storage) = instruction.op {
            let at = self.types.elements.partition_point(|&(pc, _)| pc < instruction.pc);
            self.types.elements[at].1 = self.frame[b].element(storage.kind());
        }
        let written = match (instruction.op, instruction.op.destination()) {
            (Op::CheckCast, _) => self.frame[a].narrowed_to(named(instruction.index)?),
            (_, None) => return Ok(()),
            (_, Some(OperandType::Number(number))) => ValueType::Number(number),
            (Op::Const, _) if instruction.literal == 0 => ValueType::Zero,
            (Op::Const, _) => ValueType::NarrowConstant,
            (Op::ConstWide, _) => ValueType::WideConstant,
            (Op::Move(kind), _) => {
                // A register that type flow does not list has a stale entry in the frame.
                let is_usable = self.flow.before(instruction.pc).get(instruction.b).is_some();
                if is_usable && self.frame[b].is(kind) { self.frame[b] } else { ValueType::Unusable }
            }
            (Op::MoveResult(_), _) => match index.checked_sub(1) {
                Some(previous) => self.result_of(&instructions[previous])?,
                None => ValueType::Unusable,
            },
            (Op::ArrayGet(storage), _) => self.frame[b].element(storage.kind()),
            (Op::InstanceGet(_) | Op::StaticGet(_), _) => named(dex.field_id(instruction.index)?.field_type)?,
            (Op::NewArray, _) => named(instruction.index)?,
            _ => ValueType::Reference,
        };
        self.frame[a] = written;
        Ok(())
    }

    fn result_of(&self, producer: &Instruction) -> Result<ValueType, FlowError> {
        let dex = self.dex;
        let returned = |proto| dex.type_descriptor(dex.proto_id(proto)?.return_type).map(ValueType::of);
        Ok(match producer.op {
            Op::FilledNewArray => ValueType::of(dex.type_descriptor(producer.index)?),
            Op::Invoke(InvokeKind::Custom) => {
                ValueType::of(dex.call_site(producer.index)?.proto.return_type())
            }
            Op::Invoke(InvokeKind::Polymorphic) => returned(producer.proto.into())?,
            Op::Invoke(_) => returned(dex.method_id(producer.index)?.proto)?,
            _ => ValueType::Unusable,
        })
    }
}
