//! Operations on vectors, with SSE4.1 at least. Vectors of 32 bytes take AVX2, and `long` masks AVX.

use dalvik_abi::Storage::{self, Boolean, Byte, Char, Double, Float, Int, Long, Short};

use super::Lowering;
use crate::ir::{Binary, Condition, Lanes, Unary, Value, Vector};
use crate::x64::Features;
use crate::x64::asm::{Rm, SCRATCH, SseOp, Width, Xmm};
use crate::x64::emit::Emitter;

const fn packed(bytes: &[u8]) -> SseOp {
    SseOp::new(0x66, bytes)
}

const PSHUFD: SseOp = packed(&[0x70]);
const VFMADD231PS: SseOp = packed(&[0x38, 0xb8]);
const VEXTRACTI128: SseOp = packed(&[0x3a, 0x39]);

/// The instruction on `float`s or on `double`s.
fn floating(opcode: u8, element: Storage) -> SseOp {
    SseOp::new(0, &[opcode]).precision(element.into())
}

/// One of four instructions, by the size of the lanes. An empty one does not exist.
fn sized(element: Storage, opcodes: [&[u8]; 4]) -> SseOp {
    packed(opcodes[element.log2_size() as usize])
}

fn binary(op: Binary, element: Storage) -> SseOp {
    match (op, element.is_floating()) {
        (Binary::And, true) => floating(0x54, element),
        (Binary::Or, true) => floating(0x56, element),
        (Binary::Xor, true) => floating(0x57, element),
        (Binary::Add, true) => floating(0x58, element),
        (Binary::Mul, true) => floating(0x59, element),
        (Binary::Sub, true) => floating(0x5c, element),
        (Binary::Min, true) => floating(0x5d, element),
        (Binary::Div, true) => floating(0x5e, element),
        (Binary::Max, true) => floating(0x5f, element),
        (Binary::And, _) => packed(&[0xdb]),
        (Binary::Or, _) => packed(&[0xeb]),
        (Binary::Xor, _) => packed(&[0xef]),
        (Binary::Add, _) => sized(element, [&[0xfc], &[0xfd], &[0xfe], &[0xd4]]),
        (Binary::Sub, _) => sized(element, [&[0xf8], &[0xf9], &[0xfa], &[0xfb]]),
        (Binary::Mul, _) => sized(element, [&[], &[0xd5], &[0x38, 0x40], &[]]),
        (Binary::Min, _) => sized(element, [&[0x38, 0x38], &[0xea], &[0x38, 0x39], &[]]),
        (Binary::Max, _) => sized(element, [&[0x38, 0x3c], &[0xee], &[0x38, 0x3d], &[]]),
        (Binary::Shl, _) => sized(element, [&[], &[0xf1], &[0xf2], &[0xf3]]),
        (Binary::Ushr, _) => sized(element, [&[], &[0xd1], &[0xd2], &[0xd3]]),
        (Binary::Shr, _) => sized(element, [&[], &[0xe1], &[0xe2], &[]]),
        _ => unreachable!("no instruction does {op} on lanes of {element:?}"),
    }
}

/// With its immediate, if it has one.
fn mask(condition: Condition, element: Storage) -> (SseOp, Option<i32>) {
    let predicate = match (condition, element.is_floating()) {
        (Condition::Equal, false) => {
            return (sized(element, [&[0x74], &[0x75], &[0x76], &[0x38, 0x29]]), None);
        }
        (Condition::Greater, false) => {
            return (sized(element, [&[0x64], &[0x65], &[0x66], &[0x38, 0x37]]), None);
        }
        (Condition::Equal, _) => 0,
        (Condition::Less, true) => 1,
        (Condition::LessOrEqual, true) => 2,
        _ => unreachable!("no instruction tests {condition} on lanes of {element:?}"),
    };
    (floating(0xc2, element), Some(predicate))
}

fn unary(op: Unary, element: Storage) -> (SseOp, Option<i32>) {
    // Bit 3 of the mode keeps the exception flag from being raised.
    let round = |mode| (packed(&[0x3a, if element == Float { 0x08 } else { 0x09 }]), Some(8 | mode));
    match op {
        Unary::Abs => (sized(element, [&[0x38, 0x1c], &[0x38, 0x1d], &[0x38, 0x1e], &[]]), None),
        Unary::Sqrt => (floating(0x51, element), None),
        Unary::Rint => round(0),
        Unary::Floor => round(1),
        Unary::Ceil => round(2),
        _ => unreachable!("no instruction does {op} on vectors"),
    }
}

