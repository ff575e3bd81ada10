//! Each rule of arithmetic keeps the value of its pattern, and of that pattern's near misses, at every shift
//! distance and every edge constant.
//!
//! A pattern is IR with its operands nested. `x` and `y` are parameters of the pattern's type, and `i` is an
//! `int`. A word that starts with `$` takes each of its [`choices`] in turn, the same one wherever it stands.

use std::collections::BTreeSet;

use dalvik_abi::Storage;
use dalvik_abi::code::Failure;

use super::reference::assert_same_results;
use crate::ir::Type::{Double, Float, Int, Long};
use crate::ir::text::constant_word;
use crate::ir::{Access, Binary, Check, Condition, Constant, Entity, Graph, Op, Place, Type, Unary, Value};
use crate::opt::simplify::{GENERAL, late, rules_for};
use crate::testing::TestProgram;
use crate::{Context, Options, Tier};

const OF_INTEGERS: &str = "
    ($unary ($sign x))
    (reverse_bytes (reverse_bytes x))
    ($unary $a)
    ($sign ($binary x, y))
    ($sign ($limit x, $b))
    ($binary x, $a)
    ($binary $a, x)
    ($binary $b, $c)
    ($binary x, x)
    ($regroups ($regroups x, $b), $c)
    ($sum ($sum2 x, $b), $c)
    ($sum ($sum2 $b, x), $c)
    ($sum $c, ($sum2 x, $b))
    ($sum $c, ($sum2 $b, x))
    ($binary ($sign x), $b)
    ($binary ($sign x), ($sign2 $leaf))
    ($binary x, ($sign $leaf))
    ($binary ($sign $leaf), x)
    ($ring ($ring2 x, y), $leaf)
    ($ring $leaf, ($ring2 x, y))
    ($limit ($limit2 x, $b), $c)
    ($limit ($limit2 x, $b), (and y, $small))
    ($quotient (and x, $mask), $b)
    ($quotient ($limit x, $b), $c)
    ($quotient (ushr x, $n), $b)
    (add (div x, y), (rem x, y))
    (and (ushr x, $n), $mask)
    (and (shr x, $n), $mask)
    ($shift x, $n)
    ($shift $b, $n)
    ($shift x, (and i, $n))
    ($shift ($shift x, $n), $m)
    ($right (shl x, $n), $m)
    (shl ($right x, $n), $n)
    ($joins (ushr x, $n), (shl x, $m))
    ($joins (shl x, $n), ($right $leaf, (neg $n)))
    ($joins ($right x, i), (shl $leaf, (neg i)))
    ($joins (shl x, i), (ushr x, (sub $n, i)))
    ($joins (ushr x, i), (shl x, (sub $n, i)))
    (to_$T (to_$real (min (max x, $small), $a)))
    (to_$T (to_$real (max (min x, $small), $a)))
    ($quotient (min (max x, $small), $a), $a)
    (to_float (to_double x))
    (to_double (to_float (shr x, $n)))
    (to_$T (to_$real (shr x, $n)))
    (to_$T (to_$real (ushr x, $n)))
    (to_$other (and x, $mask))
    (compare $condition x, $b)
    (compare $condition $b, x)
    (compare $condition ($limit x, $b), $c)
    (compare $condition (and x, $small), $small2)
    (compare $equality (xor x, $b), $c)
    (compare $condition ($ring x, y), $small)
    (compare $equality (rem x, $a), $small)
    (compare $equality ($right x, $n), $small)
    (select $condition x, y, $leaf, $leaf2)
    (select $condition x, y, $small, $small2)
    (select $condition x, $small, (neg $leaf), x)
    (select $condition x, $small, x, (neg $leaf))
    (select $condition $b, $c, x, y)
    (guard $condition ($limit x, $b), $small)
    (guard $condition ($ring x, y), $small)
    (check_nonzero ($limit x, $b))
    (check_nonzero (and x, $small))
    (branch $condition $b, ($limit x, $small))
    (branch $condition ($ring x, y), $small)";

