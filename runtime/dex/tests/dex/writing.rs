use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Condition, InvokeKind, Kind, Number, Op, Register};
use dalvik_dex::model::{
    Class, Code, Field, Handler, Item, Label, MethodRef, Operand, SymbolicInstruction, Try,
};
use dalvik_dex::write::{CodeError, WriteError, write_file, write_files};

use crate::{SAMPLE, class, class_running, dexdump, folder_with, method, open, run};

fn item(op: Op, registers: &[Register], operand: Operand) -> Item {
    Item::Instruction(SymbolicInstruction::new(op, registers, operand))
}

fn write(items: Vec<Item>, tries: Vec<Try>) -> Result<Vec<u8>, WriteError> {
    write_file(&[class_running(Code { registers: 1000, items, tries, ..Code::default() })])
}

/// The names of the opcodes that `dexdump` sees, but for `nop`.
fn opcodes(file: &[u8]) -> Vec<String> {
    let listing = dexdump(file);
    let names =
        listing.lines().filter_map(|line| line.split_once('|')?.1.split_once(": ")?.1.split(' ').next());
    names.filter(|&name| name != "nop").map(str::to_owned).collect()
}

#[test]
fn baksmali_sees_no_difference_after_a_file_is_read_and_written() {
    let baksmali = |file: &[u8]| {
        let folder = folder_with("in.dex", file);
        run(folder.path(), &["baksmali", "disassemble", "--api", "28", "in.dex"]);
        std::fs::read_to_string(folder.path().join("out/Sample.smali")).unwrap()
    };
    let written = write_file(&open(&SAMPLE).to_model().unwrap()).unwrap();
    dexdump(&written);
    assert_eq!(baksmali(&written), baksmali(&SAMPLE));
}

#[test]
fn each_instruction_gets_its_shortest_opcode() {
    let callee = || Operand::Method(MethodRef::new("LA;", "m", "(II)V").into());
    let add = Op::Binary(BinaryOp::Add, Number::Int);
    let cases = [
        ("const/4", item(Op::Const, &[15], Operand::Literal(-8))),
        ("const/16", item(Op::Const, &[16], Operand::Literal(0))),
        ("const/high16", item(Op::Const, &[0], Operand::Literal(i32::MIN.into()))),
        ("const", item(Op::Const, &[0], Operand::Literal(32768))),
        ("const-wide/32", item(Op::ConstWide, &[0], Operand::Literal(1 << 16))),
        ("const-wide/high16", item(Op::ConstWide, &[0], Operand::Literal(i64::MIN))),
        ("const-wide", item(Op::ConstWide, &[0], Operand::Literal(1 << 31))),
        ("move/from16", item(Op::Move(Kind::Narrow), &[0, 16], Operand::None)),
        ("move-wide/16", item(Op::Move(Kind::Wide), &[256, 0], Operand::None)),
        ("add-int/2addr", item(add, &[1, 1, 2], Operand::None)),
        ("add-int", item(add, &[2, 1, 2], Operand::None)),
        ("rsub-int/lit8", item(Op::ReverseSub, &[16, 0], Operand::Literal(127))),
        ("rsub-int", item(Op::ReverseSub, &[0, 0], Operand::Literal(128))),
        ("invoke-static", item(Op::Invoke(InvokeKind::Static), &[3, 1], callee())),
        ("invoke-static/range", item(Op::Invoke(InvokeKind::Static), &[15, 16], callee())),
    ];
    let (names, items): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    assert_eq!(opcodes(&write(items, Vec::new()).unwrap()), names);
}

#[test]
fn branches_grow_to_reach_and_long_try_ranges_are_split() {
    let [start, near, middle, far] = [0, 1, 2, 3].map(Label);
    let nops = |count| vec![item(Op::Nop, &[], Operand::None); count];
    let goto = |label| item(Op::Goto, &[], Operand::Target(label));
    let test = |label| item(Op::IfZero(Condition::Lt), &[0], Operand::Target(label));
    let items = [
        vec![
            Item::Label(start),
            goto(start),
            goto(near),
            Item::Label(near),
            goto(middle),
            test(middle),
            test(far),
        ],
        nops(200),
        vec![Item::Label(middle)],
        nops(70_000),
        vec![Item::Label(far), goto(near)],
    ];
    let handlers = vec![Handler { exception: None, target: far }];
    let file = write(items.concat(), vec![Try { start, end: far, handlers }]).unwrap();
    assert_eq!(opcodes(&file), ["goto/32", "goto", "goto/16", "if-ltz", "if-gez", "goto/32", "goto/32"]);

    let dex = open(&file);
    let code = dex.code_item(method(&dex, "run").code_offset.unwrap()).unwrap();
    let branches = code.bytecode.instructions().flatten().filter(|each| each.op.can_branch());
    assert_eq!(Vec::from_iter(branches.map(|each| each.target)), [0, 4, 213, 213, 13, 70_213, 4]);
    let ranges = code.tries().unwrap().into_iter().map(|item| item.range);
    assert_eq!(Vec::from_iter(ranges), [0..65_535, 65_535..70_213]);
}

#[test]
fn a_string_past_65535_is_loaded_by_the_jumbo_form() {
    let load = |n: u32| item(Op::ConstString, &[0], Operand::String(format!("{n:05}").into()));
    let names = opcodes(&write((0..65_540).map(load).collect(), Vec::new()).unwrap());
    assert_eq!(names.iter().filter(|name| *name == "const-string/jumbo").count(), 4);
}

#[test]
fn classes_are_split_among_files_when_ids_run_out() {
    let field = |n: u32| Field::new(format!("f{n}").into(), "I".into(), AccessFlags::STATIC);
    let classes =
        ["LA;", "LB;", "LC;"].map(|name| Class { fields: (0..30_000).map(field).collect(), ..class(name) });
    assert_eq!(write_file(&classes), Err(WriteError::TooManyIds { class: "LC;".into() }));
    let files = write_files(&classes).unwrap();
    assert_eq!(Vec::from_iter(files.iter().map(|file| dexdump(file).matches("Class #").count())), [2, 1]);
}

#[test]
fn a_superclass_is_written_before_its_subclass() {
    let file = write_file(&[Class { superclass: Some("LB;".into()), ..class("LA;") }, class("LB;")]).unwrap();
    dexdump(&file);
    assert_eq!(open(&file).find_class(b"LA;").unwrap().unwrap().index, 1);
}

#[test]
fn code_that_has_no_encoding_is_refused() {
    let cause = |item| match write(vec![item], Vec::new()) {
        Err(WriteError::Code { cause, .. }) => cause,
        other => panic!("{other:?}"),
    };
    assert!(matches!(cause(item(Op::ArrayLength, &[16, 0], Operand::None)), CodeError::NoEncoding { .. }));
    assert!(matches!(cause(item(Op::Const, &[0], Operand::Literal(1 << 31))), CodeError::NoEncoding { .. }));
    assert!(matches!(cause(item(Op::NewInstance, &[0], Operand::None)), CodeError::NoEncoding { .. }));
    assert_eq!(cause(item(Op::Goto, &[], Operand::Target(Label(1)))), CodeError::BadLabel(Label(1)));
    assert_eq!(cause(item(Op::Switch, &[0], Operand::Switch(vec![(1, Label(0)); 2]))), CodeError::BadSwitch);
}
