//! Stops, threads and confinement, in every tier.

use std::sync::Arc;
use std::thread;

use dalvik_arm64::{Access, Cpu, Fault, FaultCause, Memory, PAGE_SIZE, Protection, Stop, Tier};
use fastrand::Rng;

use crate::generate::{ANYTHING, BRANCHES, INTEGER, MEMORY, instruction};
use crate::tools::{TIERS, assemble};

const SIZE: u64 = 1 << 26;
const CODE: u64 = 0x10_0000;
const HOST: u64 = 0x2_0000;
/// The last two pages of the space.
const DATA: u64 = SIZE - 2 * PAGE_SIZE;
const ANY: Protection = Protection::READ_WRITE.union(Protection::EXECUTE);

fn memory_with(code: &[u8]) -> Arc<Memory> {
    let memory = Memory::new(SIZE).unwrap();
    memory.map(CODE, code.len() as u64, ANY).unwrap();
    memory.write_bytes(CODE, code).unwrap();
    memory.map(HOST, PAGE_SIZE, Protection::HOST).unwrap();
    memory.map(DATA, 2 * PAGE_SIZE, Protection::READ_WRITE).unwrap();
    Arc::new(memory)
}

/// Runs from the start of the code, which returns to `HOST`.
fn call(cpu: &mut Cpu, arguments: &[u64]) -> Stop {
    arguments.iter().enumerate().for_each(|(number, &value)| cpu.regs.set_x(number, value));
    cpu.regs.set_x(30, HOST);
    cpu.regs.pc = CODE;
    cpu.run()
}

fn in_every_tier(assembly: &str, test: impl Fn(&mut Cpu, Tier)) {
    let code = assemble(assembly);
    TIERS.into_iter().for_each(|tier| test(&mut Cpu::new(memory_with(&code), tier), tier));
}

fn fault(address: u64, access: Access, cause: FaultCause) -> Stop {
    Stop::Fault(Fault { address, access, cause })
}

#[test]
fn each_stop_leaves_pc_where_it_says() {
    in_every_tier("1: blr x1; subs x0, x0, #1; b.ne 1b; svc #7; brk #9; udf #3; br x2", |cpu, _| {
        let mut stop = call(cpu, &[200, HOST + 8]);
        for left in (1..=200).rev() {
            assert_eq!((stop, cpu.regs.x(0)), (Stop::HostCall(HOST + 8), left));
            cpu.regs.return_to_caller();
            stop = cpu.run();
        }
        assert_eq!((stop, cpu.regs.pc), (Stop::Syscall(7), CODE + 16));
        assert_eq!((cpu.run(), cpu.regs.pc), (Stop::Breakpoint(9), CODE + 16));
        cpu.regs.pc += 4;
        assert_eq!((cpu.run(), cpu.regs.pc), (Stop::Undefined(3), CODE + 20));
        for (target, cause) in [
            (0, FaultCause::Unmapped),
            (1 << 56 | CODE, FaultCause::Unmapped),
            (u64::MAX, FaultCause::Unmapped),
            (DATA, FaultCause::Protected),
            (CODE + 2, FaultCause::Misaligned),
        ] {
            cpu.regs.set_x(2, target);
            cpu.regs.pc = CODE + 24;
            assert_eq!((cpu.run(), cpu.regs.pc), (fault(target, Access::Execute, cause), target));
        }
    });
}

#[test]
fn a_fault_is_exact_and_can_be_resumed() {
    in_every_tier(
        "1: subs x1, x1, #1; str x1, [x0]; str x1, [x0, #8]!; add x0, x0, #8; b.ne 1b; ret",
        |cpu, _| {
            let barrier = DATA + PAGE_SIZE;
            cpu.memory().protect(barrier, 1, Protection::READ).unwrap();
            assert_eq!(call(cpu, &[DATA + 8, 256]), fault(barrier, Access::Write, FaultCause::Protected));
            assert_eq!((cpu.regs.pc, cpu.regs.x(0), cpu.regs.x(1)), (CODE + 8, barrier - 8, 0));
            cpu.memory().protect(barrier, 1, Protection::READ_WRITE).unwrap();
            assert_eq!((cpu.run(), cpu.regs.x(0)), (Stop::HostCall(HOST), barrier + 8));
        },
    );
}

