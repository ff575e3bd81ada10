//! Random expressions give the same bits before and after the rules.

use dalvik_abi::Storage;

use super::reference::assert_same_results;
use crate::ir::{At, Binary, Condition, Constant, Entity, Graph, Op, Type, Unary, Value};
use crate::testing::TestProgram;
use crate::{Context, Options, Tier};

const TYPES: [Type; 4] = [Type::Int, Type::Long, Type::Float, Type::Double];

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.next() >> 8) as usize % choices.len()]
    }

    fn constant(&mut self, ty: Type) -> Constant {
        if ty.is_floating() {
            let number =
                self.pick(&[0.0, -0.0, 1.0, 2.0, -8.0, 0.1, 1e38, 1e-40, 3e9, f64::NAN, f64::INFINITY]);
            return if ty == Type::Float { Constant::float(number as f32) } else { Constant::double(number) };
        }
        let (any, power) = (self.next() as i64, 1i64 << (self.next() % u64::from(ty.bits())));
        let small =
            self.pick(&[0, 0, 1, 1, -1, 2, 3, 7, 8, 10, 16, 24, 31, 32, 63, 255, 0xffff, 0xffff_ffff]);
        let number = self.pick(&[
            small,
            small,
            small,
            small,
            any,
            any >> 40,
            power,
            power.wrapping_sub(1),
            power.wrapping_neg(),
        ]);
        Constant::from_bits(ty, number as u64)
    }

    /// One of the latest values of the type, so that patterns arise, or a constant.
    fn operand(&mut self, graph: &mut Graph, values: &[Value], ty: Type) -> Value {
        let latest: Vec<Value> =
            values.iter().rev().copied().filter(|&value| graph.ty(value) == ty).take(3).collect();
        if self.next().is_multiple_of(3) {
            graph.constant(self.constant(ty))
        } else {
            self.pick(&[latest[0], latest[0], latest[1], latest[latest.len() - 1]])
        }
    }

    /// An operation, its type, and the types of its inputs.
    fn operation(&mut self, ty: Type) -> (Op, Type, Vec<Type>) {
        use Binary::*;
        use Condition::*;
        let condition = self.pick(&[
            Equal,
            Equal,
            NotEqual,
            Less,
            LessOrEqual,
            Greater,
            GreaterOrEqual,
            Below,
            AboveOrEqual,
        ]);
        let (other, is_integer) = (self.pick(&TYPES), ty.is_integer());
        match self.next() % 12 {
            0 => (Op::Compare(condition), Type::Int, vec![ty; 2]),
            1 => (
                Op::Select(condition),
                ty,
                vec![self.pick(&[ty, Type::Int]); 2].into_iter().chain([ty; 2]).collect(),
            ),
            2 => (Op::ThreeWay { unordered: self.pick(&[-1, 1]) }, Type::Int, vec![ty; 2]),
            3 if other != ty => (Op::Convert, other, vec![ty]),
            4 if ty == Type::Int => {
                (Op::Narrow(self.pick(&[Storage::Byte, Storage::Char, Storage::Short])), ty, vec![ty])
            }
            5 => (
                Op::Unary(self.pick(&[
                    Unary::Negate,
                    Unary::Abs,
                    if is_integer { Unary::Not } else { Unary::Sqrt },
                ])),
                ty,
                vec![ty],
            ),
            6 | 7 if is_integer => {
                (Op::Binary(self.pick(&[Shl, Shr, Ushr, RotateRight])), ty, vec![ty, Type::Int])
            }
            8 | 9 if is_integer => (Op::Binary(self.pick(&[And, And, Or, Xor])), ty, vec![ty; 2]),
            _ => (Op::Binary(self.pick(&[Add, Add, Sub, Sub, Mul, Div, Rem, Min, Max])), ty, vec![ty; 2]),
        }
    }
}

#[test]
fn random_expressions_keep_their_values() {
    let (program, mut random) = (TestProgram::new(""), Random(0x9e37_79b9_7f4a_7c15));
    let options = Options { check: true, ..Options::default() };
    let cx = Context::new(&program, &options, Tier::Full);
    let empty = program.parse(
        "b0(v0: int, v1: long, v2: float, v3: double, v4: int, v5: long, v6: float, v7: double):\n return",
    );
    for _ in 0..5_000 {
        let (mut graph, mut values) = (empty.clone(), (0..8).map(Value::new).collect::<Vec<_>>());
        let (end, mut ty) = (
            At::End(graph.entry()),
            random.pick(&[Type::Int, Type::Int, Type::Long, Type::Float, Type::Double]),
        );
        for _ in 0..8 {
            let (op, result, types) = random.operation(ty);
            let inputs: Vec<Value> =
                types.into_iter().map(|ty| random.operand(&mut graph, &values, ty)).collect();
            let value = graph.insert(end, op, result, &inputs);
            graph.insert(end, Op::KeepAlive, Type::Void, &[value]);
            values.push(value);
            ty = result;
        }
        assert_same_results(
            &cx,
            &graph,
            (0..6).map(|_| TYPES.repeat(2).into_iter().map(|ty| random.constant(ty)).collect()),
        );
    }
}

#[test]
fn division_by_a_constant_is_right_at_the_edges() {
    let (program, mut random) = (TestProgram::new(""), Random(1));
    let options = Options { check: true, ..Options::default() };
    let cx = Context::new(&program, &options, Tier::Full);
    for (ty, suffix) in [(Type::Int, ""), (Type::Long, "L")] {
        let most = i64::MAX >> (64 - ty.bits());
        let large: Vec<i64> = (0..300).filter_map(|_| random.constant(ty).integer()).collect();
        for divisor in
            (-130..=130).chain(large).chain([most, most - 1, !most, -most]).filter(|&divisor| divisor != 0)
        {
            let graph = program.parse(&format!(
                "b0(v0: {ty}):\n v1 = div v0, {divisor}{suffix}\n v2 = rem v0, {divisor}{suffix}\n keep_alive v1\n return v2"
            ));
            let multiple = most - most % divisor;
            let edges = [0, divisor, divisor.wrapping_neg(), multiple, -multiple, most];
            let near = edges.into_iter().flat_map(|edge| [-1, 0, 1].map(|step| edge.wrapping_add(step)));
            assert_same_results(
                &cx,
                &graph,
                near.map(|dividend| vec![Constant::from_bits(ty, dividend as u64)]),
            );
        }
    }
}
