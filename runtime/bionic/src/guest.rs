//! Running guest code: the loop around the processor, and what an import works with.

use std::cell::RefMut;
use std::sync::atomic::Ordering;

use dalvik_arm64::{Access, Fault, Memory, Registers, Scalar, Stop};
use rustix::io::Errno;

use crate::failure::{Outcome, Trap};
use crate::imports::{self, Rest};
use crate::kernel::{signals, system_calls};
use crate::libc::pthread;
use crate::linker::system::{self, Entry};
use crate::thread::block;
use crate::{Arguments, Failure, Host, Process, Returned, Thread, Value, arguments};

/// How deep imports may call back into the guest, since each level takes some of the host's stack.
const MAX_CALLBACK_DEPTH: u32 = 64;
/// What an import may take of the host's memory for a moment, and not count.
const UNCOUNTED: u64 = 256 << 10;

/// A thread, during a call by the embedder.
pub(crate) struct Guest<'a> {
    pub process: &'a Process,
    pub memory: &'a Memory,
    pub thread: &'a Thread,
    pub host: &'a mut dyn Host,
    /// Whether the host traces or stubs any import.
    pub is_watched: bool,
}

impl<'a> Guest<'a> {
    /// Does something for the embedder, and leaves the thread as it was, however that ends.
    pub fn enter<T>(
        thread: &Thread,
        host: &mut dyn Host,
        function: u64,
        work: impl FnOnce(&mut Guest) -> Outcome<T>,
    ) -> Result<T, Failure> {
        let (calls, process) = (&thread.calls, &*thread.process);
        let is_watched = host.watches_imports();
        let mut g = Guest { process, memory: process.memory(), thread, host, is_watched };
        let depth = calls.by_embedder.replace(calls.by_embedder.get() + 1);
        let serial = calls.serial.get() + 1;
        calls.serial.set(serial);
        if depth == 0 {
            thread.shared.lifetime.begin_call(serial);
        }
        let outer_entry = calls.entry.replace(function);
        let outer_registers = (depth > 0).then(|| Box::new(g.regs().clone()));
        let blocked_signals = thread.shared.signals.blocked();

        let result = g.check_stop().and_then(|()| work(&mut g)).map_err(|trap| g.failure(trap));

        if result.is_err() {
            pthread::release_locks_since(&mut g, serial);
            thread.shared.signals.set_blocked(blocked_signals);
        }
        match outer_registers {
            Some(registers) => *g.regs() = *registers,
            None => {
                g.regs().set_sp(thread.shared.stack.end & !15);
                g.regs().set_x(29, 0);
                g.regs().tpidr = thread.shared.block + block::THREAD_POINTER;
                thread.shared.lifetime.begin_call(0);
                calls.working_memory.take();
            }
        }
        calls.entry.set(outer_entry);
        calls.by_embedder.set(depth);
        result
    }

    #[cold]
    fn failure(&mut self, trap: Trap) -> Failure {
        match trap {
            Trap::Failed(failure) => failure,
            Trap::Errno(errno) => self.thread.crash(errno),
            Trap::Fault(fault) => self.thread.crash(signals::describe_fault(self, fault)),
            Trap::Abort(reason) => self.thread.crash(signals::describe(signals::ABORT, &reason)),
            Trap::Jumped => self.thread.crash("longjmp to a frame outside the present call of native code"),
            Trap::ThreadExit(_) => self.thread.crash("pthread_exit while Java code is on the thread's stack"),
        }
    }

    /// Calls a function of the guest's from an import, and returns `x0`. Other registers change as in any call.
    pub fn call(&mut self, function: u64, integers: &[u64]) -> Outcome<u64> {
        let mut values = [Value::Integer(0); 4];
        values.iter_mut().zip(integers).for_each(|(value, &integer)| *value = Value::Integer(integer));
        self.call_back(|g| g.invoke(function, &values[..integers.len()])).map(|returned| returned.integer)
    }

