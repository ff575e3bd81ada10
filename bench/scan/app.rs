//! A generated app. Its methods are short, as most of an app's are, and one in ten has a hidden string.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Condition, InvokeKind, Kind, Op, Register, Storage};
use dalvik_dex::model::{
    Class, Code, Field, FieldRef, Item, Label, Method, MethodRef, Operand, Proto, SymbolicInstruction,
};

pub const METHODS: usize = 100_000;
const METHODS_IN_CLASS: usize = 10;
const METHODS_FOR_SITE: usize = 10;

const SIGNATURE: &str = "(Landroid/widget/TextView;I)I";

fn secret(site: usize) -> String {
    format!("https://api.example/v1/items/{site}")
}

pub fn secrets() -> impl Iterator<Item = String> {
    (0..METHODS / METHODS_FOR_SITE).map(secret)
}

fn class_name(method: usize) -> String {
    format!("app/C{}", method / METHODS_IN_CLASS)
}

fn method_name(method: usize) -> String {
    format!("m{}", method % METHODS_IN_CLASS)
}

/// Every class has a site, so the scan has to load them all. Some extend a class of the framework.
pub fn classes() -> Vec<Class> {
    let class = |first: usize| {
        let superclass =
            if first.is_multiple_of(200) { "Landroid/app/Activity;" } else { "Ljava/lang/Object;" };
        let mut class = Class::new(
            format!("L{};", class_name(first)).into(),
            AccessFlags::PUBLIC,
            Some(superclass.into()),
        );
        class.fields.push(Field::new("count".into(), "I".into(), AccessFlags::STATIC));
        class.methods.extend((first..first + METHODS_IN_CLASS).map(method));
        class
    };
    (0..METHODS).step_by(METHODS_IN_CLASS).map(class).collect()
}

fn op(op: Op, registers: &[Register], operand: Operand) -> Item {
    Item::Instruction(SymbolicInstruction::new(op, registers, operand))
}

fn invoke(kind: InvokeKind, registers: &[Register], class: &str, name: &str, signature: &str) -> Item {
    op(
        Op::Invoke(kind),
        registers,
        Operand::Method(MethodRef::new(format!("L{class};"), name, Proto(signature.into())).into()),
    )
}

/// `if (n != 0) { view.setText(text); count = other(view, count + 1); } return n;`
fn method(number: usize) -> Method {
    let (text, scratch, view, n) = (0, 1, 2, 3);
    let count = Operand::Field(FieldRef::new(format!("L{};", class_name(number)), "count", "I").into());
    let other = (number * 7 + 13) % METHODS;
    let mut items = vec![op(Op::IfZero(Condition::Eq), &[n], Operand::Target(Label(0)))];
    if number.is_multiple_of(METHODS_FOR_SITE) {
        let salt = number % 89;
        let key = (class_name(number).len() + method_name(number).len() + (salt ^ 5)) & 0xff;
        let letter =
            |(index, plain): (usize, u8)| char::from_u32((usize::from(plain) ^ (key + index)) as u32);
        let hidden: String =
            secret(number / METHODS_FOR_SITE).bytes().enumerate().filter_map(letter).collect();
        items.extend([
            op(Op::ConstString, &[text], Operand::String(hidden.into())),
            op(Op::Const, &[scratch], Operand::Literal(salt as i64)),
            op(Op::BinaryLiteral(BinaryOp::Xor), &[scratch, scratch], Operand::Literal(5)),
            invoke(
                InvokeKind::Static,
                &[text, scratch],
                "Hidden",
                "decode",
                "(Ljava/lang/String;I)Ljava/lang/String;",
            ),
            op(Op::MoveResult(Kind::Reference), &[text], Operand::None),
        ]);
    } else {
        items.push(op(Op::ConstString, &[text], Operand::String(format!("label {}", number % 1000).into())));
    }
    items.extend([
        invoke(
            InvokeKind::Virtual,
            &[view, text],
            "android/widget/TextView",
            "setText",
            "(Ljava/lang/CharSequence;)V",
        ),
        op(Op::StaticGet(Storage::Narrow), &[scratch], count.clone()),
        op(Op::BinaryLiteral(BinaryOp::Add), &[scratch, scratch], Operand::Literal(1)),
        invoke(InvokeKind::Static, &[view, scratch], &class_name(other), &method_name(other), SIGNATURE),
        op(Op::MoveResult(Kind::Narrow), &[scratch], Operand::None),
        op(Op::StaticPut(Storage::Narrow), &[scratch], count),
        Item::Label(Label(0)),
        op(Op::Return(Kind::Narrow), &[n], Operand::None),
    ]);
    let code = Code { registers: 4, items, ..Code::default() };
    Method::new(
        method_name(number).into(),
        Proto(SIGNATURE.into()),
        AccessFlags::PUBLIC | AccessFlags::STATIC,
        Some(code),
    )
}
