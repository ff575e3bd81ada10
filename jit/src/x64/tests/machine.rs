//! Runs generated code on a small heap, with no runtime behind it.

use std::arch::asm;

use dalvik_abi::calls::{ArgumentPlace, ArgumentPlacer};
use dalvik_abi::object::CARD_TABLE_SIZE;
use dalvik_abi::thread::ThreadContext;
use memmap2::{Mmap, MmapMut};

use crate::ir::{Constant, Graph, Type};
use crate::x64::{Options, Wanted, generate};

const HEAP_SIZE: usize = 1 << 16;

pub struct MappedCode(Mmap);

impl MappedCode {
    pub fn of(graph: &Graph, options: &Options) -> Self {
        let bytes = generate(graph, options, Wanted::default()).code.bytes;
        let mut pages = MmapMut::map_anon(bytes.len()).unwrap();
        pages.copy_from_slice(&bytes);
        Self(pages.make_exec().unwrap())
    }
}

pub struct Machine {
    memory: MmapMut,
    pub thread: ThreadContext,
}

impl Machine {
    pub fn new() -> Self {
        Self {
            memory: MmapMut::map_anon(CARD_TABLE_SIZE + HEAP_SIZE).unwrap(),
            thread: ThreadContext::default(),
        }
    }

    /// What lies after the base.
    pub fn heap(&mut self) -> &mut [u8] {
        &mut self.memory[CARD_TABLE_SIZE..]
    }

    pub fn cards(&self) -> &[u8] {
        &self.memory[..HEAP_SIZE >> dalvik_abi::object::CARD_SHIFT]
    }

    /// The arguments must fit in registers, and the code must stay on its fast paths.
    pub fn call(&mut self, code: &MappedCode, arguments: &[Constant], result: Type) -> Constant {
        let (mut general, mut sse, mut placer) = ([0; 16], [0.0; 4], ArgumentPlacer::default());
        for argument in arguments {
            let bits = argument.bits().unwrap();
            match placer.place(argument.ty().storage().unwrap()) {
                ArgumentPlace::General(number) => general[usize::from(number)] = bits,
                ArgumentPlace::Sse(number) => sse[usize::from(number)] = f64::from_bits(bits),
                ArgumentPlace::Stack(_) => panic!("too many arguments"),
            }
        }
        let mut integer = code.0.as_ptr() as u64;
        // SAFETY: this is the calling convention of compiled code, which the tests keep within the heap and
        // the thread. All registers are declared lost, except `rbx` and `rbp`, which are saved.
        unsafe {
            asm!(
                "push rbx", "push rbp", "call rax", "pop rbp", "pop rbx",
                inout("rax") integer,
                in("rsi") general[6], in("rdx") general[2], in("rcx") general[1],
                in("r8") general[8], in("r9") general[9], in("rdi") general[7],
                inout("xmm0") sse[0], in("xmm1") sse[1], in("xmm2") sse[2], in("xmm3") sse[3],
                in("r14") self.heap().as_mut_ptr(), in("r15") &raw const self.thread,
                out("r12") _, out("r13") _,
                clobber_abi("C"),
            );
        }
        assert!(result != Type::Int || integer >> 32 == 0, "an int has its upper half clear");
        Constant::from_bits(result, if result.is_floating() { sse[0].to_bits() } else { integer })
    }
}
