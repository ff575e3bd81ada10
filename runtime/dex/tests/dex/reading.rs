use dalvik_dex::code::{Format, IndexKind, Op, Opcode};
use dalvik_dex::flow::{TypeFlow, ValueTypes};
use dalvik_dex::model::Value;
use dalvik_dex::read::{Fault, Table};
use dalvik_dex::write::write_file;
use dalvik_dex::{DexFile, disassemble};

use crate::{SAMPLE, assemble, class, dexdump, method, open};

/// An instruction in smali, with operands at the limits of its format.
fn example(opcode: Opcode) -> String {
    use Format::*;
    let wide = if opcode.op() == Op::ConstWide { "L" } else { "" };
    let operands = match opcode.format() {
        F10x => "",
        F10t | F20t | F30t => ":at_0",
        F11n => "v15, -8",
        F11x | F21c | F31c => "v255",
        F12x | F22c => "v15, v1",
        F21h if opcode.op() == Op::Const => "v255, -65536",
        F21h => "v255, -281474976710656L",
        F21s => &format!("v255, -32768{wide}"),
        F21t => "v255, :at_0",
        F22b => "v255, v254, -128",
        F22s => "v15, v1, -32768",
        F22t => "v15, v1, :at_0",
        F22x => "v255, v65000",
        F23x => "v255, v254, v253",
        F31i => &format!("v255, -2147483647{wide}"),
        F32x => "v65001, v65000",
        F35c | F45cc => "{v1, v2, v3, v4, v15}",
        F3rc | F4rcc => "{v60000 .. v60254}",
        F51l => "v255, -81985529216486896L",
        F31t => unreachable!("the sample class has the payloads"),
    };
    let reference = match opcode.op().index_kind() {
        None => "",
        Some(IndexKind::String) => ", \"text\"",
        Some(IndexKind::Type) => ", [I",
        Some(IndexKind::Field) => ", LA;->f:I",
        Some(IndexKind::Method) if matches!(opcode.format(), F45cc | F4rcc) => ", LA;->m()V, (I)J",
        Some(IndexKind::Method) => ", LA;->m()V",
        Some(IndexKind::Proto) => ", (I)J",
        Some(IndexKind::CallSite) => ", call_site_0(\"name\", (I)J)@LA;->m()V",
        Some(IndexKind::MethodHandle) => ", invoke-static@LA;->m()V",
    };
    format!("{} {operands}{reference}", opcode.name()).trim().to_owned()
}

#[test]
fn every_opcode_decodes_to_what_smali_was_given_and_is_written_back() {
    let opcodes = Opcode::ALL.iter().filter(|opcode| opcode.format() != Format::F31t);
    let mut lines: Vec<String> = opcodes.map(|&opcode| example(opcode)).collect();
    // It reaches only 128 units back.
    lines.sort_by_key(|line| !line.starts_with("goto "));
    lines.insert(0, "nop".into());
    let head = ".class LA;\n.super Ljava/lang/Object;\n.method static run()V\n.registers 65535\n:at_0";
    let dex = open(&assemble(&format!("{head}\n{}\n.end method", lines.join("\n"))));
    let listing = disassemble::file(&dex).unwrap();
    let decoded: Vec<&str> =
        listing.lines().filter_map(|line| Some(line.split_once('#')?.0.trim())).collect();
    assert_eq!(decoded, lines);

    let model = dex.to_model().unwrap();
    let written = write_file(&model).unwrap();
    dexdump(&written);
    assert_eq!(open(&written).to_model().unwrap(), model);
}

#[test]
fn smali_reads_our_disassembly_back_to_the_same_file() {
    assert_eq!(assemble(&disassemble::file(&open(&SAMPLE)).unwrap()), *SAMPLE);
}