#[test]
fn nothing_outside_the_space_is_reached() {
    let host_word = 0u64;
    in_every_tier("stp q0, q1, [x0, #-16]; ldr x2, [x0, x1, lsl #3]; ret", |cpu, _| {
        let base = cpu.memory().host_pointer(DATA, 1, Access::Read).unwrap() as u64 - DATA;
        let to_host = (&raw const host_word as u64).wrapping_sub(base);
        for _ in 0..100 {
            assert_eq!(call(cpu, &[0xb4 << 56 | (SIZE - 16), 1]), Stop::HostCall(HOST));
            assert_eq!(call(cpu, &[SIZE - 15, 0]), fault(SIZE, Access::Write, FaultCause::Unmapped));
            assert_eq!(call(cpu, &[DATA + 15, 0]), fault(DATA - 1, Access::Write, FaultCause::Unmapped));
            for address in
                [0, 8, SIZE + 16, (1 << 32) + DATA, (1 << 44) + DATA, -4096i64 as u64, to_host & !7]
            {
                assert!(matches!(call(cpu, &[address, 0]), Stop::Fault(Fault { access: Access::Write, .. })));
                let index = address.wrapping_sub(DATA + 16) / 8;
                assert!(matches!(
                    call(cpu, &[DATA + 16, index]),
                    Stop::Fault(Fault { access: Access::Read, .. })
                ));
            }
        }
    });
}

/// Bases are overwritten and stepped at random, so a check that outlived its register would let compiled code go on
/// where the interpreter faults.
#[test]
fn the_tiers_agree_on_wild_code() {
    let mut rng = Rng::with_seed(2);
    let words = (0..30_000).map(|_| {
        let group = [MEMORY, MEMORY, MEMORY, MEMORY, INTEGER, BRANCHES, ANYTHING][rng.usize(..7)];
        let pattern = group[rng.usize(..group.len())];
        let word = instruction(&mut rng, pattern, 4);
        // Fewer bases, and the same registers as the data.
        if group == MEMORY { word & !(0x1e << 5) } else { word }
    });
    let code: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    let mut cpus = [Tier::Interpreter, Tier::Eager].map(|tier| Cpu::new(memory_with(&code), tier));
    cpus.iter()
        .for_each(|cpu| cpu.memory().protect(CODE, code.len() as u64, Protection::READ_EXECUTE).unwrap());
    for start in (0..code.len() as u64).step_by(20) {
        let addresses = [(); 4].map(|()| DATA + rng.u64(..2 * PAGE_SIZE / 16) * 16);
        let [interpreted, compiled] = cpus.each_mut().map(|cpu| {
            addresses.iter().enumerate().for_each(|(number, &value)| cpu.regs.set_x(number, value));
            cpu.regs.set_nzcv(0);
            cpu.regs.pc = CODE + start;
            let stop = cpu.run();
            let general: Vec<u64> = (0..31).map(|number| cpu.regs.x(number)).collect();
            (stop, cpu.regs.pc, general, cpu.regs.v, cpu.memory().read_bytes(DATA, 2 * PAGE_SIZE))
        });
        assert!(interpreted == compiled, "from {start:#x}: {:x?} and {:x?}", interpreted.0, compiled.0);
    }
}

#[test]
fn every_endless_loop_can_be_interrupted() {
    let loops = "str x0, [x0]; br x1; b .; br x1; bl .; 1: cmp x0, #0; b.ne 2f; nop; 2: cbnz x0, 1b";
    in_every_tier(loops, |cpu, _| {
        cpu.memory().protect(CODE, 1, Protection::READ_EXECUTE).unwrap();
        for start in [8, 12, 16, 20] {
            let (memory, interrupter) = (cpu.memory().clone(), cpu.interrupter());
            memory.write(DATA, 0u64).unwrap();
            let other = thread::spawn(move || {
                while memory.read(DATA) == Ok(0u64) {
                    thread::yield_now();
                }
                thread::sleep(std::time::Duration::from_millis(2));
                interrupter.interrupt();
            });
            assert_eq!(call(cpu, &[DATA, CODE + start]), Stop::Interrupted);
            other.join().unwrap();
        }
        cpu.interrupter().interrupt();
        assert_eq!(call(cpu, &[DATA, HOST]), Stop::Interrupted);
        assert_eq!(cpu.run(), Stop::HostCall(HOST));
    });
}

#[test]
fn a_running_thread_sees_code_rewritten_and_unmapped() {
    const NOP: u32 = 0xd503_201f;
    in_every_tier(
        "1: add x1, x1, #1; str x1, [x0]; b 1b; 2: add x1, x1, #1; str x1, [x0, #8]; b 2b",
        |cpu, _| {
            let memory = cpu.memory().clone();
            let wait_for = |address| {
                while memory.read::<u64>(address).unwrap() < 1000 {
                    thread::yield_now();
                }
            };
            thread::scope(|scope| {
                let guest = scope.spawn(|| call(cpu, &[DATA, 0]));
                wait_for(DATA);
                memory.write(CODE + 8, NOP).unwrap();
                memory.invalidate_code(CODE + 8, 4);
                wait_for(DATA + 8);
                memory.unmap(CODE, 1).unwrap();
                let stop = guest.join().unwrap();
                assert!(matches!(stop, Stop::Fault(Fault { access: Access::Execute, .. })), "{stop:?}");
            });
        },
    );
}

