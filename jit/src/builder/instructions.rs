//! What each DEX instruction becomes; the arithmetic in full.

use dalvik_abi::Storage;
use dalvik_dex::code::{self, BinaryOp, Comparison, Instruction, Narrowing};
use dalvik_dex::descriptor;
use dalvik_dex::flow::BlockId;

use super::edges::number_type;
use super::parser::Parser;
use super::{Flow, type_of};
use crate::ir::{Binary, Check, Constant, Op, Type, Unary, Value};

impl Parser<'_, '_> {
    /// Returns the successor that a branch has left the cursor on its way to.
    pub fn instruction(&mut self, instruction: &Instruction) -> Flow<Option<BlockId>> {
        self.move_to(instruction.pc);
        let Instruction { a, b, .. } = *instruction;
        match instruction.op {
            // The call or the edge before has done these two moves.
            code::Op::Nop | code::Op::Goto | code::Op::MoveResult(_) | code::Op::MoveException => {}
            code::Op::Move(_) => self.registers[usize::from(a)] = self.registers[usize::from(b)],
            code::Op::ReturnVoid => return Err(self.return_value(None)),
            code::Op::Return(_) => {
                let result = self.read(a, type_of(descriptor::return_type(self.info.descriptor)));
                return Err(self.return_value(Some(result)));
            }
            code::Op::Throw => {
                let exception = self.non_null(a)?;
                return Err(self.throw(exception));
            }
            code::Op::If(_) | code::Op::IfZero(_) => return self.branch(instruction).map(Some),
            code::Op::Switch => return self.switch(instruction).map(Some),
            code::Op::MonitorEnter => self.monitor(Op::MonitorEnter, a)?,
            code::Op::MonitorExit => self.monitor(Op::MonitorExit, a)?,
            code::Op::CheckCast => self.check_cast(instruction)?,
            code::Op::FillArrayData => self.fill_array(instruction)?,
            code::Op::ArrayPut(storage) => self.array_put(instruction, storage)?,
            code::Op::InstancePut(_) | code::Op::StaticPut(_) => self.field_put(instruction)?,
            code::Op::FilledNewArray => {
                let array = self.filled_new_array(instruction)?;
                self.move_result(instruction, array);
            }
            code::Op::Invoke(kind) => {
                if let Some(result) = self.invoke(instruction, kind)? {
                    self.move_result(instruction, result);
                }
            }
            _ => {
                let value = self.value(instruction)?;
                self.write(a, value);
            }
        }
        Ok(None)
    }

    fn move_result(&mut self, producer: &Instruction, result: Value) {
        if let Ok(Instruction { op: code::Op::MoveResult(_), a, .. }) =
            self.body.bytecode.decode(producer.next_pc())
        {
            self.write(a, result);
        }
    }

    /// The value that an instruction writes to its first register.
    fn value(&mut self, instruction: &Instruction) -> Flow<Value> {
        let Instruction { b, c, literal, .. } = *instruction;
        Ok(match instruction.op {
            code::Op::Const => self.cursor.int(literal as i32),
            code::Op::ConstWide => self.cursor.constant(Constant::Long(literal)),
            code::Op::ConstString | code::Op::ConstMethodHandle | code::Op::ConstMethodType => {
                let object = self.resolved(self.program.resolve_object(self.position()))?;
                self.cursor.known(Constant::Object(object))
            }
            code::Op::ConstClass => {
                let class = self.named_class(instruction)?;
                self.mirror(class)
            }
            code::Op::InstanceOf => self.instance_of(instruction)?,
            code::Op::NewInstance => self.new_instance(instruction)?,
            code::Op::NewArray => self.new_array(instruction)?,
            code::Op::ArrayLength => {
                let array = self.non_null(b)?;
                self.cursor.emit(Op::ArrayLength, Type::Int, &[array])
            }
            code::Op::ArrayGet(storage) => self.array_get(instruction, storage)?,
            code::Op::InstanceGet(_) | code::Op::StaticGet(_) => self.field_get(instruction)?,
            code::Op::Compare(comparison) => {
                let unordered = match comparison {
                    Comparison::Long => 0,
                    Comparison::FloatLess | Comparison::DoubleLess => -1,
                    Comparison::FloatGreater | Comparison::DoubleGreater => 1,
                };
                let operands = [b, c].map(|register| self.read(register, number_type(comparison.operand())));
                self.cursor.emit(Op::ThreeWay { unordered }, Type::Int, &operands)
            }
            code::Op::Neg(number) => {
                self.unary(Op::Unary(Unary::Negate), b, number_type(number), number_type(number))
            }
            code::Op::Not(number) => {
                self.unary(Op::Unary(Unary::Not), b, number_type(number), number_type(number))
            }
            code::Op::Convert(from, to) => self.unary(Op::Convert, b, number_type(from), number_type(to)),
            code::Op::Truncate(narrowing) => {
                let storage = match narrowing {
                    Narrowing::Byte => Storage::Byte,
                    Narrowing::Char => Storage::Char,
                    Narrowing::Short => Storage::Short,
                };
                self.unary(Op::Narrow(storage), b, Type::Int, Type::Int)
            }
            code::Op::Binary(op, number) => {
                let x = self.read(b, number_type(number));
                let y = self.read(c, if op.is_shift() { Type::Int } else { number_type(number) });
                self.binary(op, x, y)?
            }
            code::Op::BinaryLiteral(op) => {
                let (x, y) = (self.read(b, Type::Int), self.cursor.int(literal as i32));
                self.binary(op, x, y)?
            }
            code::Op::ReverseSub => {
                let (x, y) = (self.cursor.int(literal as i32), self.read(b, Type::Int));
                self.binary(BinaryOp::Sub, x, y)?
            }
            op => unreachable!("{op:?} writes no register"),
        })
    }

    fn unary(&mut self, op: Op, register: code::Register, from: Type, to: Type) -> Value {
        let x = self.read(register, from);
        self.cursor.emit(op, to, &[x])
    }

    fn binary(&mut self, op: BinaryOp, x: Value, mut y: Value) -> Flow<Value> {
        if op.is_division() && self.cursor.ty(y).is_integer() && self.cursor.range(y).contains(0) {
            y = self.check(Check::NonZero, &[y])?;
        }
        let op = match op {
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::Div => Binary::Div,
            BinaryOp::Rem => Binary::Rem,
            BinaryOp::And => Binary::And,
            BinaryOp::Or => Binary::Or,
            BinaryOp::Xor => Binary::Xor,
            BinaryOp::Shl => Binary::Shl,
            BinaryOp::Shr => Binary::Shr,
            BinaryOp::Ushr => Binary::Ushr,
        };
        Ok(self.cursor.binary(op, x, y))
    }
}
