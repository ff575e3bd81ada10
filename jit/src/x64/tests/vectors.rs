//! Runs loops with and without the vectorizer, and compares all that they leave behind.

use super::machine::{Machine, MappedCode};
use crate::ir::Constant::Int;
use crate::ir::Type;
use crate::opt::loops::{unrolling, vectorize};
use crate::opt::{self, Pass};
use crate::testing::TestProgram;
use crate::x64::{self, Allocator, Features};
use crate::{Context, Options, Tier};

/// References to three arrays, 2 KiB apart.
const ARRAYS: [i32; 3] = [256, 512, 768];

/// A loop that loads `v10` and `v11`, and stores `v20` and returns `v21` as `body` computes them from those,
/// from the counter `v6`, the result so far `v7`, and the invariant `v5`.
fn program(from: &str, to: &str, result: &str, is_upward: bool, body: &str) -> String {
    let (first, test, step) = if is_upward { ("0", "lt v6, v3", 1) } else { ("v3", "gt v6, 0", -1) };
    let (start, update) = match result {
        "" => ("3", "v21 = add v7, 1"),
        "int" => ("3", ""),
        _ => ("3L", ""),
    };
    let store = if to.is_empty() { String::new() } else { format!("store {to} element v2, v8, v20") };
    format!(
        "b0(v0: ref, v1: ref, v2: ref, v3: int, v4: int, v5: int):
           jump -> b1
         b1 <- b0, b2:
           v6 = phi {first}, v9
           v7 = phi {start}, v21
           branch {test} -> b2 @500, b3
         b2:
           v10 = load {from} element v0, v6
           v12 = add v6, 3
           v11 = load {from} element v1, v12
           {}
           {update}
           v8 = add v6, v4
           {store}
           v9 = add v6, {step}
           jump -> b1
         b3:
           return v7",
        body.replace(';', "\n")
    )
}

fn compile(text: &str, passes: &[Pass], back_end: x64::Options) -> (MappedCode, bool) {
    let options = Options { check: true, measure: true, back_end, ..Options::default() };
    let program = TestProgram::new("");
    let (mut graph, cx) = (program.parse(text), Context::new(&program, &options, Tier::Full));
    cx.run_enabled(&[passes, opt::CLEAN_UP, opt::LAST].concat(), &mut graph);
    (MappedCode::of(&graph, &options.back_end), cx.into_report().fired.contains_key("vectorized-loop"))
}

/// Random bits, with many of the words that lie at the edges of each type.
fn contents() -> Vec<u8> {
    const EDGES: [u32; 10] =
        [0, 0, 1 << 31, 1 << 31, u32::MAX, 0x8000_8000, 0x7fff_ffff, 0x7f80_0000, 0x4f00_0000, 0x41e0_0000];
    let (mut heap, mut state) = (vec![0; 8192], 1u64);
    for word in heap.chunks_exact_mut(4) {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let edge = EDGES.get((state >> 20) as usize % 24);
        word.copy_from_slice(&edge.copied().unwrap_or((state >> 32) as u32).to_le_bytes());
    }
    heap
}

/// `from` and `to` are the kinds of element, and `result` is the type of a reduction. The last two may be empty.
#[track_caller]
fn compare(from: &str, to: &str, result: &str, body: &str) {
    let ty = Type::from_name(result).unwrap_or(Type::Int);
    let settings = [
        (Features::detect(), Allocator::LinearScan),
        (Features::detect(), Allocator::SpillAll),
        (Features::detect() & Features::SSE4_1, Allocator::LinearScan),
    ];
    let (mut machine, contents) = (Machine::new(), contents());
    let mut outcome = |code: &MappedCode, arguments: [i32; 6]| {
        machine.heap()[..contents.len()].copy_from_slice(&contents);
        (machine.call(code, &arguments.map(Int), ty), machine.heap()[..contents.len()].to_vec())
    };
    for (is_upward, (features, allocator)) in
        [true, false].into_iter().flat_map(|up| settings.map(|it| (up, it)))
    {
        let text = program(from, to, result, is_upward, body);
        let options = x64::Options { features, allocator, check_allocation: true };
        let (scalar, _) = compile(&text, &[], options.clone());
        let (vector, fired) = compile(&text, &[vectorize::PASS, unrolling::PASS], options);
        assert!(fired || !features.contains(Features::AVX2), "not vectorized:\n{text}");
        // The store goes to a third array, or at each distance into one that is being read.
        let overlaps = [0, 1, 2, 3, 4, 7, 8, 35].map(|offset| (1, offset));
        for (target, offset) in [(2, 1)].into_iter().chain(overlaps.into_iter().filter(|_| from == to)) {
            for trips in [i32::MIN, 0, 1, 2, 7, 8, 9, 32, 33, 200] {
                let arguments = [ARRAYS[0], ARRAYS[1], ARRAYS[target], trips, offset, 37 + trips % 64];
                let [expected, found] = [&scalar, &vector].map(|code| outcome(code, arguments));
                assert!(expected == found, "with {arguments:?} and {features:?}:\n{text}");
            }
        }
    }
}

