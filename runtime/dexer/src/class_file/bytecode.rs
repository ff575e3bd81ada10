//! Decodes one JVM instruction.

use std::sync::Arc;

use dalvik_dex::code::{BinaryOp, Comparison, Condition, InvokeKind, Kind, Narrowing, Number, Op, Storage};
use dalvik_dex::model::{MethodRef, Operand, Proto, Text};

use super::pool::Pool;
use super::reader::Reader;
use crate::desugar::boxing;
use crate::error::{Fault, Result};
use crate::stack_code::{Exit, Insn, Variable};

// The JVM numbers related opcodes in these orders.
const KINDS: [Kind; 5] = [Kind::Narrow, Kind::Wide, Kind::Narrow, Kind::Wide, Kind::Reference];
const NUMBERS: [Number; 4] = [Number::Int, Number::Long, Number::Float, Number::Double];
const ELEMENTS: [Storage; 8] = {
    use Storage::*;
    [Narrow, Wide, Narrow, Wide, Reference, Byte, Char, Short]
};
const ARITHMETIC: [BinaryOp; 5] = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Div, BinaryOp::Rem];
const BITWISE: [BinaryOp; 6] = {
    use BinaryOp::*;
    [Shl, Shr, Ushr, And, Or, Xor]
};
const NARROWINGS: [Narrowing; 3] = [Narrowing::Byte, Narrowing::Char, Narrowing::Short];
const COMPARISONS: [Comparison; 5] = {
    use Comparison::*;
    [Long, FloatLess, FloatGreater, DoubleLess, DoubleGreater]
};
const CONDITIONS: [Condition; 6] = {
    use Condition::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};
const FIELD_OPS: [fn(Storage) -> Op; 4] = [Op::StaticGet, Op::StaticPut, Op::InstanceGet, Op::InstancePut];
const PRIMITIVE_ARRAYS: [&str; 8] = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];

const WIDE: u8 = 196;

