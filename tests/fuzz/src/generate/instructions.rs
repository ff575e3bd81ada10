//! Typed shorthands for single instructions, and the literals of each type.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Condition, InvokeKind, Kind, Number, Op};
use dalvik_dex::model::{Label, Operand};

use super::body::{Body, Variable};
use super::types::*;
use super::world::{CONSTRUCTOR, Signature, field};

/// Arrays that are passed around have at least this many elements, and at most [`LONGEST_ARRAY`].
pub const SHORTEST_ARRAY: i32 = 8;
pub const LONGEST_ARRAY: i32 = 72;

const STRINGS: &[&str] = &[
    "abcdefgh",
    "abcdefgi",
    "caf\u{e9} au lait",
    "\u{3b1}\u{3b2}c\u{3b4}efgh\0",
    "a text of more than thirty-two characters",
];

pub fn type_operand(ty: Type) -> Operand {
    Operand::Type(ty.into())
}

impl Variable {
    pub fn number(self) -> Number {
        number(self.ty).expect("arithmetic is done only on numbers")
    }
}

impl Body<'_> {
    /// Emits an instruction whose result, a `ty`, goes to a new temporary.
    pub fn compute(&mut self, op: Op, ty: Type, inputs: &[Variable], operand: Operand) -> Variable {
        let result = self.temporary(widened(ty));
        self.act(op, &[&[result], inputs].concat(), operand);
        result
    }

    /// Emits an instruction that names `variables`.
    pub fn act(&mut self, op: Op, variables: &[Variable], operand: Operand) {
        let registers: Vec<_> = variables.iter().map(|variable| variable.register).collect();
        let tested = variables.first().map_or(Kind::Narrow, |first| first.kind());
        self.code.emit_testing(tested, op, &registers, operand);
    }

    pub fn assign(&mut self, to: Variable, from: Variable) {
        self.code.copy(to.kind(), to.register, from.register);
    }

    pub fn copy(&mut self, value: Variable) -> Variable {
        let copy = self.temporary(value.ty);
        self.assign(copy, value);
        copy
    }

    /// The number with these bits, or null.
    pub fn constant(&mut self, ty: Type, bits: i64) -> Variable {
        match kind(ty) {
            Kind::Wide => self.compute(Op::ConstWide, ty, &[], Operand::Literal(bits)),
            _ => self.compute(Op::Const, ty, &[], Operand::Literal((bits as i32).into())),
        }
    }

    pub fn int(&mut self, value: i32) -> Variable {
        self.constant(INT, value.into())
    }

    pub fn int_between(&mut self, least: i32, most: i32) -> Variable {
        let value = self.between(least, most);
        self.int(value)
    }

    pub fn string(&mut self, text: &str) -> Variable {
        self.compute(Op::ConstString, STRING, &[], Operand::String(text.into()))
    }

    pub fn mirror(&mut self, class: Type) -> Variable {
        self.compute(Op::ConstClass, CLASS, &[], type_operand(class))
    }

    /// An object or a long that `make` computes once from constants, and that a static field keeps: a final one,
    /// or one that is set when this code first runs.
    pub fn kept(&mut self, ty: Type, make: impl FnOnce(&mut Body) -> Variable) -> Variable {
        let (name, is_final) = (self.world.new_name("kept"), self.one_in(2));
        let maker = Signature { returned: ty, ..Signature::new(MAIN, &name, AccessFlags::STATIC, "()V") };
        self.world.define(&maker, 1, |body, _| {
            let value = make(body);
            body.leave(Some(value));
        });
        self.world.add_static(&maker, is_final);
        let value = self.get_static(&name, ty);
        if !is_final {
            let (tested, end) =
                (if ty == LONG { self.convert(value, INT) } else { value }, self.code.label());
            self.branch_on_zero(Condition::Ne, tested, end);
            let made = self.call(InvokeKind::Static, &maker, &[]);
            self.put_static(&name, ty, made);
            self.assign(value, made);
            self.code.place(end);
        }
        value
    }

    /// A constant number or string, or a new object or array.
    pub fn literal(&mut self, ty: Type) -> Variable {
        let value = match ty {
            STRING => {
                let text = self.pick(STRINGS);
                self.string(text)
            }
            OBJECT => {
                let ty = self.pick(&[NODE, SHAPE, STRING, "[I"]);
                self.literal(ty)
            }
            SHAPE if self.one_in(3) => self.construct(STRANGER, "()V", &[]),
            NODE | SHAPE => {
                let (class, argument) = (self.pick(NODE_CLASSES), self.leaf(INT));
                self.construct(class, CONSTRUCTOR, &[argument])
            }
            _ if ty.starts_with('[') => self.array_literal(ty),
            _ => {
                let bits = self.bits_of(ty);
                self.constant(ty, bits)
            }
        };
        Variable { ty, ..value }
    }

    fn bits_of(&mut self, ty: Type) -> i64 {
        match ty {
            "Z" => self.between(0, 1).into(),
            LONG => self.random().long(),
            FLOAT => (self.random().real() as f32).to_bits().into(),
            DOUBLE => self.random().real().to_bits() as i64,
            _ => self.random().int().into(),
        }
    }

    fn array_literal(&mut self, ty: Type) -> Variable {
        let longest = self.pick(&[SHORTEST_ARRAY, 20, 40, LONGEST_ARRAY]);
        let length = self.between(SHORTEST_ARRAY, longest);
        let size = self.int(length);
        let actual = if ty == OBJECTS && self.one_in(4) { NODES } else { ty };
        let array = self.compute(Op::NewArray, ty, &[size], type_operand(actual));
        let width = match element(ty) {
            "Z" | "B" => 1,
            "S" | "C" => 2,
            INT | FLOAT => 4,
            LONG | DOUBLE => 8,
            _ => {
                let node = self.leaf(NODE);
                let proto = "([Ljava/lang/Object;Ljava/lang/Object;)V";
                self.call_static("Ljava/util/Arrays;", "fill", proto, &[array, node]);
                return array;
            }
        };
        // With NaN or infinity in every array, all sums of floats would look the same.
        let is_tame = self.one_in(2);
        let elements = (0..length).map(|_| match (element(ty), f64::from(self.between(-999, 999)) / 7.0) {
            (FLOAT, tame) if is_tame => (tame as f32).to_bits().into(),
            (DOUBLE, tame) if is_tame => tame.to_bits() as i64,
            (element, _) => self.bits_of(element),
        });
        let bytes = elements.flat_map(|bits| bits.to_le_bytes().into_iter().take(width.into())).collect();
        self.act(Op::FillArrayData, &[array], Operand::ArrayData { width, bytes });
        array
    }

    pub fn binary(&mut self, op: BinaryOp, left: Variable, right: Variable) -> Variable {
        self.compute(Op::Binary(op, left.number()), left.ty, &[left, right], Operand::None)
    }

    /// `variable = variable ? operand`
    pub fn update(&mut self, op: BinaryOp, variable: Variable, operand: Variable) {
        self.act(Op::Binary(op, variable.number()), &[variable, variable, operand], Operand::None);
    }

    pub fn with_literal(&mut self, op: BinaryOp, int: Variable, literal: i32) -> Variable {
        self.compute(Op::BinaryLiteral(op), INT, &[int], Operand::Literal(literal.into()))
    }

    pub fn increment(&mut self, int: Variable, step: i32) {
        self.act(Op::BinaryLiteral(BinaryOp::Add), &[int, int], Operand::Literal(step.into()));
    }

    /// Some int that has no bits but those of `mask`.
    pub fn masked(&mut self, mask: i32) -> Variable {
        let int = self.value(INT);
        self.with_literal(BinaryOp::And, int, mask)
    }

    pub fn convert(&mut self, value: Variable, to: Type) -> Variable {
        match number(to).filter(|_| to != value.ty) {
            Some(number) => self.compute(Op::Convert(value.number(), number), to, &[value], Operand::None),
            None => value,
        }
    }

    pub fn branch(&mut self, condition: Condition, left: Variable, right: Variable, target: Label) {
        self.act(Op::If(condition), &[left, right], Operand::Target(target));
    }

    pub fn branch_on_zero(&mut self, condition: Condition, value: Variable, target: Label) {
        self.act(Op::IfZero(condition), &[value], Operand::Target(target));
    }

    pub fn cast(&mut self, object: Variable, to: Type) -> Variable {
        let copy = self.copy(object);
        self.act(Op::CheckCast, &[copy], type_operand(to));
        Variable { ty: to, ..copy }
    }

    pub fn get_static(&mut self, name: &str, ty: Type) -> Variable {
        self.compute(Op::StaticGet(storage(ty)), ty, &[], field(MAIN, name, ty))
    }

    pub fn put_static(&mut self, name: &str, ty: Type, value: Variable) {
        self.act(Op::StaticPut(storage(ty)), &[value], field(MAIN, name, ty));
    }

    pub fn get_field(&mut self, node: Variable, name: &str, ty: Type) -> Variable {
        self.compute(Op::InstanceGet(storage(ty)), ty, &[node], field(NODE, name, ty))
    }

    pub fn put_field(&mut self, node: Variable, name: &str, ty: Type, value: Variable) {
        self.act(Op::InstancePut(storage(ty)), &[value, node], field(NODE, name, ty));
    }

    pub fn length(&mut self, array: Variable) -> Variable {
        self.compute(Op::ArrayLength, INT, &[array], Operand::None)
    }

    pub fn get_element(&mut self, array: Variable, index: Variable) -> Variable {
        let ty = element(array.ty);
        self.compute(Op::ArrayGet(storage(ty)), ty, &[array, index], Operand::None)
    }

    pub fn put_element(&mut self, array: Variable, index: Variable, value: Variable) {
        self.act(Op::ArrayPut(storage(element(array.ty))), &[value, array, index], Operand::None);
    }

    /// Emits a call or `filled-new-array`, and takes its result, which is a `ty` and may be void.
    pub fn with_arguments(&mut self, op: Op, ty: Type, arguments: &[Variable], operand: Operand) -> Variable {
        let arguments: Vec<_> =
            arguments.iter().map(|argument| (argument.register, argument.kind())).collect();
        self.code.emit_with_arguments(op, &arguments, operand);
        if ty == VOID {
            self.temporary(VOID)
        } else {
            self.compute(Op::MoveResult(kind(ty)), ty, &[], Operand::None)
        }
    }

    pub fn call(&mut self, kind: InvokeKind, method: &Signature, arguments: &[Variable]) -> Variable {
        self.with_arguments(Op::Invoke(kind), method.returned, arguments, method.operand())
    }

    pub fn call_static(
        &mut self,
        class: Type,
        name: &str,
        proto: &'static str,
        arguments: &[Variable],
    ) -> Variable {
        self.call(InvokeKind::Static, &Signature::new(class, name, AccessFlags::STATIC, proto), arguments)
    }

    /// Calls a method of the class that the first argument is declared as.
    pub fn call_virtual(&mut self, name: &str, proto: &'static str, arguments: &[Variable]) -> Variable {
        self.call(
            InvokeKind::Virtual,
            &Signature::new(arguments[0].ty, name, AccessFlags::PUBLIC, proto),
            arguments,
        )
    }

    pub fn construct(&mut self, class: Type, proto: &'static str, arguments: &[Variable]) -> Variable {
        let object = self.compute(Op::NewInstance, class, &[], type_operand(class));
        let constructor = Signature::new(class, "<init>", AccessFlags::PUBLIC, proto);
        self.call(InvokeKind::Direct, &constructor, &[&[object], arguments].concat());
        object
    }
}
