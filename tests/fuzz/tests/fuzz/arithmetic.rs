//! The compiler folds constants by `evaluate`, and the simplifier's rules are tested against it. So it must be the
//! interpreter's arithmetic.

use dalvik_abi::Storage;
use dalvik_core::{Scope, Value};
use dalvik_dex::input::Input;
use dalvik_engine::JitMode;
use dalvik_engine::machine::{Machine, MachineOptions};
use dalvik_jit::ir::Type::{Double, Float, Int, Long};
use dalvik_jit::ir::{Binary, Condition, Constant, Op, Type, Unary, evaluate};

/// An operation of the IR, and smali that does the same to `v0`, `v2` and `v4` and leaves the result in `v0`.
struct Case {
    op: Op,
    operands: Vec<Type>,
    result: Type,
    code: String,
}

fn letter(ty: Type) -> char {
    match ty {
        Int => 'I',
        Long => 'J',
        Float => 'F',
        _ => 'D',
    }
}

fn width(ty: Type) -> &'static str {
    if ty.bits() == 64 { "-wide" } else { "" }
}

fn descriptor(operands: &[Type], result: Type) -> String {
    format!("({}){}", String::from_iter(operands.iter().copied().map(letter)), letter(result))
}

fn library_call(class: &str, name: &str, operands: &[Type], result: Type) -> String {
    let halves = (0..)
        .zip(operands)
        .flat_map(|(index, ty)| (0..ty.bits() / 32).map(move |half| format!("v{}", 2 * index + half)));
    let registers = Vec::from_iter(halves);
    let invoke = match registers.len() {
        6 => "invoke-static/range {v0 .. v5}".to_owned(),
        _ => format!("invoke-static {{{}}}", registers.join(", ")),
    };
    format!(
        "{invoke}, Ljava/lang/{class};->{name}{}\nmove-result{} v0",
        descriptor(operands, result),
        width(result)
    )
}

fn boxed(ty: Type) -> &'static str {
    if ty == Int { "Integer" } else { "Long" }
}

fn unary(op: Unary, ty: Type) -> Option<Case> {
    let of_integer =
        |name, result| ty.is_integer().then(|| (library_call(boxed(ty), name, &[ty], result), result));
    // The library has these for doubles alone.
    let of_real = |name| {
        let call = library_call("Math", name, &[Double], Double);
        let code = if ty == Float {
            format!("float-to-double v0, v0\n{call}\ndouble-to-float v0, v0")
        } else {
            call
        };
        ty.is_floating().then_some((code, ty))
    };
    let (code, result) = match op {
        Unary::Negate => (format!("neg-{ty} v0, v0"), ty),
        Unary::Not => ty.is_integer().then(|| (format!("not-{ty} v0, v0"), ty))?,
        Unary::Abs => (library_call("Math", "abs", &[ty], ty), ty),
        Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Rint => of_real(op.name())?,
        Unary::BitCount => of_integer("bitCount", Int)?,
        Unary::LeadingZeros => of_integer("numberOfLeadingZeros", Int)?,
        Unary::TrailingZeros => of_integer("numberOfTrailingZeros", Int)?,
        Unary::ReverseBytes => of_integer("reverseBytes", ty)?,
    };
    Some(Case { op: Op::Unary(op), operands: vec![ty], result, code })
}

fn binary(op: Binary, ty: Type) -> Option<Case> {
    use Binary::*;
    let (operands, instruction) =
        (vec![ty, if op.is_shift() { Int } else { ty }], format!("{op}-{ty} v0, v0, v2"));
    let code = match op {
        Add | Sub | Mul | Div | Rem => instruction,
        And | Or | Xor | Shl | Shr | Ushr => ty.is_integer().then_some(instruction)?,
        RotateRight => ty.is_integer().then(|| library_call(boxed(ty), "rotateRight", &operands, ty))?,
        Min | Max => library_call("Math", op.name(), &operands, ty),
        MulHigh => (ty == Long).then(|| library_call("Math", "multiplyHigh", &operands, ty))?,
    };
    Some(Case { op: Op::Binary(op), operands, result: ty, code })
}

/// Of floats, an unsigned condition is the signed one, but holds of NaN too.
fn comparison(condition: Condition, ty: Type) -> Case {
    let test = condition.name().trim_start_matches('u');
    let branch = match ty {
        _ if ty.is_floating() => {
            let bias = if test.starts_with('l') == condition.is_unsigned() { 'l' } else { 'g' };
            format!("cmp{bias}-{ty} v0, v0, v2\nif-{test}z v0")
        }
        _ if condition.is_unsigned() => {
            format!("{}\nif-{test}z v0", library_call(boxed(ty), "compareUnsigned", &[ty; 2], Int))
        }
        Long => format!("cmp-long v0, v0, v2\nif-{test}z v0"),
        _ => format!("if-{test} v0, v2"),
    };
    let code = format!("{branch}, :holds\nconst/4 v0, 0\nreturn v0\n:holds\nconst/4 v0, 1");
    Case { op: Op::Compare(condition), operands: vec![ty; 2], result: Int, code }
}