#[test]
fn values_lines_and_handlers_are_those_of_the_source() {
    let dex = open(&SAMPLE);
    assert!(dex.checksum_is_right());
    assert_eq!(dex.find_class(b"LMark;").unwrap(), None);
    let sample = dex.find_class(b"LSample;").unwrap().unwrap();
    assert_eq!(dex.static_values(&sample).unwrap(), [Value::Int(0), Value::String("hello".into())]);

    let annotations = dex.annotations(&sample).unwrap();
    let everything = &annotations.of_class().unwrap()[0].value;
    let ints = [0, 127, 128, -128, -129, i32::MAX, i32::MIN].map(Value::Int);
    assert_eq!(everything.element("ints"), Some(&Value::Array(ints.into())));
    assert!(annotations.method_has(method(&dex, "run").index, b"Ldalvik/annotation/Throws;").unwrap());
    assert!(!annotations.method_has(method(&dex, "run").index, b"LMark;").unwrap());

    let code = dex.code_item(method(&dex, "branches").code_offset.unwrap()).unwrap();
    assert_eq!([0, 3, 4, 7, 15].map(|pc| code.line_at(pc).unwrap()), [10, 10, 500, 7, 7].map(Some));
    let tries = code.tries().unwrap();
    let handlers: Vec<_> =
        tries[0].handlers.iter().map(|each| (each.exception.is_some(), each.target)).collect();
    assert_eq!((tries[0].range.clone(), handlers), (10..15, vec![(true, 16), (false, 17)]));
}

/// Appends to a version 041 container a file that defines one class with no members.
fn append_to_container(container: &mut Vec<u8>, name: &str, container_size: u32) {
    let start = container.len() as u32;
    let (string_ids, type_ids, class_defs, map, string) =
        (start + 0x78, start + 0x7c, start + 0x80, start + 0xa0, start + 0xa4);
    container.extend(b"dex\n041\0");
    container.extend([0; 24]);
    let header =
        [0xb0, 0x78, 0x1234_5678, 0, 0, map, 1, string_ids, 1, type_ids, 0, 0, 0, 0, 0, 0, 1, class_defs];
    let rest = [0, 0, container_size, start, string, 0, 0, 1, u32::MAX, 0, u32::MAX, 0, 0, 0, 0];
    container.extend(header.into_iter().chain(rest).flat_map(u32::to_le_bytes));
    container.push(name.len() as u8);
    container.extend(name.bytes());
    container.resize(start as usize + 0xb0, 0);
}

#[test]
fn a_container_holds_several_files_whose_offsets_count_from_its_start() {
    let mut container = Vec::new();
    append_to_container(&mut container, "LFirst;", 0x160);
    append_to_container(&mut container, "LSecond;", 0x160);
    let files = DexFile::open_all(container.clone(), "both.dex").unwrap();
    let names: Vec<_> = files.iter().map(|dex| dex.to_model().unwrap().remove(0).descriptor).collect();
    assert_eq!(names, ["LFirst;", "LSecond;"]);

    container.truncate(0x100);
    assert_eq!(
        DexFile::open_all(container, "cut.dex").unwrap_err().fault,
        Fault::Truncated { size: 0x160, found: 0x100 }
    );
}

#[test]
fn a_bad_header_is_named() {
    let fault = |at: usize, patch: &[u8]| {
        let mut file = write_file(&[class("LA;")]).unwrap();
        file[at..at + patch.len()].copy_from_slice(patch);
        DexFile::open(file, "bad.dex").unwrap_err().fault
    };
    assert_eq!(fault(0, b"x"), Fault::NotDex);
    assert_eq!(fault(4, b"042"), Fault::UnsupportedVersion(42));
    assert_eq!(
        fault(0x38, &[0xff; 4]),
        Fault::TableOutside { table: Table::Strings, offset: 0x70, count: u32::MAX }
    );
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let mut refused = 0;
    for (at, byte) in (0..SAMPLE.len()).flat_map(|at| [0, 1, 0x7f, 0x80, 0xff].map(|byte| (at, byte))) {
        let mut file = SAMPLE.clone();
        file[at] = byte;
        let use_all = || -> Result<(), Box<dyn std::error::Error>> {
            let dex = DexFile::open(file, "damaged.dex")?;
            for definition in dex.class_defs() {
                for method in dex.class_data(&definition?)?.methods() {
                    _ = TypeFlow::of(&dex, method).and_then(|flow| ValueTypes::of(&dex, method, &flow));
                }
            }
            disassemble::file(&dex)?;
            write_file(&dex.to_model()?)?;
            Ok(())
        };
        refused += usize::from(use_all().is_err());
    }
    assert!(refused > SAMPLE.len(), "only {refused} damaged files were refused");
}