const OF_INTS: &str = "
    (narrow $narrow $a)
    (narrow $narrow (narrow $narrow2 x))
    (narrow $narrow (and x, $a))
    (narrow $narrow (min (max x, $b), $a))
    (narrow $narrow ($right x, $n))
    (and (narrow $narrow x), $a)
    (and (load $narrow element v3, 0), $a)
    (store $narrow element v3, 0, (narrow $narrow2 x))
    (store $narrow element v3, 0, (and x, $a))
    (to_$real (to_long x))
    (to_long (to_$real x))
    (to_int (to_long x))
    (compare $condition (to_long x), (to_long y))
    (compare $condition (to_long x), $long)
    (check_bounds ($limit x, $b), $c)";

const OF_REALS: &str = "
    ($sign ($sign2 x))
    ($sign (sub x, y))
    ($binary x, $a)
    ($binary $b, x)
    ($binary x, ($sign $leaf))
    ($binary ($binary x, $b), $c)
    ($sum ($sum2 x, y), $leaf)
    (to_$T (to_$other x))
    (to_$T (sqrt (to_$twin x)))
    (select $condition x, y, $leaf, $leaf2)
    (select $condition x, $b, (neg x), x)
    (compare $condition $b, x)";

const OF_NUMBERS: &str = "
    (bitcast (bitcast x))
    (to_$other $a)
    (compare $condition x, x)
    (xor (compare $condition x, y), $sign_of)
    (select $condition x, y, $sign_of, $sign_of2)
    ($test $condition (compare $condition2 x, y), $sign_of)
    ($test $condition (select $condition2 x, y, -1, 1), $sign_of)
    ($test $condition ($three_way x, y), $sign_of)";

/// The rules of these operations that are about references.
const NOT_ARITHMETIC: &[&str] = &["test_of_mirrors", "to_field", "to_element", "to_bytes"];

fn constant(ty: Type, number: f64) -> Constant {
    if ty == Float { Constant::float(number as f32) } else { Constant::double(number) }
}

/// A few values of each kind that arithmetic goes wrong at.
fn corners(ty: Type) -> Vec<Constant> {
    if ty.is_floating() {
        let tiny = if ty == Float { 1e-45 } else { 5e-324 };
        let sizes = [0.0, 1.0, 2.0, 0.1, 3e9, 16_777_217.0, 3e38, tiny, f64::INFINITY];
        return sizes
            .into_iter()
            .flat_map(|size| [size, -size])
            .chain([f64::NAN])
            .map(|x| constant(ty, x))
            .collect();
    }
    let most = i64::MAX >> (64 - ty.bits());
    let numbers = [0, 1, -1, 2, 7, 8, -8, -128, 255, -0x8000, 1 << 24, -(1 << 24) - 1, most, -most, !most];
    numbers.into_iter().map(|number| Constant::from_bits(ty, number as u64)).collect()
}

/// Those, and each power of two with its neighbours and their negations. Of a floating type's powers it has those
/// near 1 and near the ends of the range.
fn edges(ty: Type) -> Vec<Constant> {
    let sign = 1u64 << (ty.bits() - 1);
    let near = |bits: u64| [bits.wrapping_sub(1), bits, bits + 1];
    let all: BTreeSet<u64> = if ty.is_floating() {
        let fraction = if ty == Float { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS } - 1;
        let top = (sign - 1) >> fraction;
        let exponents = (1..4).chain(top / 2 - 3..top / 2 + 65).chain(top - 3..top);
        let powers = exponents.map(|exponent| exponent << fraction).chain([1 << (fraction - 1)]);
        powers.flat_map(near).flat_map(|bits| [bits, bits ^ sign]).collect()
    } else {
        let sizes = (0..ty.bits()).flat_map(|exponent| near(1 << exponent));
        sizes.flat_map(|bits| [bits, bits.wrapping_neg()]).map(|bits| bits & (sign | (sign - 1))).collect()
    };
    all.into_iter().map(|bits| Constant::from_bits(ty, bits)).chain(corners(ty)).collect()
}