    /// Lets an import run guest code below its caller's frame, and then return as it would have.
    pub fn call_back<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let depth = &self.thread.calls.by_imports;
        if depth.get() >= MAX_CALLBACK_DEPTH {
            let cause = format!("stack overflow: callbacks are nested {MAX_CALLBACK_DEPTH} deep");
            return Err(self.thread.crash(cause).into());
        }
        let (sp, pc, link) = {
            let mut regs = self.regs();
            let saved = (regs.sp(), regs.pc, regs.x(30));
            // So that a `longjmp` to the caller's own frame is seen to leave the callback.
            regs.set_sp(saved.0.wrapping_sub(16));
            saved
        };
        depth.set(depth.get() + 1);
        let result = work(self);
        depth.set(depth.get() - 1);
        if !matches!(result, Err(Trap::Jumped)) {
            let mut regs = self.regs();
            regs.set_sp(sp);
            regs.set_x(30, link);
            regs.pc = pc;
        }
        result
    }

    pub fn invoke(&mut self, function: u64, values: &[Value]) -> Outcome<Returned> {
        let base = {
            let mut regs = self.regs();
            arguments::pass(values, &mut regs, self.memory)?;
            regs.set_x(30, system::RETURN);
            regs.pc = function;
            regs.sp()
        };
        self.run(base)?;
        Ok(Returned::of(&self.regs()))
    }

    /// Runs until the guest comes to [`system::RETURN`]. Its frames lie below `base`.
    pub fn run(&mut self, base: u64) -> Outcome {
        loop {
            let stop = self.thread.cpu.borrow_mut().run();
            let step = match stop {
                Stop::HostCall(system::RETURN) => return Ok(()),
                Stop::HostCall(address) => self.host_call(address),
                Stop::Syscall(_) => system_calls::bare(self),
                Stop::Fault(fault) => Err(fault.into()),
                Stop::Undefined(word) => signals::undefined_instruction(self, word),
                Stop::Breakpoint(number) => signals::breakpoint(self, number),
                Stop::Interrupted => self.check_stop().and_then(|()| signals::enter_pending_handlers(self)),
            };
            if let Err(trap) = step {
                self.recover(trap, base)?;
            }
        }
    }

    #[inline]
    fn host_call(&mut self, address: u64) -> Outcome {
        match system::entry(address) {
            Entry::Import(import) if self.is_watched => imports::call_watched(self, import)?,
            Entry::Import(import) => import.call(self)?,
            Entry::Missing(index) => imports::call_missing(self, index)?,
            Entry::OfHost(index) => {
                self.host.call(index, self.thread)?.set_as_result(&mut self.regs());
                // A call within that one may have taken the interrupt.
                self.check_stop()?;
            }
            Entry::Nothing => return signals::undefined_instruction(self, 0),
        }
        self.regs().return_to_caller();
        Ok(())
    }

    fn recover(&mut self, trap: Trap, base: u64) -> Outcome {
        match trap {
            Trap::Fault(fault) => signals::memory_fault(self, fault),
            Trap::Abort(reason) => match signals::abort(self, &reason) {
                Trap::Jumped => self.recover(Trap::Jumped, base),
                trap => Err(trap),
            },
            Trap::Jumped => {
                // A jump to or from another stack, such as a coroutine's, leaves no frame of the host's.
                let (stack, sp) = (&self.thread.shared.stack, self.regs().sp());
                let leaves = stack.start <= base && base < sp && sp <= stack.end;
                if leaves { Err(Trap::Jumped) } else { Ok(()) }
            }
            trap => Err(trap),
        }
    }

    /// Fails if the thread is to stop. Whatever can take long asks now and then.
    #[inline]
    pub fn check_stop(&self) -> Outcome {
        let shared = &self.thread.shared;
        if shared.is_stopped.load(Ordering::SeqCst) || self.process.threads.is_shut_down() {
            return Err(Failure::Stopped.into());
        }
        shared.lifetime.inherited_crash().map_or(Ok(()), |crash| Err(Failure::Crash(crash).into()))
    }

    #[inline]
    pub fn regs(&self) -> RefMut<'a, Registers> {
        RefMut::map(self.thread.cpu.borrow_mut(), |cpu| &mut cpu.regs)
    }

    /// The arguments after an import's `...`.
    pub fn rest(&self, rest: Rest) -> Arguments<'a> {
        Arguments::of_call(&self.regs(), self.memory, rest.first_integer)
    }

    #[inline]
    pub fn at(&self, address: u64) -> Record<'a> {
        Record::new(self.memory, address)
    }

    /// The address of a field of [`block`].
    #[inline]
    pub fn own(&self, field: u64) -> u64 {
        self.thread.shared.block + field
    }

    pub fn set_errno(&self, errno: Errno) -> Outcome {
        Ok(self.memory.write(self.own(block::ERRNO), errno.raw_os_error())?)
    }

    pub fn errno(&self) -> Outcome<i32> {
        Ok(self.memory.read(self.own(block::ERRNO))?)
    }

    /// Counts against the limit what an import needs of the host's memory, until the embedder's call ends.
    #[inline]
    pub fn make_room(&self, bytes: u64) -> Outcome {
        if bytes <= UNCOUNTED {
            return Ok(());
        }
        let mut charge = self.thread.calls.working_memory.borrow_mut();
        let grown = match &mut *charge {
            Some(charge) => charge.grow_to(bytes),
            none => self.process.space.charge(bytes).map(|charge| *none = Some(charge)),
        };
        grown.map_err(|_| Trap::Abort(format!("there is no memory to work on {bytes} bytes")))
    }

    /// A copy of some of the guest's bytes.
    pub fn bytes(&self, address: u64, length: u64) -> Outcome<Vec<u8>> {
        self.memory.check(address, length, Access::Read)?;
        self.make_room(length)?;
        Ok(self.memory.read_bytes(address, length)?)
    }

    /// A copy of a C string.
    pub fn string(&self, address: u64) -> Outcome<Vec<u8>> {
        self.bytes(address, self.memory.string_length(address, u64::MAX)?)
    }

    /// A C string as text, with whatever is not UTF-8 replaced.
    pub fn text(&self, address: u64) -> Outcome<String> {
        Ok(String::from_utf8_lossy(&self.string(address)?).into_owned())
    }

    /// Writes bytes and a NUL, and returns their address.
    pub fn put_string(&self, address: u64, bytes: &[u8]) -> Outcome<u64> {
        self.memory.write_bytes(address, bytes)?;
        self.at(address).set(bytes.len() as u64, 0u8)?;
        Ok(address)
    }

    /// The same, cut to fit in `room` bytes.
    pub fn put_string_within(&self, address: u64, room: u64, bytes: &[u8]) -> Outcome<u64> {
        match room.checked_sub(1) {
            Some(room) => self.put_string(address, &bytes[..bytes.len().min(room as usize)]),
            None => Ok(address),
        }
    }

    /// Stores a result through a pointer that may be null.
    pub fn put_optional<T: Scalar>(&self, address: u64, value: T) -> Outcome {
        if address != 0 {
            self.memory.write(address, value)?;
        }
        Ok(())
    }

    #[inline]
    pub fn allocate(&self, size: u64) -> Outcome<u64> {
        self.process.heap.allocate(&mut self.thread.free_blocks.borrow_mut(), size)
    }

    #[inline]
    pub fn free(&self, address: u64) -> Outcome {
        self.process.heap.free(&mut self.thread.free_blocks.borrow_mut(), address)
    }

    /// A copy in the heap, with a NUL after it.
    pub fn new_string(&self, bytes: &[u8]) -> Outcome<u64> {
        self.put_string(self.allocate(bytes.len() as u64 + 1)?, bytes)
    }
}

/// A structure or an array of the guest's, at an address that may be anything.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    memory: &'a Memory,
    pub address: u64,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn new(memory: &'a Memory, address: u64) -> Self {
        Record { memory, address }
    }

    #[inline]
    pub fn get<T: Scalar>(self, offset: u64) -> Result<T, Fault> {
        self.memory.read(self.field(offset))
    }

    #[inline]
    pub fn set<T: Scalar>(self, offset: u64, value: T) -> Result<(), Fault> {
        self.memory.write(self.field(offset), value)
    }

    /// Sets fields of one type that follow each other.
    pub fn set_all<T: Scalar>(self, offset: u64, values: &[T]) -> Result<(), Fault> {
        let offsets = (offset..).step_by(size_of::<T>());
        offsets.zip(values).try_for_each(|(offset, &value)| self.set(offset, value))
    }

    #[inline]
    pub fn field(self, offset: u64) -> u64 {
        self.address.wrapping_add(offset)
    }
}
