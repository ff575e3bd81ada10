//! Random instructions, alone and in sequences: qemu, the interpreter and compiled code must leave the same state.
//!
//! For a longer search, set `DALVIK_ARM64_ROUNDS`, and `DALVIK_ARM64_SEED` for where it starts.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use dalvik_arm64::{Cpu, FaultCause, Memory, PAGE_SIZE, Protection, Registers, Stop, Tier};
use fastrand::Rng;

use crate::generate::*;
use crate::tools::{compile, qemu};

const CODE: u64 = 0x5_3100_0000;
const DATA: u64 = 0x6_4200_0000;
const DATA_BYTES: u64 = 8192;
const BRK: u32 = 0xd420_0000;
/// The most that a branch skips.
const PADDING: usize = 8;

/// `State` of `oracle.c`: the general registers, these, and the vectors between `FPSR` and `SIGNAL`.
type State = [u64; 102];
const PC: usize = 32;
const NZCV: usize = 33;
const FPSR: usize = 35;
const SIGNAL: usize = 100;
const SIGILL: u64 = 4;
const SIGTRAP: u64 = 5;
const SIGBUS: u64 = 7;
const SIGSEGV: u64 = 11;

#[test]
fn integer_instructions() {
    campaign("cortex-a76", 4000, |maker| maker.one(INTEGER));
}

#[test]
fn loads_and_stores() {
    campaign("cortex-a76", 3000, |maker| maker.one(MEMORY));
}

#[test]
fn floating_point_instructions() {
    campaign("cortex-a76", 8000, |maker| maker.one(FLOAT));
}

#[test]
fn vector_instructions() {
    campaign("cortex-a76", 8000, |maker| maker.one(VECTOR));
}

#[test]
fn later_extensions() {
    campaign("max,sve=off,sme=off", 500, |maker| vec![maker.word(LATER)]);
}

#[test]
fn any_word_is_defined_only_if_qemu_defines_it() {
    campaign("cortex-a76", 5000, |maker| vec![maker.plain_word(ANYTHING)]);
}

#[test]
fn sequences() {
    campaign("cortex-a76", 2000, |maker| {
        let groups = [INTEGER, INTEGER, BRANCHES, INTEGER, MEMORY, MEMORY, FLOAT, VECTOR];
        let (kinds, len) = (maker.rng.usize(3..=groups.len()), maker.rng.usize(2..60));
        let mut next = || {
            let group = groups[maker.rng.usize(..kinds)];
            maker.defined_word(group)
        };
        (0..len).map(|_| next()).collect()
    });
}

#[test]
fn exclusive_pairs() {
    campaign("cortex-a76", 300, |maker| {
        let load = maker
            .word(&["xx 001000 010 11111 x 11111 bbbbb 0000x", "1x 001000 011 11111 x 00010 bbbbb 0000x"]);
        // The same size and base, with a status in w7 and a value from x4 or x5.
        let store = load & !(1 << 22 | 24 << 16) | 4;
        let clear = 0xd503_3f5f;
        [vec![load, store], vec![load, clear, store], vec![load, store, store]][maker.rng.usize(..3)].clone()
    });
}

struct Maker {
    rng: Rng,
    crowd: u32,
    floats: bool,
    judge: Cpu,
}

impl Maker {
    fn word(&mut self, group: &[Pattern]) -> u32 {
        let pattern = group[self.rng.usize(..group.len())];
        self.floats |= group == FLOAT || group == LATER;
        instruction(&mut self.rng, pattern, self.crowd)
    }

    /// One on which we should agree with a Cortex-A76.
    fn plain_word(&mut self, group: &[Pattern]) -> u32 {
        loop {
            let word = self.word(group);
            let is = |pattern| matches(pattern, word);
            let is_unpredictable =
                is(LOAD_PAIR) && word & 31 == word >> 10 & 31 || STORE_EXCLUSIVE.iter().copied().any(is);
            let aborts_qemu = is(HALF_PRECISION_UNARY) && !self.is_defined(word);
            if !is_unpredictable
                && !aborts_qemu
                && !LATER.iter().chain(AUTHENTICATING).chain(MISTAKEN).copied().any(is)
            {
                return word;
            }
        }
    }

    fn defined_word(&mut self, group: &[Pattern]) -> u32 {
        loop {
            let word = self.plain_word(group);
            if self.is_defined(word) {
                return word;
            }
        }
    }