/// What a hole stands for. A `2` at the end of its name makes it a second, independent one.
fn choices(hole: &str, ty: Type) -> Vec<String> {
    let words = |text: &str| text.split(' ').map(String::from).collect();
    let spelt = |constants: Vec<Constant>| constants.into_iter().map(constant_word).collect();
    let (bits, is_integer) = (i64::from(ty.bits()), ty.is_integer());
    match hole.trim_end_matches('2') {
        "a" => spelt(edges(ty)),
        "b" | "c" => spelt(corners(ty)),
        "long" => spelt(edges(Long)),
        "small" => spelt([-1i64, 0, 1, 2].map(|number| Constant::from_bits(ty, number as u64)).into()),
        "sign_of" => words("-2 -1 0 1 2"),
        "mask" => {
            spelt((0..bits).map(|unset| Constant::from_bits(ty, u64::MAX >> (64 - bits + unset))).collect())
        }
        "n" | "m" => (-1..=bits + 1).chain([2 * bits - 1]).map(|distance| distance.to_string()).collect(),
        "leaf" => words("x y"),
        "T" => vec![ty.to_string()],
        "other" => {
            [Int, Long, Float, Double].iter().filter(|&&other| other != ty).map(Type::to_string).collect()
        }
        "real" => words("float double"),
        "twin" => words(if ty == Float { "double" } else { "float" }),
        "narrow" => words("byte char short"),
        "unary" => words("neg not abs bit_count leading_zeros trailing_zeros reverse_bytes"),
        "sign" => words(if is_integer { "neg not abs" } else { "neg abs" }),
        "binary" if is_integer => words("add sub mul div rem min max and or xor"),
        "binary" => words("add sub mul div rem min max"),
        "regroups" => words("mul and or xor"),
        "ring" => words("add sub and or xor"),
        "joins" => words("or add xor"),
        "sum" => words("add sub"),
        "quotient" => words("div rem"),
        "limit" => words("min max"),
        "shift" => words("shl shr ushr ror"),
        "right" => words("shr ushr"),
        "test" => words("compare guard branch"),
        "three_way" => words(if is_integer { "cmp" } else { "cmpl cmpg" }),
        "equality" => words("eq ne"),
        "condition" => Condition::ALL.iter().map(Condition::to_string).collect(),
        _ => panic!("${hole} is not a hole"),
    }
}

fn for_each_filling(pattern: &str, ty: Type, visit: &mut dyn FnMut(&str)) {
    let is_in_name = |char: char| char.is_alphanumeric() || char == '_';
    let mut pieces = pattern.split('$');
    let start = pieces.next().unwrap_or_default();
    let holes: Vec<_> =
        pieces.map(|piece| piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()))).collect();
    let Some(&(first, _)) = holes.first() else { return visit(pattern) };
    for choice in choices(first, ty) {
        let filled = holes
            .iter()
            .flat_map(|&(hole, rest)| if hole == first { ["", &choice, rest] } else { ["$", hole, rest] });
        for_each_filling(&String::from_iter([start].into_iter().chain(filled)), ty, visit);
    }
}

/// The text of a graph that returns the expression. Equal parts of it become one value.
fn graph_text(expression: &str, ty: Type) -> String {
    let mut text = format!("b0(v0: {ty}, v1: {ty}, v2: int, v3: ref):\n");
    let mut rest =
        [("x", "v0"), ("y", "v1"), ("i", "v2")].iter().fold(expression.to_owned(), |rest, (name, value)| {
            rest.replace(&format!(" {name},"), &format!(" {value},"))
                .replace(&format!(" {name})"), &format!(" {value})"))
        });
    for number in 4.. {
        let Some(start) = rest.rfind('(') else { break };
        let nested = rest[start..].split_inclusive(')').next().unwrap_or_default().to_owned();
        let instruction = &nested[1..nested.len() - 1];
        let (word, operands) = instruction.split_once(' ').unwrap_or_default();
        text += &match (word, word.strip_prefix("to_")) {
            ("branch", _) => return format!("{text}{instruction} -> b1, b2\nb1:\nreturn 1\nb2:\nreturn 0"),
            ("store", _) => return format!("{text}{instruction}\nreturn"),
            ("guard" | "check_nonzero" | "check_bounds", _) => format!("v{number} = {instruction} [pc 0]\n"),
            (_, Some(to)) => format!("v{number}: {to} = convert {operands}\n"),
            _ => format!("v{number} = {instruction}\n"),
        };
        rest = rest.replace(&nested, &format!("v{number}"));
    }
    format!("{text}return {rest}")
}