#[test]
fn code_that_has_never_run_needs_no_invalidation() {
    // A hot loop decrypts, last word first, what follows it.
    let unpacker = "adr x2, 2f; mov x3, #200
        1: ldr w4, [x2, x3, lsl #2]; mvn w4, w4; str w4, [x2, x3, lsl #2]; subs x3, x3, #1; b.pl 1b
        2: .fill 200, 4, 0x91000400 ^ 0xffffffff; .word 0xd65f03c0 ^ 0xffffffff";
    in_every_tier(unpacker, |cpu, _| {
        assert_eq!((call(cpu, &[0]), cpu.regs.x(0)), (Stop::HostCall(HOST), 200))
    });
}

#[test]
fn threads_lose_no_update() {
    let counters = "mov x9, #1
        1: ldaxr x3, [x0]; add x3, x3, #1; stlxr w4, x3, [x0]; cbnz w4, 1b
        add x5, x0, #8; ldaddal x9, x3, [x5]
        add x5, x0, #16
        2: ldxp x2, x3, [x5]; add x2, x2, #1; add x3, x3, #1; stxp w4, x2, x3, [x5]; cbnz w4, 2b
        add x5, x0, #32
        3: mov w2, #0; casab w2, w9, [x5]; cbnz w2, 3b
        ldr x3, [x0, #40]; add x3, x3, #1; str x3, [x0, #40]; stlrb wzr, [x5]
        subs x1, x1, #1; b.ne 1b; ret";
    in_every_tier(counters, |cpu, tier| {
        let memory = cpu.memory();
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    assert_eq!(
                        call(&mut Cpu::new(memory.clone(), tier), &[DATA, 20_000]),
                        Stop::HostCall(HOST)
                    )
                });
            }
        });
        assert_eq!([0, 8, 16, 24, 40].map(|offset| memory.read(DATA + offset)), [Ok(60_000u64); 5]);
    });
}

#[test]
fn code_that_outgrows_the_caches_still_runs() {
    // More instructions than are kept decoded, and more machine code than is kept at once.
    const REPEATS: u64 = 280_000;
    let pair = assemble("ldr x2, [x0, x3]; add x1, x1, x2");
    let mut cpu =
        Cpu::new(memory_with(&[pair.repeat(REPEATS as usize), assemble("ret")].concat()), Tier::Eager);
    cpu.memory().write(DATA, 3u64).unwrap();
    assert_eq!((call(&mut cpu, &[DATA, 0]), cpu.regs.x(1)), (Stop::HostCall(HOST), 3 * REPEATS));
}

#[test]
fn the_identification_registers_agree_with_the_capabilities() {
    in_every_tier(
        "mrs x0, id_aa64isar0_el1; mrs x1, dczid_el0; dc zva, x2; mrs x3, cntfrq_el0; ret",
        |cpu, _| {
            cpu.memory().fill(DATA, 1, 256).unwrap();
            assert_eq!(call(cpu, &[0, 0, DATA + 100]), Stop::HostCall(HOST));
            // AES, SHA-1, SHA-2, CRC32, atomics, RDM, SHA-3, SM3, SM4, dot product and FHM.
            for (field, bit) in [
                (4, 3),
                (8, 5),
                (12, 6),
                (16, 7),
                (20, 8),
                (28, 12),
                (32, 17),
                (36, 18),
                (40, 19),
                (44, 20),
                (48, 23),
            ] {
                assert_eq!(
                    cpu.regs.x(0) >> field & 15 != 0,
                    dalvik_arm64::HWCAP >> bit & 1 != 0,
                    "bit {bit}"
                );
            }
            let line = 4 << cpu.regs.x(1);
            assert_eq!(cpu.memory().find(DATA, 0, 256), Ok(Some(line)));
            assert_eq!(cpu.memory().find(DATA + line, 1, 256), Ok(Some(line)));
        },
    );
}

#[test]
fn pointers_are_never_signed() {
    let code = "paciasp; bti c; pacia x0, sp; pacdzb x1; ldraa x2, [x1, #8]; mov x9, x30; blraaz x0; mov x30, x9; retab";
    in_every_tier(code, |cpu, _| {
        cpu.memory().write(DATA + 8, 77u64).unwrap();
        assert_eq!((call(cpu, &[HOST + 4, DATA]), cpu.regs.x(2)), (Stop::HostCall(HOST + 4), 77));
        cpu.regs.return_to_caller();
        assert_eq!(cpu.run(), Stop::HostCall(HOST));
    });
}