#[test]
fn integer_arithmetic() {
    for element in ["boolean", "byte", "char", "short", "int", "long"] {
        for op in ["add", "sub", "mul", "and", "or", "xor", "min", "max"] {
            compare(element, element, "", &format!("v20 = {op} v10, v11"));
        }
        for op in ["neg v10", "not v10", "abs v10", "ror v10, 5", "select lt v10, v11, v11, v10"] {
            compare(element, element, "", &format!("v20 = {op}"));
        }
        for shift in ["shl", "shr", "ushr"] {
            for distance in ["3", "49", "v5"] {
                compare(element, element, "", &format!("v20 = {shift} v10, {distance}"));
            }
        }
    }
}

#[test]
fn division_by_constants() {
    for element in ["boolean", "char", "short", "int"] {
        for op in ["div", "rem"] {
            for divisor in [2, 3, 7, 100, 255, 65536, i32::MAX] {
                compare(element, "int", "", &format!("v20 = {op} v10, {divisor}"));
            }
        }
    }
}

#[test]
fn conditions() {
    for condition in ["eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"] {
        for element in ["byte", "char", "int", "long", "float", "double"] {
            compare(element, element, "", &format!("v20 = select {condition} v10, v11, v10, v11"));
        }
        compare("float", "boolean", "", &format!("v20 = compare {condition} v10, v11"));
    }
}

#[test]
fn floating_point_arithmetic() {
    for element in ["float", "double"] {
        // Which of two NaNs an instruction passes on depends on the order of its operands, so one has none.
        let number = format!("v13 = select eq v11, v11, v11, 0.0{}", &element[..1]);
        for op in ["add", "sub", "mul", "div", "min", "max"] {
            compare(element, element, "", &format!("{number}; v20 = {op} v10, v13"));
        }
        let finite = format!("v14: int = convert v11; v13: {element} = convert v14");
        compare(element, element, "", &format!("{finite}; v20 = fma v10, v13, v13"));
        for op in ["neg", "abs", "sqrt", "floor", "ceil", "rint"] {
            compare(element, element, "", &format!("v20 = {op} v10"));
        }
    }
}

#[test]
fn conversions() {
    let pairs = [("int", "long"), ("long", "int"), ("int", "float"), ("float", "int"), ("int", "double")];
    for (from, to) in pairs.into_iter().chain([("double", "int"), ("float", "double"), ("double", "float")]) {
        compare(from, to, "", &format!("v20: {to} = convert v10"));
    }
    compare("long", "byte", "", "v20: int = convert v10");
    compare("int", "float", "", "v20 = bitcast v10");
    for from in ["boolean", "byte", "char", "short", "int"] {
        for to in ["byte", "char", "short", "int"] {
            compare(from, to, "", "v20 = add v10, v5");
            compare(from, "int", "", &format!("v13 = add v10, v11; v20 = narrow {to} v13"));
            compare(from, "short", "", &format!("v13 = add v10, v11; v20 = narrow {to} v13"));
        }
    }
}

#[test]
fn counters_and_elements_that_do_not_move() {
    compare("int", "int", "", "v13 = mul v6, v10; v20 = add v13, v7");
    compare("int", "int", "", "v13 = load int element v1, 5; v20 = add v13, v10");
}

#[test]
fn reductions() {
    for op in ["add", "sub", "mul", "and", "or", "xor", "min", "max"] {
        for element in ["byte", "char", "short", "int"] {
            compare(element, "", "int", &format!("v13 = or v10, 1; v21 = {op} v7, v13"));
        }
        compare("long", "", "long", &format!("v13 = or v10, 1L; v21 = {op} v7, v13"));
    }
    for element in ["boolean", "byte", "char", "short"] {
        compare(element, "", "int", "v13 = mul v10, v11; v14 = add v13, v7; v21 = sub v14, v10");
        compare(element, "", "long", "v13 = mul v10, v11; v14: long = convert v13; v21 = add v14, v7");
    }
}
