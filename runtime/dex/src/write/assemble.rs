//! Turns a list of instructions and labels into code units.
//!
//! Most instructions are encoded at once. Those that refer to a position are set aside, grown until each
//! reaches its target, and then spliced in. Payloads go after the last instruction.

use super::encode::{self, Operands, Units};
use super::pools::{field_key, method_key};
use super::{CodeError, Writer};
use crate::code::{IndexKind, InvokeKind, Op, Opcode, PayloadKind, Pc};
use crate::model::{Code, Item, Label, Operand, SymbolicInstruction};
use crate::read::Position;

pub(super) struct Assembled {
    pub bytes: Vec<u8>,
    pub positions: Vec<Position>,
    pub labels: Labels,
}

/// A point in the code, as the amounts of each kind of thing before it.
#[derive(Clone, Copy)]
struct Point {
    fixed_units: usize,
    jumps: usize,
}

/// An instruction with a target or a payload.
struct Jump<'a> {
    at: Point,
    instruction: &'a SymbolicInstruction,
    units: u32,
}

/// Where each label is.
#[derive(Default)]
pub(super) struct Labels {
    points: Vec<Option<Point>>,
    /// For each count of jumps, the units that those take.
    jump_units: Vec<u32>,
    /// The end of the last instruction.
    end: Pc,
}

impl Labels {
    fn place(&mut self, label: Label, point: Point) -> Result<(), CodeError> {
        let index = label.0 as usize;
        self.points.resize(self.points.len().max(index + 1), None);
        self.points[index].replace(point).map_or(Ok(()), |_| Err(CodeError::BadLabel(label)))
    }

    fn lay_out(&mut self, jumps: &[Jump], fixed_units: usize) {
        self.jump_units.clear();
        self.jump_units.push(0);
        for (count, jump) in jumps.iter().enumerate() {
            self.jump_units.push(self.jump_units[count] + jump.units);
        }
        self.end = self.pc_at(Point { fixed_units, jumps: jumps.len() });
    }

    fn pc_at(&self, point: Point) -> Pc {
        point.fixed_units as Pc + self.jump_units[point.jumps]
    }

    pub fn pc(&self, label: Label) -> Result<Pc, CodeError> {
        let point = self.points.get(label.0 as usize).copied().flatten();
        point.map(|point| self.pc_at(point)).ok_or(CodeError::BadLabel(label))
    }

    /// The position of a label that control goes to.
    pub fn target(&self, label: Label) -> Result<Pc, CodeError> {
        Some(self.pc(label)?).filter(|&pc| pc < self.end).ok_or(CodeError::BadLabel(label))
    }

    fn offset(&self, jump: &Jump, label: Label) -> Result<i64, CodeError> {
        Ok(i64::from(self.target(label)?) - i64::from(self.pc_at(jump.at)))
    }
}

impl<'a> Writer<'a> {
    pub(super) fn assemble(&mut self, code: &'a Code) -> Result<Assembled, CodeError> {
        let mut fixed: Vec<u16> = Vec::with_capacity(code.items.len() * 2);
        let (mut jumps, mut lines, mut labels) = (Vec::new(), Vec::new(), Labels::default());
        for item in &code.items {
            let at = Point { fixed_units: fixed.len(), jumps: jumps.len() };
            match item {
                Item::Label(label) => labels.place(*label, at)?,
                Item::Line(line) => lines.push((at, *line)),
                Item::Instruction(instruction) => match (instruction.op, &instruction.operand) {
                    (op, Operand::Target(_)) if op.can_branch() => {
                        jumps.push(Jump { at, instruction, units: 1 })
                    }
                    (Op::Switch, Operand::Switch(_)) | (Op::FillArrayData, Operand::ArrayData { .. }) => {
                        jumps.push(Jump { at, instruction, units: 3 });
                    }
                    _ => fixed.extend_from_slice(
                        &self.encode(instruction).ok_or_else(|| no_encoding(instruction))?,
                    ),
                },
            }
        }
        relax(&mut jumps, &mut labels, fixed.len())?;
        let bytes = splice(&fixed, &jumps, &labels)?.into_iter().flat_map(u16::to_le_bytes).collect();
        let positions = lines.into_iter().map(|(at, line)| Position { pc: labels.pc_at(at), line });
        Ok(Assembled {
            bytes,
            positions: positions.filter(|position| position.pc < labels.end).collect(),
            labels,
        })
    }

    /// `None` if the operands are too large, or are not those of the operation.
    fn encode(&mut self, instruction: &'a SymbolicInstruction) -> Option<Units> {
        let (op, pools) = (instruction.op, &self.pools);
        let has_literal = matches!(op, Op::Const | Op::ConstWide | Op::BinaryLiteral(_) | Op::ReverseSub);
        let has_target = op.can_branch() || matches!(op, Op::Switch | Op::FillArrayData);
        let is_polymorphic = op == Op::Invoke(InvokeKind::Polymorphic);
        let mut proto = 0;
        let number = match (&instruction.operand, op.index_kind()) {
            (Operand::None, None) if !has_literal && !has_target => 0,
            (Operand::Literal(literal), None) if has_literal => *literal,
            (Operand::String(string), Some(IndexKind::String)) => pools.strings.index(&**string).into(),
            (Operand::Type(descriptor), Some(IndexKind::Type)) => pools.types.index(&**descriptor).into(),
            (Operand::Field(field), Some(IndexKind::Field)) => pools.fields.index(&field_key(field)).into(),
            (Operand::Method(method), Some(IndexKind::Method)) if !is_polymorphic => {
                pools.methods.index(&method_key(method)).into()
            }
            (Operand::Polymorphic(method, of_call), _) if is_polymorphic => {
                proto = pools.protos.index(&*of_call.0) as u16;
                pools.methods.index(&method_key(method)).into()
            }
            (Operand::Proto(proto), Some(IndexKind::Proto)) => pools.protos.index(&*proto.0).into(),
            (Operand::MethodHandle(handle), Some(IndexKind::MethodHandle)) => {
                pools.handles.index(&**handle).into()
            }
            (Operand::CallSite(site), Some(IndexKind::CallSite)) => {
                self.call_sites.push(site);
                self.call_sites.len() as i64 - 1
            }
            _ => return None,
        };
        encode::shortest(op, Operands { registers: &instruction.registers, number, proto }, 0)
    }
}

