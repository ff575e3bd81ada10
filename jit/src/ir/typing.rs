//! The types that each operation takes and gives.

use dalvik_abi::RuntimeCheck;

use super::{Atomic, Binary, Check, Graph, Op, Place, Type, Unary, Value};

impl Graph {
    /// The type that follows from the operation and its inputs; `None` where the instruction must declare it.
    pub fn implied_type(&self, value: Value) -> Option<Type> {
        use Op::*;
        let input = |position: usize| self.inputs(value).get(position).map(|&input| self.ty(input));
        match self.op(value) {
            Parameter(_) | InterpreterRegister(_) | OpenPhi | Convert | Call(_) | LeafCall(_) => None,
            Kernel(kernel, _) => Some(kernel.result()),
            NewArrayOfClass | CurrentThread => Some(Type::Reference),
            Constant(constant) => Some(constant.ty()),
            Phi => self.inputs(value).iter().map(|&input| self.ty(input)).find(|&ty| ty != Type::Void),
            Unary(self::Unary::BitCount | self::Unary::LeadingZeros | self::Unary::TrailingZeros) => {
                Some(Type::Int)
            }
            Refine | Check(..) | Unary(_) | Binary(_) | FusedMultiplyAdd => input(0),
            Select(_) => input(2),
            Vector(op, lanes) => Some(op.result(lanes)),
            Bitcast => Some(match input(0)? {
                Type::Int => Type::Float,
                Type::Float => Type::Int,
                Type::Long => Type::Double,
                _ => Type::Long,
            }),
            Narrow(_) | Compare(_) | ThreeWay { .. } | ClassOf | ArrayLength | InstanceOf(_) | IsSubtype => {
                Some(Type::Int)
            }
            Atomic(self::Atomic::CompareAndSet, _) => Some(Type::Int),
            Load(access) | Atomic(_, access) => Some(access.storage.into()),
            Removed(_) | CaughtException | NewInstance(_) | NewArray { .. } | NewException(_) => {
                Some(Type::Reference)
            }
            _ => Some(Type::Void),
        }
    }

    /// Whether the instruction has as many inputs as its operation takes, and of the right types.
    pub fn has_right_inputs(&self, value: Value) -> bool {
        use Type::{Int, Long, Reference};
        let types: smallvec::SmallVec<[Type; 4]> =
            self.inputs(value).iter().map(|&input| self.ty(input)).collect();
        let is_number = |ty: Type| ty.is_integer() || ty.is_floating();
        let ty = self.ty(value);
        let accesses = |place: Place, operand: Type, operands: usize| {
            let address: &[Type] = match place {
                Place::Field { .. } => &[Reference],
                Place::Element | Place::Bytes => &[Reference, Int],
                Place::Raw | Place::RawBytes => &[Reference, Long],
                Place::Absolute => &[Long],
                Place::Metadata { .. } => &[Int],
            };
            types.strip_prefix(address).is_some_and(|rest| rest == &[operand; 2][..operands])
        };
        match (self.op(value), &types[..]) {
            _ if types.contains(&Type::Void) => false,
            (Op::State(_) | Op::Removed(_) | Op::Call(_) | Op::LeafCall(_) | Op::Kernel(..), _) => true,
            (Op::Phi, all) => all.iter().all(|&input| input == ty),
            (Op::Refine | Op::KeepAlive, all) => all.len() == 1,
            (Op::Return, all) => all.len() <= 1,
            (Op::InterpreterRegister(_), all) => all == [Long],
            (Op::Unary(op), all) => match (op, all) {
                (Unary::Negate | Unary::Abs, &[x]) => is_number(x),
                (Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Rint, &[x]) => x.is_floating(),
                _ => matches!(all, [Int | Long]),
            },
            (Op::Binary(op), all) => match (op, all) {
                _ if op.is_shift() => matches!(all, [Int | Long, Int]),
                (Binary::And | Binary::Or | Binary::Xor | Binary::MulHigh, &[x, y]) => {
                    x == y && x.is_integer()
                }
                _ => matches!(*all, [x, y] if x == y && is_number(x)),
            },
            (Op::Vector(op, _), all) => op.takes(all),
            (Op::FusedMultiplyAdd, all) => ty.is_floating() && all == [ty; 3],
            (Op::Convert, all) => matches!(*all, [x] if x != ty && is_number(x) && is_number(ty)),
            (Op::Bitcast, all) => matches!(*all, [x] if is_number(x)),
            (Op::Compare(_) | Op::Branch(_) | Op::ThreeWay { .. } | Op::Check(Check::Holds(_), _), all) => {
                matches!(*all, [x, y] if x == y)
            }
            (Op::Select(_), all) => matches!(*all, [x, y, then, otherwise] if x == y && then == otherwise),
            (Op::Check(Check::NonZero, _), all) => matches!(all, [Int | Long]),
            (Op::Check(Check::Store, _), all) => all == [Reference; 2],
            (Op::Check(Check::Bounds, _) | Op::IsSubtype | Op::NewException(RuntimeCheck::Bounds), all) => {
                all == [Int; 2]
            }
            (Op::NewArrayOfClass, all) => all == [Int; 2],
            (Op::NewException(RuntimeCheck::Cast | RuntimeCheck::Store), all) => all == [Reference, Int],
            (Op::Narrow(_) | Op::NewArray { .. } | Op::Switch(_), all) => all == [Int],
            (Op::Check(..) | Op::ClassOf | Op::ArrayLength | Op::InstanceOf(_) | Op::Throw, all) => {
                all == [Reference]
            }
            (Op::MonitorEnter | Op::MonitorExit | Op::ProfileReceiver { .. }, all) => all == [Reference],
            (Op::Load(access), _) => accesses(access.place, access.storage.into(), 0),
            (Op::Store(access) | Op::Atomic(Atomic::Exchange | Atomic::Add, access), _) => {
                accesses(access.place, access.storage.into(), 1)
            }
            (Op::Atomic(_, access), _) => accesses(access.place, access.storage.into(), 2),
            (_, all) => all.is_empty(),
        }
    }
}