fn cases() -> Vec<Case> {
    let types = [Int, Long, Float, Double];
    let case = |op, operands: &[Type], result, code| Case { op, operands: operands.to_vec(), result, code };
    let mut all =
        vec![case(Op::ThreeWay { unordered: 0 }, &[Long; 2], Int, "cmp-long v0, v0, v2".to_owned())];
    for (storage, name) in [(Storage::Byte, "byte"), (Storage::Char, "char"), (Storage::Short, "short")] {
        all.push(case(Op::Narrow(storage), &[Int], Int, format!("int-to-{name} v0, v0")));
    }
    for ty in types {
        all.extend(Unary::ALL.iter().filter_map(|&op| unary(op, ty)));
        all.extend(Binary::ALL.iter().filter_map(|&op| binary(op, ty)));
        all.extend(Condition::ALL.iter().map(|&condition| comparison(condition, ty)));
        let others = types.into_iter().filter(|&to| to != ty);
        all.extend(others.map(|to| case(Op::Convert, &[ty], to, format!("{ty}-to-{to} v0, v0"))));
    }
    for (ty, bits, class, name) in
        [(Float, Int, "Float", "floatToRawIntBits"), (Double, Long, "Double", "doubleToRawLongBits")]
    {
        all.push(case(Op::Bitcast, &[ty], bits, library_call(class, name, &[ty], bits)));
        all.push(case(Op::FusedMultiplyAdd, &[ty; 3], ty, library_call("Math", "fma", &[ty; 3], ty)));
        for (unordered, bias) in [(-1, 'l'), (1, 'g')] {
            all.push(case(Op::ThreeWay { unordered }, &[ty; 2], Int, format!("cmp{bias}-{ty} v0, v0, v2")));
        }
    }
    all
}

fn method_text(number: usize, Case { operands, result, code, .. }: &Case) -> String {
    let mut text = format!(".method static m{number}{}\n.locals 6\n", descriptor(operands, *result));
    let mut parameter = 0;
    for (index, &ty) in operands.iter().enumerate() {
        text += &format!("move{} v{}, p{parameter}\n", width(ty), 2 * index);
        parameter += ty.bits() / 32;
    }
    format!("{text}{code}\nreturn{} v0\n.end method\n", width(*result))
}

/// Every shift distance, and each power of two with its neighbours; with `is_brief`, a few of a floating type's.
fn edges(ty: Type, is_brief: bool) -> Vec<Constant> {
    let powers =
        (0..ty.bits()).flat_map(|exponent| [-1, 0, 1].map(|step| (1i64 << exponent).wrapping_add(step)));
    let integers = powers.chain(0..66).flat_map(|number| [number, number.wrapping_neg()]);
    if ty.is_integer() {
        return integers.map(|number| Constant::from_bits(ty, number as u64)).collect();
    }
    let few = [0.0, 1.0, 0.1, 2.5, 1e-45, 3e38, f64::INFINITY, f64::NAN];
    let more = [0.5, 1.5, 5e-324, 1e-310, f64::MAX]
        .into_iter()
        .chain((20..66).map(|exponent| 2f64.powi(exponent) - 0.5));
    let sizes = few.into_iter().chain(more.filter(|_| !is_brief)).flat_map(|size| [size, -size]);
    sizes
        .map(|real| if ty == Float { Constant::float(real as f32) } else { Constant::double(real) })
        .collect()
}

fn to_value<'s>(constant: Constant) -> Value<'s> {
    match constant {
        Constant::Int(int) => Value::Int(int),
        Constant::Long(long) => Value::Long(long),
        Constant::Float(bits) => Value::Float(f32::from_bits(bits)),
        Constant::Double(bits) => Value::Double(f64::from_bits(bits)),
        _ => unreachable!("only numbers are computed"),
    }
}

/// Every NaN is worded alike, and an exception as `None`.
fn worded(value: Option<Value<'_>>) -> String {
    match value {
        Some(Value::Int(int)) => int.to_string(),
        Some(Value::Long(long)) => long.to_string(),
        Some(Value::Float(float)) => format!("{float:?}"),
        Some(Value::Double(double)) => format!("{double:?}"),
        _ => "an exception".to_owned(),
    }
}

fn check(cx: &mut Scope<'_>, method: &dalvik_core::Method, case: &Case, known: &[Constant]) {
    if let Some(&ty) = case.operands.get(known.len()) {
        let edges = edges(ty, case.operands.len() > 2);
        return edges.into_iter().for_each(|next| check(cx, method, case, &[known, &[next]].concat()));
    }
    cx.nested(|cx| {
        let arguments = Vec::from_iter(known.iter().copied().map(to_value));
        let interpreted = cx.call(method, &arguments).map_err(|thrown| _ = cx.catch(thrown)).ok();
        let evaluated = evaluate(case.op, case.result, known).map(to_value);
        assert_eq!(worded(evaluated), worded(interpreted), "{:?} of {known:?}", case.op);
    });
}

#[test]
fn the_compiler_evaluates_every_operation_as_the_interpreter_does() {
    let cases = cases();
    let methods = String::from_iter(cases.iter().enumerate().map(|(number, case)| method_text(number, case)));
    let file = crate::assemble(&format!(".class LCases;\n.super Ljava/lang/Object;\n{methods}"));
    let mut options = MachineOptions::default();
    options.jit.mode = JitMode::Off;
    let mut machine = Machine::boot(options, vec![Input::from_bytes(file, "cases").unwrap()]).unwrap();
    let loader = &machine.application.clone();
    machine.enter(|cx| {
        let class = cx.load_class(loader, b"LCases;").expect("the file has the class");
        for (number, case) in cases.iter().enumerate() {
            let method =
                class.methods().iter().find(|method| method.name() == format!("m{number}").as_bytes());
            check(cx, method.unwrap(), case, &[]);
        }
    });
}