/// Anything but the narrowing of integers.
fn conversion(from: Storage, to: Storage) -> SseOp {
    match (from, to) {
        (Int, Float) => SseOp::new(0, &[0x5b]),
        (Float, Int) => SseOp::new(0xf3, &[0x5b]),
        (Int, Double) => SseOp::new(0xf3, &[0xe6]),
        (Double, Int) => packed(&[0xe6]),
        (Float, Double) | (Double, Float) => floating(0x5a, from),
        _ => {
            // `pmovsx` and `pmovzx` go through the pairs of sizes in order.
            let first = [0x20, 0x23, 0x25][from.log2_size() as usize];
            let zeros = if matches!(from, Boolean | Char) { 0x10 } else { 0 };
            packed(&[0x38, first + zeros + (to.log2_size() - from.log2_size() - 1) as u8])
        }
    }
}

/// The instructions that load and store so many bytes.
fn moves(bytes: u32) -> [SseOp; 2] {
    match bytes {
        4 => [SseOp::MOVSS, SseOp::MOVSS_STORE],
        8 => [SseOp::MOVSS, SseOp::MOVSS_STORE].map(|op| op.precision(Width::Qword)),
        _ => [SseOp::MOVUPS, SseOp::MOVUPS_STORE].map(|op| op.length(bytes)),
    }
}