pub struct Decoder<'a> {
    pool: &'a Pool<'a>,
    reader: Reader<'a>,
    length: usize,
    /// Where the instruction being decoded starts.
    start: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(pool: &'a Pool<'a>, code: &'a [u8]) -> Self {
        Self { pool, reader: Reader::new(code), length: code.len(), start: 0 }
    }

    pub fn offset(&self) -> usize {
        self.length - self.reader.rest().len()
    }

    /// Appends what the next instruction does or, if it ends a block, returns it with offsets as targets.
    pub fn next(&mut self, insns: &mut Vec<Insn>) -> Result<Option<Exit>> {
        self.start = self.offset();
        let mut opcode = self.reader.u8()?;
        let wide = opcode == WIDE;
        if wide {
            opcode = self.reader.u8()?;
            if !matches!(opcode, 21..=25 | 54..=58 | 132 | 169) {
                return Err(Fault::Unknown { what: "wide opcode", value: opcode });
            }
        }
        match opcode {
            0 => {}
            153..=177 | 191 | 198..=201 => return self.exit(opcode, wide).map(Some),
            197 => self.multi_array(insns)?,
            _ => insns.push(self.insn(opcode, wide)?),
        }
        Ok(None)
    }

    fn insn(&mut self, opcode: u8, wide: bool) -> Result<Insn> {
        let pool = self.pool;
        let from = |first: u8| usize::from(opcode - first);
        let short_form = |nth: usize| Variable::new(nth as u32 % 4, KINDS[nth / 4]);
        Ok(match opcode {
            1 => Insn::Const(Kind::Reference, 0),
            2..=8 => Insn::int(i32::from(opcode) - 3),
            9 | 10 => Insn::Const(Kind::Wide, from(9) as i64),
            11..=13 => Insn::int((from(11) as f32).to_bits() as i32),
            14 | 15 => Insn::Const(Kind::Wide, (from(14) as f64).to_bits() as i64),
            16 | 17 => Insn::int(self.signed(opcode == 17)?.into()),
            18..=20 => Insn::constant(&pool.constant(self.unsigned(opcode != 18)?)?),
            21..=25 => Insn::Load(self.variable(KINDS[from(21)], wide)?),
            26..=45 => Insn::Load(short_form(from(26))),
            46..=53 => Insn::plain(Op::ArrayGet(ELEMENTS[from(46)])),
            54..=58 => Insn::Store(self.variable(KINDS[from(54)], wide)?),
            59..=78 => Insn::Store(short_form(from(59))),
            79..=86 => Insn::plain(Op::ArrayPut(ELEMENTS[from(79)])),
            87 | 88 => Insn::Pop { words: from(86) as u16 },
            89..=94 => Insn::Dup { words: from(89) as u16 / 3 + 1, under: from(89) as u16 % 3 },
            95 => Insn::Swap,
            96..=115 => Insn::plain(Op::Binary(ARITHMETIC[from(96) / 4], NUMBERS[from(96) % 4])),
            116..=119 => Insn::plain(Op::Neg(NUMBERS[from(116)])),
            120..=131 => Insn::plain(Op::Binary(BITWISE[from(120) / 2], NUMBERS[from(120) % 2])),
            132 => Insn::Increment(self.variable(Kind::Narrow, wide)?, self.signed(wide)?),
            133..=144 => {
                // Each type converts to the three others in turn.
                let (source, nth) = (from(133) / 3, from(133) % 3);
                Insn::plain(Op::Convert(NUMBERS[source], NUMBERS[nth + usize::from(nth >= source)]))
            }
            145..=147 => Insn::plain(Op::Truncate(NARROWINGS[from(145)])),
            148..=152 => Insn::plain(Op::Compare(COMPARISONS[from(148)])),
            178..=181 => Insn::field(FIELD_OPS[from(178)], pool.field(self.reader.u16()?)?),
            182 => invoke_virtual(pool.method(self.reader.u16()?)?),
            // Which kind of DEX call `invokespecial` is depends on the class's methods: see `rewrite::calls`.
            183 => Insn::invoke(InvokeKind::Super, pool.method(self.reader.u16()?)?),
            184 => Insn::invoke(InvokeKind::Static, pool.method(self.reader.u16()?)?),
            185 => Insn::invoke(InvokeKind::Interface, pool.method((self.reader.u32()? >> 16) as u16)?),
            186 => Insn::InvokeDynamic(pool.call_site((self.reader.u32()? >> 16) as u16)?),
            187 => Insn::typed(Op::NewInstance, self.class()?),
            188 => {
                let value = self.reader.u8()?;
                let array = PRIMITIVE_ARRAYS.get(usize::from(value).wrapping_sub(4));
                Insn::typed(Op::NewArray, *array.ok_or(Fault::Unknown { what: "array type", value })?)
            }
            189 => Insn::typed(Op::NewArray, Text::from_mutf8(&[b"[", &*self.class()?].concat())),
            190 => Insn::plain(Op::ArrayLength),
            192 => Insn::typed(Op::CheckCast, self.class()?),
            193 => Insn::typed(Op::InstanceOf, self.class()?),
            194 => Insn::plain(Op::MonitorEnter),
            195 => Insn::plain(Op::MonitorExit),
            value => return Err(Fault::Unknown { what: "opcode", value }),
        })
    }

    fn exit(&mut self, opcode: u8, wide: bool) -> Result<Exit> {
        let from = |first: u8| usize::from(opcode - first);
        Ok(match opcode {
            153..=158 => self.branch(CONDITIONS[from(153)], Kind::Narrow, true)?,
            159..=164 => self.branch(CONDITIONS[from(159)], Kind::Narrow, false)?,
            165 | 166 => self.branch(CONDITIONS[from(165)], Kind::Reference, false)?,
            198 | 199 => self.branch(CONDITIONS[from(198)], Kind::Reference, true)?,
            167 | 200 => Exit::Goto(self.target(opcode == 200)?),
            168 | 201 => Exit::Jsr { subroutine: self.target(opcode == 201)?, next: self.offset() },
            169 => Exit::Ret(self.variable(Kind::Reference, wide)?),
            170 | 171 => self.switch(opcode == 170)?,
            172..=177 => Exit::Return(KINDS.get(from(172)).copied()),
            _ => Exit::Throw,
        })
    }

    fn branch(&mut self, condition: Condition, kind: Kind, with_zero: bool) -> Result<Exit> {
        Ok(Exit::If { condition, kind, with_zero, then: self.target(false)?, otherwise: self.offset() })
    }

    fn switch(&mut self, is_table: bool) -> Result<Exit> {
        self.reader.bytes(self.offset().wrapping_neg() % 4)?;
        let default = self.target(true)?;
        let mut cases = Vec::new();
        if is_table {
            for key in self.reader.u32()? as i32..=self.reader.u32()? as i32 {
                cases.push((key, self.target(true)?));
            }
        } else {
            for _ in 0..self.reader.u32()? {
                cases.push((self.reader.u32()? as i32, self.target(true)?));
            }
            if !cases.is_sorted_by(|first, second| first.0 < second.0) {
                return Err(Fault::Invalid("the keys of a lookupswitch are not in ascending order"));
            }
            // A table keeps such cases, since they keep it packed.
            cases.retain(|&(_, target)| target != default);
        }
        Ok(Exit::Switch { cases, default })
    }

    /// DEX has no `multianewarray`: it is `(T[][]) Array.newInstance(T.class, lengths)`.
    fn multi_array(&mut self, insns: &mut Vec<Insn>) -> Result<()> {
        let (array, dimensions) = (self.class()?, usize::from(self.reader.u8()?));
        if !(1..=array.iter().take_while(|&&byte| byte == b'[').count()).contains(&dimensions) {
            return Err(Fault::Invalid("multianewarray has the wrong number of dimensions for its type"));
        }
        let proto = "(Ljava/lang/Class;[I)Ljava/lang/Object;";
        insns.extend([
            Insn::FilledArray("[I".into(), dimensions),
            boxing::class_object(&array[dimensions..]),
            Insn::Swap,
            Insn::call(InvokeKind::Static, "Ljava/lang/reflect/Array;", "newInstance", proto),
            Insn::typed(Op::CheckCast, array),
        ]);
        Ok(())
    }

    fn class(&mut self) -> Result<Text> {
        self.pool.class(self.reader.u16()?)
    }

    fn unsigned(&mut self, wide: bool) -> Result<u16> {
        if wide { self.reader.u16() } else { self.reader.u8().map(u16::from) }
    }

    fn signed(&mut self, wide: bool) -> Result<i16> {
        Ok(if wide { self.reader.u16()? as i16 } else { (self.reader.u8()? as i8).into() })
    }

    fn variable(&mut self, kind: Kind, wide: bool) -> Result<Variable> {
        Ok(Variable::new(self.unsigned(wide)?.into(), kind))
    }

    fn target(&mut self, wide: bool) -> Result<usize> {
        let distance = if wide { self.reader.u32()? as i32 } else { self.signed(true)?.into() };
        let target = self.start as i64 + i64::from(distance);
        usize::try_from(target).map_err(|_| Fault::Offset(target))
    }
}