/// The arguments to try: for `x`, the corners, a pattern of bits, and the neighbours of the graph's constants.
fn samples(graph: &Graph, ty: Type) -> Vec<Vec<Constant>> {
    let constants =
        (0..graph.value_count()).filter_map(|index| graph.as_constant(Value::new(index))?.integer());
    let near =
        constants.flat_map(|number| [number, 1i64.wrapping_shl(number as u32)]).filter(|_| ty.is_integer());
    let near = near.flat_map(|number| [-1, 0, 1].map(|step| number.wrapping_add(step) as u64));
    let others =
        near.chain([0x9e37_79b9_7f4a_7c15, 0x61c8_8646_80b5_83ea]).map(|bits| Constant::from_bits(ty, bits));
    let all_if_used =
        |parameter, all: Vec<Constant>| if graph.is_used(Value::new(parameter)) { all } else { vec![all[0]] };
    let xs = all_if_used(0, corners(ty).into_iter().chain(others).collect());
    let xs = if graph.is_used(Value::new(3)) { edges(ty) } else { xs };
    let (ys, distances) =
        (all_if_used(1, corners(ty)), all_if_used(2, (-1..=65).map(Constant::Int).collect()));
    let pairs = xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y)));
    pairs.flat_map(|(x, y)| distances.iter().map(move |&i| vec![x, y, i, Constant::Null])).collect()
}

fn rules_of_arithmetic() -> BTreeSet<&'static str> {
    let tests = [Op::Compare, Op::Select, Op::Branch].map(|test| test(Condition::Equal));
    let checks = [Check::Holds(Condition::Equal), Check::Bounds, Check::NonZero];
    let ops = (Unary::ALL.iter().copied().map(Op::Unary).chain(Binary::ALL.iter().copied().map(Op::Binary)))
        .chain([Op::Convert, Op::Bitcast, Op::Narrow(Storage::Byte), Op::FusedMultiplyAdd])
        .chain([Op::ThreeWay { unordered: 0 }, Op::Store(Access::plain(Place::Element, Storage::Byte))])
        .chain(tests)
        .chain(checks.map(|check| Op::Check(check, Failure::Intrinsic)));
    let rules = ops.flat_map(rules_for).chain(GENERAL).chain(late::STAGES.iter().flat_map(|stage| stage.1));
    rules
        .map(|rule| rule.name)
        .filter(|name| !NOT_ARITHMETIC.iter().any(|other| name.ends_with(other)))
        .collect()
}

#[test]
fn every_rule_of_arithmetic_fires_and_keeps_its_values() {
    let (program, options) =
        (TestProgram::new(""), Options { check: false, measure: true, ..Options::default() });
    let mut unfired = rules_of_arithmetic();
    let groups: [(&str, &[Type]); 4] = [
        (OF_INTEGERS, &[Int, Long]),
        (OF_INTS, &[Int]),
        (OF_REALS, &[Float, Double]),
        (OF_NUMBERS, &[Int, Long, Float, Double]),
    ];
    for (patterns, types) in groups {
        for (pattern, &ty) in
            patterns.trim().lines().flat_map(|line| types.iter().map(move |ty| (line.trim(), ty)))
        {
            let cx = Context::new(&program, &options, Tier::Full);
            for_each_filling(pattern, ty, &mut |expression| {
                let graph = program.parse(&graph_text(expression, ty));
                assert_same_results(&cx, &graph, samples(&graph, ty).into_iter());
            });
            let fired = cx.into_report().fired;
            unfired.retain(|name| !fired.contains_key(name));
        }
    }
    assert!(unfired.is_empty(), "no pattern here is rewritten by {unfired:?}");
}
