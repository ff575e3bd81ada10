//! Every pure operation, on edge values and with each input a variable or a constant, against the folder.

use dalvik_abi::{MethodWord, Storage};

use super::machine::{Machine, MappedCode};
use super::settings;
use crate::ir::*;

const INTEGERS: [Type; 2] = [Type::Int, Type::Long];
const FLOATS: [Type; 2] = [Type::Float, Type::Double];
const NUMBERS: [Type; 4] = [Type::Int, Type::Long, Type::Float, Type::Double];

fn edge_values(ty: Type) -> Vec<Constant> {
    let small = [0, 1, -1, 2, 3, 9, 17, 31, 32, -129, 0xff, 0xffff, i32::MIN, i32::MAX].map(i64::from);
    let large = [0xffff_ffff, 0x1234_5678_9abc, i64::MIN, i64::MAX];
    let floats = [0.0, -0.0, 0.5, -2.5, 7.0, 3e9, -1e19, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    match ty {
        Type::Int => small.map(|number| Constant::Int(number as i32)).into(),
        Type::Long => small.into_iter().chain(large).map(Constant::Long).collect(),
        Type::Float => floats.map(|number| Constant::float(number as f32)).into(),
        _ => floats.map(Constant::double).into(),
    }
}

/// Java does not say which NaN an operation gives.
fn canonical(constant: Constant) -> Constant {
    match constant {
        Constant::Float(bits) if f32::from_bits(bits).is_nan() => Constant::float(f32::NAN),
        Constant::Double(bits) if f64::from_bits(bits).is_nan() => Constant::double(f64::NAN),
        other => other,
    }
}

/// A method that applies `op` to its parameters, except that one input may be a constant.
fn method(op: Op, ty: Type, inputs: &[Type], constant: Option<(usize, Constant)>) -> Graph {
    let mut graph = Graph::new(MethodWord(8));
    let end = At::End(graph.entry());
    let mut values: Vec<Value> =
        (0..).zip(inputs).map(|(n, &ty)| graph.insert(end, Op::Parameter(n), ty, &[])).collect();
    if let Some((position, constant)) = constant {
        values[position] = graph.constant(constant);
    }
    let result = graph.insert(end, op, ty, &values);
    graph.insert(end, Op::Return, Type::Void, &[result]);
    graph
}

/// Tries all pairs of edge values in the first two inputs.
fn assert_agrees(op: Op, ty: Type, inputs: &[Type]) {
    let mut machine = Machine::new();
    let mut cases: Vec<Vec<Constant>> = vec![Vec::new()];
    for (position, &input) in inputs.iter().enumerate() {
        let values = edge_values(input);
        let values = if position < 2 { &values[..] } else { &values[position..=position] };
        cases = cases
            .iter()
            .flat_map(|case| values.iter().map(|&value| [&case[..], &[value]].concat()))
            .collect();
    }
    let constants = (0..inputs.len().min(2))
        .flat_map(|n| edge_values(inputs[n]).into_iter().map(move |value| (n, value)));
    for constant in constants.map(Some).chain([None]) {
        for options in settings() {
            let code = MappedCode::of(&method(op, ty, inputs, constant), &options);
            for case in cases.iter().filter(|case| constant.is_none_or(|(n, value)| case[n] == value)) {
                let Some(expected) = evaluate(op, ty, case) else { continue };
                let found = machine.call(&code, case, ty);
                assert_eq!(
                    canonical(found),
                    canonical(expected),
                    "{op:?} {case:?} with {constant:?}, {options:?}"
                );
            }
        }
    }
}

fn named<T>(words: &'static str, from_name: fn(&str) -> Option<T>) -> impl Iterator<Item = T> {
    words.split(' ').map(move |word| from_name(word).unwrap())
}

#[test]
fn integer_operations_match_the_folder() {
    for ty in INTEGERS {
        for op in named("add sub mul div rem and or xor shl shr ushr ror min max mul_high", Binary::from_name)
        {
            assert_agrees(Op::Binary(op), ty, &[ty, if op.is_shift() { Type::Int } else { ty }]);
        }
        named("neg not abs reverse_bytes", Unary::from_name)
            .for_each(|op| assert_agrees(Op::Unary(op), ty, &[ty]));
        for op in named("bit_count leading_zeros trailing_zeros", Unary::from_name) {
            assert_agrees(Op::Unary(op), Type::Int, &[ty]);
        }
    }
}

#[test]
fn floating_point_operations_match_the_folder() {
    for ty in FLOATS {
        for op in named("add sub mul div rem min max", Binary::from_name) {
            assert_agrees(Op::Binary(op), ty, &[ty, ty]);
        }
        named("neg abs sqrt floor ceil rint", Unary::from_name)
            .for_each(|op| assert_agrees(Op::Unary(op), ty, &[ty]));
        assert_agrees(Op::FusedMultiplyAdd, ty, &[ty; 3]);
    }
}

#[test]
fn conversions_match_the_folder() {
    for from in NUMBERS {
        NUMBERS.into_iter().filter(|&to| to != from).for_each(|to| assert_agrees(Op::Convert, to, &[from]));
    }
    for (integer, float) in INTEGERS.into_iter().zip(FLOATS) {
        assert_agrees(Op::Bitcast, integer, &[float]);
        assert_agrees(Op::Bitcast, float, &[integer]);
    }
    for storage in [Storage::Boolean, Storage::Byte, Storage::Char, Storage::Short] {
        assert_agrees(Op::Narrow(storage), Type::Int, &[Type::Int]);
    }
}

#[test]
fn comparisons_match_the_folder() {
    for ty in NUMBERS {
        for condition in named("eq ne lt le gt ge ult ule ugt uge", Condition::from_name) {
            assert_agrees(Op::Compare(condition), Type::Int, &[ty, ty]);
            for chosen in [Type::Long, Type::Float] {
                assert_agrees(Op::Select(condition), chosen, &[ty, ty, chosen, chosen]);
            }
        }
        for &unordered in if ty.is_floating() { &[-1, 1][..] } else { &[0] } {
            assert_agrees(Op::ThreeWay { unordered }, Type::Int, &[ty, ty]);
        }
    }
}

#[test]
fn a_switch_finds_each_key_whether_dense_or_sparse() {
    let dense = (3..12).collect();
    let extremes = vec![i32::MIN, i32::MIN + 1, i32::MIN + 2, i32::MIN + 4, i32::MAX];
    let clusters = (-20..-14).chain([0, 500, 9000]).chain(70_000..70_009).collect();
    for keys in [vec![7], dense, extremes, clusters] {
        let targets: Vec<String> = (2..).zip(&keys).map(|(block, key)| format!("b{block} ({key})")).collect();
        let mut text = format!("b0(v0: int):\nswitch v0 -> b1 (default), {}\n", targets.join(", "));
        (1..keys.len() + 2).for_each(|block| text += &format!("b{block}:\nreturn {block}\n"));
        for options in settings() {
            let (code, mut machine) =
                (MappedCode::of(&text::parse(&text).unwrap(), &options), Machine::new());
            for key in keys.iter().flat_map(|key| [-1, 0, 1].map(|step| key.wrapping_add(step))) {
                let block =
                    keys.iter().position(|&known| known == key).map_or(1, |position| position as i32 + 2);
                assert_eq!(
                    machine.call(&code, &[Constant::Int(key)], Type::Int),
                    Constant::Int(block),
                    "{key}"
                );
            }
        }
    }
}