fn no_encoding(instruction: &SymbolicInstruction) -> CodeError {
    let operands = format!("registers {:?} and {:?}", instruction.registers, instruction.operand);
    CodeError::NoEncoding { op: instruction.op, operands }
}

/// Grows branches until each reaches its target. None ever shrinks, so this ends.
fn relax(jumps: &mut [Jump], labels: &mut Labels, fixed_units: usize) -> Result<(), CodeError> {
    loop {
        labels.lay_out(jumps, fixed_units);
        let mut has_grown = false;
        for jump in &mut *jumps {
            if let Operand::Target(label) = jump.instruction.operand {
                let units = branch(jump, labels.offset(jump, label)?)?.len() as u32;
                has_grown |= std::mem::replace(&mut jump.units, units) != units;
            }
        }
        if !has_grown {
            return Ok(());
        }
    }
}

/// Encodes a branch in no fewer units than it has so far.
fn branch(jump: &Jump, offset: i64) -> Result<Units, CodeError> {
    let operands = |number| Operands { registers: &jump.instruction.registers, number, proto: 0 };
    let around_goto = || {
        let opposite = match jump.instruction.op {
            Op::If(condition) => Op::If(condition.negated()),
            Op::IfZero(condition) => Op::IfZero(condition.negated()),
            _ => return None,
        };
        let mut units = encode::shortest(opposite, operands(5), 0)?;
        units.extend(encode::encode(
            Opcode::Goto32,
            Operands { registers: &[], number: offset - 2, proto: 0 },
        )?);
        Some(units)
    };
    let direct = encode::shortest(jump.instruction.op, operands(offset), jump.units);
    direct.or_else(around_goto).ok_or_else(|| no_encoding(jump.instruction))
}

fn splice(fixed: &[u16], jumps: &[Jump], labels: &Labels) -> Result<Vec<u16>, CodeError> {
    let mut code = Vec::with_capacity(labels.end as usize);
    let mut payloads = Vec::new();
    let mut copied = 0;
    for jump in jumps {
        code.extend(&fixed[std::mem::replace(&mut copied, jump.at.fixed_units)..jump.at.fixed_units]);
        if let Operand::Target(label) = jump.instruction.operand {
            code.extend(branch(jump, labels.offset(jump, label)?)?);
            continue;
        }
        // A payload starts on an even unit, after a `nop` if need be.
        payloads.extend(((labels.end as usize + payloads.len()) % 2 == 1).then_some(0));
        let number = (labels.end as usize + payloads.len() - code.len()) as i64;
        let opcode = match &jump.instruction.operand {
            Operand::Switch(cases) => {
                switch_payload(&mut payloads, cases, |label| labels.offset(jump, label))?
            }
            Operand::ArrayData { width, bytes } => array_payload(&mut payloads, *width, bytes)?,
            _ => unreachable!("only branches, switches and array data are set aside"),
        };
        let operands = Operands { registers: &jump.instruction.registers, number, proto: 0 };
        code.extend(encode::encode(opcode, operands).ok_or_else(|| no_encoding(jump.instruction))?);
    }
    code.extend(&fixed[copied..]);
    code.extend(payloads);
    Ok(code)
}

fn halves(word: i32) -> [u16; 2] {
    [word as u16, (word >> 16) as u16]
}

fn switch_payload(
    out: &mut Vec<u16>,
    cases: &[(i32, Label)],
    offset: impl Fn(Label) -> Result<i64, CodeError>,
) -> Result<Opcode, CodeError> {
    let mut cases = cases.to_vec();
    cases.sort_unstable();
    let count = u16::try_from(cases.len()).ok().filter(|_| cases.is_sorted_by(|a, b| a.0 < b.0));
    let is_packed = !cases.is_empty() && cases.is_sorted_by(|a, b| a.0.checked_add(1) == Some(b.0));
    let (kind, opcode, keys) = match is_packed {
        true => (PayloadKind::PackedSwitch, Opcode::PackedSwitch, &cases[..1]),
        false => (PayloadKind::SparseSwitch, Opcode::SparseSwitch, &cases[..]),
    };
    out.extend([kind as u16, count.ok_or(CodeError::BadSwitch)?]);
    out.extend(keys.iter().flat_map(|&(key, _)| halves(key)));
    for &(_, label) in &cases {
        out.extend(halves(offset(label)? as i32));
    }
    Ok(opcode)
}

fn array_payload(out: &mut Vec<u16>, width: u16, bytes: &[u8]) -> Result<Opcode, CodeError> {
    if !matches!(width, 1 | 2 | 4 | 8) || !bytes.len().is_multiple_of(width.into()) {
        return Err(CodeError::BadArrayData);
    }
    out.extend([PayloadKind::ArrayData as u16, width]);
    out.extend(halves((bytes.len() / usize::from(width)) as i32));
    out.extend(bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair.get(1).copied().unwrap_or(0)])));
    Ok(Opcode::FillArrayData)
}