/// A call of a signature-polymorphic method names the method as it is declared, and its own prototype.
pub fn invoke_virtual(method: Arc<MethodRef>) -> Insn {
    let Some(return_type) = polymorphic_return_type(&method) else {
        return Insn::invoke(InvokeKind::Virtual, method);
    };
    let proto = Proto::new([b"[Ljava/lang/Object;".as_slice()], return_type);
    let declared = MethodRef::new(method.class.clone(), method.name.clone(), proto);
    Insn::Op(Op::Invoke(InvokeKind::Polymorphic), Operand::Polymorphic(declared.into(), method.proto.clone()))
}

fn polymorphic_return_type(method: &MethodRef) -> Option<&'static [u8]> {
    const OBJECT: &[u8] = b"Ljava/lang/Object;";
    let name = &*method.name;
    match &*method.class {
        b"Ljava/lang/invoke/MethodHandle;" => {
            matches!(name, b"invoke" | b"invokeExact" | b"invokeBasic").then_some(OBJECT)
        }
        b"Ljava/lang/invoke/VarHandle;" => match name {
            b"get" | b"getVolatile" | b"getAcquire" | b"getOpaque" => Some(OBJECT),
            b"set" | b"setVolatile" | b"setRelease" | b"setOpaque" => Some(b"V"),
            _ if name.starts_with(b"getAnd") || name.starts_with(b"compareAndExchange") => Some(OBJECT),
            _ if name == b"compareAndSet" || name.starts_with(b"weakCompareAndSet") => Some(b"Z"),
            _ => None,
        },
        _ => None,
    }
}