impl Lowering<'_> {
    pub(super) fn vector(&mut self, value: Value, op: Vector, lanes: Lanes) {
        let (element, bytes, inputs) = (lanes.element, lanes.bytes(), self.graph.inputs(value));
        match op {
            Vector::Load => {
                let address = self.element(inputs[0], inputs[1], element.log2_size() as u8);
                let result = self.result(value);
                self.emit(move |e| e.asm.sse2(moves(bytes)[0], e.xmm(result), e.mem(address)));
            }
            Vector::Store => {
                let stored = self.register(inputs[2]);
                let address = self.element(inputs[0], inputs[1], element.log2_size() as u8);
                self.emit(move |e| e.asm.sse2(moves(bytes)[1], e.xmm(stored), e.mem(address)));
            }
            Vector::Splat => self.splat(value, lanes),
            Vector::Indices => {
                let (result, widen) = (self.result(value), conversion(Byte, element).length(bytes));
                self.emit(move |e| e.asm.sse2(widen, e.xmm(result), Rm::Literal(0x0706_0504_0302_0100)));
            }
            Vector::First => {
                let (x, result) = (self.register(inputs[0]), self.result(value));
                self.emit(move |e| {
                    e.asm.sse2(SseOp::MOVD_STORE.sized(element.into()), e.xmm(x), e.gpr(result))
                });
            }
            Vector::UpperHalf if bytes == 16 => {
                let (x, result) = (self.register(inputs[0]), self.result(value));
                self.emit(move |e| extract_upper_half(e, e.xmm(result), e.xmm(x)));
            }
            Vector::UpperHalf => {
                self.vector_unary(value, PSHUFD, Some(if bytes == 8 { 0b11_10 } else { 0b01 }))
            }
            Vector::Unary(op) => {
                let (instruction, immediate) = unary(op, element);
                self.vector_unary(value, instruction.length(bytes), immediate);
            }
            Vector::Binary(op) => match self.immediate(inputs[1]) {
                Some(distance) => self.shift_lanes(value, op, lanes, distance),
                None => self.vector_binary(value, binary(op, element).length(bytes), None),
            },
            Vector::FusedMultiplyAdd => {
                let instruction = VFMADD231PS.sized(element.into()).length(bytes);
                let (x, y) = (self.register(inputs[0]), self.register(inputs[1]));
                let result = self.overwrite(inputs[2], value);
                self.emit(move |e| e.asm.sse(instruction, e.xmm(result), e.xmm(x), e.xmm(y)));
            }
            Vector::Mask(condition) => {
                let (instruction, immediate) = mask(condition, element);
                self.vector_binary(value, instruction.length(bytes), immediate);
            }
            Vector::Convert(from @ (Short | Char | Int | Long)) if from.size() > element.size() => {
                self.pack(value, lanes.of(from));
            }
            Vector::Convert(from) => {
                let widest = bytes.max(lanes.of(from).bytes());
                self.vector_unary(value, conversion(from, element).length(widest), None);
            }
            Vector::MultiplyHalves { is_signed } => {
                let instruction = packed(if is_signed { &[0x38, 0x28] } else { &[0xf4] });
                self.vector_binary(value, instruction.length(bytes), None);
            }
            Vector::MultiplyAddPairs => self.vector_binary(value, packed(&[0xf5]).length(bytes), None),
        }
    }

    fn vector_unary(&mut self, value: Value, instruction: SseOp, immediate: Option<i32>) {
        let (x, result) = (self.register(self.graph.input(value, 0)), self.result(value));
        self.emit(move |e| {
            e.asm.sse2(instruction, e.xmm(result), e.xmm(x));
            immediate.into_iter().for_each(|number| e.asm.immediate(Width::Byte, number));
        });
    }

    fn vector_binary(&mut self, value: Value, instruction: SseOp, immediate: Option<i32>) {
        let [x, y] = self.graph.operands(value);
        let (y, (result, x)) = (self.register(y), self.result_from(x, value));
        self.emit(move |e| {
            e.asm.sse(instruction, e.xmm(result), e.xmm(x), e.xmm(y));
            immediate.into_iter().for_each(|number| e.asm.immediate(Width::Byte, number));
        });
    }

    /// Part of the opcode takes the place of the first register.
    fn shift_lanes(&mut self, value: Value, op: Binary, lanes: Lanes, distance: i32) {
        let instruction = sized(lanes.element, [&[], &[0x71], &[0x72], &[0x73]]).length(lanes.bytes());
        let extension = Xmm(match op {
            Binary::Ushr => 2,
            Binary::Shr => 4,
            _ => 6,
        });
        let has_avx = self.features.contains(Features::AVX);
        let (result, x) = self.result_from(self.graph.input(value, 0), value);
        self.emit(move |e| {
            match has_avx {
                true => e.asm.sse(instruction, extension, e.xmm(result), e.xmm(x)),
                false => e.asm.sse2(instruction, extension, e.xmm(result)),
            }
            e.asm.immediate(Width::Byte, distance);
        });
    }

    fn splat(&mut self, value: Value, lanes: Lanes) {
        let (x, width, is_wide) =
            (self.graph.input(value, 0), Width::from(lanes.element), lanes.bytes() > 16);
        let broadcast = |width| packed(&[0x38, if width == Width::Qword { 0x59 } else { 0x58 }]).length(32);
        if let Some(bits) = self.graph.as_constant(x).and_then(|constant| constant.bits()) {
            let (result, bits) =
                (self.result(value), if width == Width::Qword { bits } else { bits << 32 | bits });
            let load = if is_wide { broadcast(Width::Qword) } else { SseOp::MOVUPS };
            return self.emit(move |e| match bits {
                0 => e.asm.clear(e.xmm(result)),
                _ => e.asm.sse2(load, e.xmm(result), Rm::Literal(bits)),
            });
        }
        let is_integer = self.graph.ty(x).is_integer();
        let (x, result) = (self.register(x), self.result(value));
        self.emit(move |e| {
            let to = e.xmm(result);
            if is_integer {
                e.asm.sse2(SseOp::MOVD.sized(width), to, e.gpr(x));
            }
            let from = if is_integer { to } else { e.xmm(x) };
            if is_wide {
                e.asm.sse2(broadcast(width), to, from);
            } else {
                e.asm.sse2(PSHUFD, to, from);
                e.asm.immediate(Width::Byte, if width == Width::Qword { 0b01_00_01_00 } else { 0 });
            }
        });
    }

    /// Halves the size of the lanes `from`. The instructions work within 16 bytes, and take two inputs.
    fn pack(&mut self, value: Value, from: Lanes) {
        let instruction = match from.element {
            Long => SseOp::new(0, &[0xc6]),
            element => sized(element, [&[], &[0x67], &[0x38, 0x2b], &[]]),
        };
        let (result, x) = self.result_from(self.graph.input(value, 0), value);
        self.emit(move |e| {
            let upper = if from.bytes() > 16 { SCRATCH } else { e.xmm(x) };
            if from.bytes() > 16 {
                extract_upper_half(e, upper, e.xmm(x));
            }
            e.asm.sse(instruction, e.xmm(result), e.xmm(x), upper);
            if from.element == Long {
                e.asm.immediate(Width::Byte, 0b10_00_10_00);
            }
        });
    }
}

fn extract_upper_half(e: &mut Emitter, to: Xmm, from: Xmm) {
    e.asm.sse2(VEXTRACTI128.length(32), from, to);
    e.asm.immediate(Width::Byte, 1);
}