    fn is_defined(&mut self, word: u32) -> bool {
        self.judge.memory().write(CODE, word).unwrap();
        self.judge.memory().invalidate_code(CODE, 4);
        self.judge.regs.pc = CODE;
        self.judge.run() != Stop::Undefined(word)
    }

    fn one(&mut self, group: &[Pattern]) -> Vec<u32> {
        vec![if self.rng.u8(..8) == 0 { self.plain_word(group) } else { self.defined_word(group) }]
    }

    fn registers(&mut self, pc: u64) -> Registers {
        let (mut regs, rng) = (Registers::default(), &mut self.rng);
        for number in 0..31 {
            let (value, junk) =
                if rng.bool() { (integer(rng, 64), 0) } else { (integer(rng, 32), integer(rng, 32)) };
            regs.set_x(number, junk << 32 | value);
        }
        let mut address = || {
            let offset =
                if rng.u8(..8) == 0 { rng.u64(..3) * PAGE_SIZE } else { rng.u64(1024..DATA_BYTES - 2048) };
            let tag = if rng.u8(..16) == 0 { rng.u64(..) << 56 } else { 0 };
            tag | (DATA + offset - rng.u64(..32)) & if rng.u8(..4) == 0 { !0 } else { !15 }
        };
        BASES.for_each(|number| regs.set_x(number, address()));
        regs.set_sp(address() & !15);
        regs.set_x(MODES, rng.u64(..) & 0x0fc8_009f);
        regs.set_x(INDEX, rng.i64(-40..40) as u64);
        regs.set_nzcv(rng.u32(..));
        regs.set_fpcr(if rng.u8(..3) == 0 { rng.u32(..) } else { 0 });
        // Compiled code uses the host's arithmetic only after an inexact result.
        regs.set_fpsr(if rng.u8(..3) == 0 { 0 } else { 0x10 });
        (regs.v, regs.pc) = (vectors(rng, self.floats), pc);
        regs
    }
}

fn campaign(model: &str, count: usize, make: impl Fn(&mut Maker) -> Vec<u32>) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let first = setting("DALVIK_ARM64_SEED", 0);
    for seed in first..first + setting("DALVIK_ARM64_ROUNDS", 1) {
        let judge = Cpu::new(memory_with(&[0; PAGE_SIZE as usize], Protection::WRITE), Tier::Interpreter);
        let mut maker = Maker { rng: Rng::with_seed(seed), crowd: 0, floats: false, judge };
        let (mut code, mut cases) = (Vec::new(), Vec::new());
        for _ in 0..count {
            (maker.crowd, maker.floats) = ([3, 6, 14, 22][maker.rng.usize(..4)], false);
            let words = make(&mut maker);
            let regs = maker.registers(CODE + code.len() as u64);
            code.extend(words.iter().chain(&[BRK; PADDING]).flat_map(|word| word.to_le_bytes()));
            cases.push((words, regs));
        }
        code.resize((code.len() + 256).next_multiple_of(PAGE_SIZE as usize), 0);
        let failures = compare(model, &code, &cases);
        assert!(
            failures.is_empty(),
            "seed {seed}: {} differ\n{}",
            failures.len(),
            failures[..failures.len().min(6)].concat()
        );
    }
}

fn memory_with(code: &[u8], also: Protection) -> Arc<Memory> {
    let memory = Memory::new(1 << 35).unwrap();
    memory.map(CODE, code.len() as u64, Protection::READ_WRITE).unwrap();
    memory.write_bytes(CODE, code).unwrap();
    memory.protect(CODE, code.len() as u64, Protection::READ_EXECUTE | also).unwrap();
    memory.map(DATA, DATA_BYTES, Protection::READ_WRITE).unwrap();
    Arc::new(memory)
}

