//! Just enough of Linux to start a static executable that we built ourselves, and to give it memory.

use std::error::Error;
use std::sync::Arc;

use crate::{Cpu, HWCAP, Memory, PAGE_SIZE, Protection, Stop, Tier};

const STACK_BYTES: u64 = 8 << 20;
const ENOSYS: i64 = 38;

/// The exit status, and what was printed.
pub fn run(elf: &[u8], tier: Tier) -> Result<(u8, Vec<u8>), Box<dyn Error>> {
    let memory = Arc::new(Memory::new(1 << 36)?);
    let mut cpu = Cpu::new(memory.clone(), tier);
    load(&mut cpu, elf)?;
    let mut printed = Vec::new();
    loop {
        let stop = cpu.run();
        if stop != Stop::Syscall(0) {
            return Err(format!("{stop:x?} at {:#x}", cpu.regs.pc).into());
        }
        let [a, b, c] = [0, 1, 2].map(|number| cpu.regs.x(number));
        let protection = Protection::from_bits_truncate(c as u8);
        let result = match cpu.regs.x(8) {
            64 => memory.read_bytes(b, c).map(|bytes| printed.extend(bytes)).map(|()| c)?,
            93 | 94 => return Ok((a as u8, printed)),
            214 => move_break(&memory, a)?,
            215 => memory.unmap(a, b).map(|()| 0)?,
            222 => memory.map_anywhere(b, protection)?,
            226 => memory.protect(a, b, protection).map(|()| 0)?,
            _ => -ENOSYS as u64,
        };
        cpu.regs.set_x(0, result);
    }
}

/// `brk`, within a heap that is mapped whole when it is first asked for.
fn move_break(memory: &Memory, wanted: u64) -> Result<u64, Box<dyn Error>> {
    Ok(if wanted == 0 { memory.map_anywhere(1 << 30, Protection::READ_WRITE)? } else { wanted })
}

fn load(cpu: &mut Cpu, elf: &[u8]) -> Result<(), Box<dyn Error>> {
    let memory = cpu.memory().clone();
    let number =
        |at: u64, len| elf[at as usize..][..len].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let (headers, count) = (number(32, 8), number(56, 2));
    let mut image = None;
    for header in (0..count).map(|index| headers + 56 * index).filter(|&header| number(header, 4) == 1) {
        let [offset, address, file_size, size] = [8, 16, 32, 40].map(|field| number(header + field, 8));
        let (start, len) = (address - address % PAGE_SIZE, size + address % PAGE_SIZE);
        memory.map(start, len, Protection::READ_WRITE)?;
        memory.write_bytes(address, &elf[offset as usize..][..file_size as usize])?;
        // ELF has the three bits in the other order.
        memory.protect(
            start,
            len,
            Protection::from_bits_truncate((number(header + 4, 1) as u8).reverse_bits() >> 5),
        )?;
        image.get_or_insert(address - offset);
    }
    let sp = memory.map_anywhere(STACK_BYTES, Protection::READ_WRITE)? + STACK_BYTES - 256;
    // No arguments and no environment. Then AT_PHDR, AT_PHNUM, AT_PAGESZ, AT_HWCAP and AT_RANDOM.
    let words = [0, 0, 0, 3, image.ok_or("no segment")? + headers, 5, count, 6, PAGE_SIZE, 16, HWCAP, 25, sp];
    memory.write_bytes(sp, words.map(u64::to_le_bytes).as_flattened())?;
    cpu.regs.set_sp(sp);
    cpu.regs.pc = number(24, 8);
    Ok(())
}