fn compare(model: &str, code: &[u8], cases: &[(Vec<u32>, Registers)]) -> Vec<String> {
    static ORACLE: LazyLock<PathBuf> = LazyLock::new(|| compile("oracle.c", &["-O2"]));
    let mut input = [&code.len().to_le_bytes(), code, &cases.len().to_le_bytes()].concat();
    input.extend(cases.iter().flat_map(|(_, regs)| state(regs, 0, 0)).flat_map(u64::to_le_bytes));
    let answers = words(&qemu(&ORACLE, model, &input));
    assert_eq!(answers.len(), cases.len() * size_of::<State>() / 8);

    let memory = memory_with(code, Protection::empty());
    let [mut interpreter, mut compiler] =
        [Tier::Interpreter, Tier::Eager].map(|tier| Cpu::new(memory.clone(), tier));
    let mut failures = Vec::new();
    for ((words, regs), expected) in cases.iter().zip(answers.as_chunks().0) {
        let (interpreted, mut compiled) = (run(&mut interpreter, regs), run(&mut compiler, regs));
        let expected =
            if is_beyond_qemu(words, regs, expected, &interpreted) { interpreted } else { *expected };
        if matches!(interpreted[SIGNAL], SIGSEGV | SIGBUS) {
            // Compiled code does not keep flags that nothing would have read.
            compiled[NZCV] = interpreted[NZCV];
        }
        for (tier, found) in [("interpreted", interpreted), ("compiled", compiled)] {
            if found != expected {
                failures.push(describe(tier, words, &state(regs, 0, 0), &expected, &found));
                break;
            }
        }
    }
    failures
}

/// Whether qemu may differ from us without either being wrong.
fn is_beyond_qemu(words: &[u32], start: &Registers, theirs: &State, ours: &State) -> bool {
    match (theirs[SIGNAL], ours[SIGNAL]) {
        // Its demands on the alignment of atomics are not ours.
        (SIGBUS, _) | (_, SIGBUS) => true,
        // It may do part of an access that faults.
        (SIGSEGV, SIGSEGV) if theirs[PC] == ours[PC] => true,
        _ => matches(TO_JAVASCRIPT, words[0]) && start.fpcr() & 1 << 24 != 0,
    }
}

fn run(cpu: &mut Cpu, regs: &Registers) -> State {
    static CLEAN: LazyLock<Vec<u8>> = LazyLock::new(|| {
        (1..=DATA_BYTES / 8).flat_map(|nth| nth.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_le_bytes()).collect()
    });
    cpu.memory().write_bytes(DATA, &CLEAN).unwrap();
    cpu.regs = regs.clone();
    let signal = match cpu.run() {
        Stop::Undefined(_) => SIGILL,
        Stop::Breakpoint(_) => SIGTRAP,
        Stop::Fault(fault) if fault.cause == FaultCause::Misaligned => SIGBUS,
        Stop::Fault(_) => SIGSEGV,
        other => panic!("{other:?}"),
    };
    let data = words(&cpu.memory().read_bytes(DATA, DATA_BYTES).unwrap());
    state(&cpu.regs, signal, data.iter().fold(0, |hash: u64, &word| hash.rotate_left(7).wrapping_add(word)))
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
}

fn state(regs: &Registers, signal: u64, data_hash: u64) -> State {
    let mut words: Vec<u64> = (0..31).map(|number| regs.x(number)).collect();
    words.extend([regs.sp(), regs.pc, regs.nzcv().into(), regs.fpcr().into(), regs.fpsr().into()]);
    words.extend(regs.v.iter().flat_map(|&vector| [vector as u64, (vector >> 64) as u64]));
    words.extend([signal, data_hash]);
    words.try_into().unwrap()
}

fn describe(tier: &str, words: &[u32], before: &State, expected: &State, found: &State) -> String {
    let name = |at: usize| match at {
        ..PC => format!("x{at}"),
        PC..=FPSR => ["pc", "nzcv", "fpcr", "fpsr"][at - PC].to_owned(),
        SIGNAL.. => ["signal", "data"][at - SIGNAL].to_owned(),
        _ => format!("v{}.d[{}]", (at - FPSR - 1) / 2, (at - FPSR - 1) % 2),
    };
    let mut text = format!("{tier} {words:08x?}, fpcr {:x}\n", before[FPSR - 1]);
    for at in (0..found.len()).filter(|&at| expected[at] != found[at]).take(4) {
        writeln!(
            text,
            "  {} was {:x}, is {:x}, should be {:x}",
            name(at),
            before[at],
            found[at],
            expected[at]
        )
        .unwrap();
    }
    if let [word] = words {
        for number in [word >> 5 & 31, word >> 16 & 31].map(|number| number as usize) {
            let (high, low) = (before[FPSR + 2 + 2 * number], before[FPSR + 1 + 2 * number]);
            writeln!(text, "  x{number} {:x}, v{number} {high:016x} {low:016x}", before[number]).unwrap();
        }
    }
    text
}
