//! Replaces a compiled frame by the interpreter frames that it stands for.

use dalvik_abi::Storage;
use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::code::{Failure, Location, SiteKind, StateValue};
use dalvik_core::stack::{CompiledFrame, JavaFrame, SideStack};
use dalvik_core::{Class, Handle, Method, Ref, Scope, Thrown, Throws, Value};
use dalvik_dex::code::{Kind, Op};

use super::enter::result_bits;
use super::exit::Exit;
use crate::engine::Engine;
use crate::interpreter::{self, Activation};

/// What the innermost frame does next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Continuation {
    /// Executes its instruction, unless the site has an exception for it.
    Execute,
    /// Goes on after its call, whose result is in one of these registers.
    Return { general: u64, sse: u64 },
    /// Throws the pending exception at its instruction.
    Throw,
}

pub(super) enum Deoptimized {
    /// The interpreter has run the frame's method to its end.
    Finished(Throws<u64>),
    /// The frame was entered at a loop, and the interpreter that waits below is to go on with its frames.
    /// The exit record is gone.
    Refilled { return_slot: *mut usize },
}

/// A value of the frame, in a form that survives a collection.
#[derive(Clone, Copy)]
enum Saved<'s> {
    Narrow(u32),
    Wide(u64),
    Object(Option<Handle<'s>>),
    Removed(usize),
}

struct SavedFrame<'s> {
    method: &'s Method,
    pc: u32,
    registers: Vec<(u16, Saved<'s>)>,
}

struct SavedObject<'s> {
    class: &'s Class,
    length: Option<u32>,
    fields: Vec<(u32, Storage, Saved<'s>)>,
    lock_count: u32,
    is_cached_box: bool,
}

/// All that a compiled frame held. Until the new frames are pushed, only its scope keeps their classes loaded.
struct Snapshot<'s> {
    /// Outermost first.
    frames: Vec<SavedFrame<'s>>,
    removed: Vec<SavedObject<'s>>,
    thrown: Option<Saved<'s>>,
    /// Whether the innermost frame's call has returned.
    is_after_call: bool,
}

pub(super) fn deoptimize(
    exit: &mut Exit<'_>,
    frame: CompiledFrame<'_>,
    continuation: Continuation,
) -> Deoptimized {
    let (thread, is_loop_entry) = (exit.cx.thread(), frame.code().loop_entry.is_some());
    let is_throwing = exit.context().call.get() == RuntimeCall::Throw as u64;
    let failure = match (&frame.site().kind, continuation) {
        (SiteKind::Exit { reason }, _) => Some(*reason),
        (SiteKind::Invoke, Continuation::Throw) => Some(Failure::Exception),
        // A throw or a rethrow whose handlers were left out counts too, but not an allocation's error.
        (SiteKind::Runtime, Continuation::Throw) if is_throwing => Some(Failure::Exception),
        _ => None,
    };
    Engine::of(exit.cx.runtime()).compiler.on_deoptimization(frame, failure);
    // The snapshot's handles must not keep objects alive for as long as the interpreter then runs.
    // SAFETY: the exit's scope makes and uses no handle until this one is dropped.
    let mut cx = unsafe { Scope::new(thread) };
    let snapshot = Snapshot::take(&cx, frame, continuation);

    exit.drop_frame(frame);

    let objects = match snapshot.rebuild_objects(&mut cx) {
        Ok(objects) => objects,
        Err(thrown) => return Deoptimized::Finished(Err(thrown)),
    };
    let size: usize = snapshot.frames.iter().map(|frame| frame.code().frame_size as usize).sum();
    // SAFETY: it is the exit's record, and is not used once that has been popped.
    let bottom = unsafe { Activation::top(thread) };
    if bottom.end().addr() + size > thread.side_stack_limit() + SideStack::DEOPTIMIZATION_ROOM {
        return Deoptimized::Finished(Err(cx.throw_stack_overflow()));
    }
    if is_loop_entry {
        let return_slot = exit.pop_record();
        // SAFETY: it is the frame that entered the loop, which the new ones replace.
        unsafe { Activation::top(thread).pop(thread) };
        snapshot.push_frames(&cx, &objects);
        return Deoptimized::Refilled { return_slot };
    }

    snapshot.push_frames(&cx, &objects);
    drop(cx);
    // SAFETY: the frames hold every register that is live at their positions.
    Deoptimized::Finished(unsafe { interpreter::run(&mut exit.cx, bottom) })
}

fn instruction_at(method: &Method, pc: u32) -> dalvik_dex::code::Instruction {
    method.code().and_then(|code| code.bytecode.decode(pc).ok()).expect("a frame state is at an instruction")
}

impl SavedFrame<'_> {
    fn code(&self) -> &dalvik_core::stack::DecodedCode {
        self.method.decoded().expect("a method is decoded before it is compiled or inlined")
    }
}

impl<'s> Snapshot<'s> {
    fn take(cx: &Scope<'s>, frame: CompiledFrame<'_>, continuation: Continuation) -> Self {
        let save = |value| save(cx, frame, value);
        let frames =
            frame.states().zip(frame.java_frames()).map(|(state, JavaFrame { method, .. })| SavedFrame {
                method: cx.keep(method),
                pc: state.pc,
                registers: state.registers.iter().map(|&(register, value)| (register, save(value))).collect(),
            });
        let mut frames: Vec<_> = frames.collect();
        if let Continuation::Return { general, sse } = continuation {
            frames[0].receive_result(cx, general, sse);
        }
        frames.reverse();
        let removed = frame.site().removed_objects.iter().map(|object| SavedObject {
            // SAFETY: the frame keeps every class that its code names.
            class: cx.keep(unsafe { cx.base().class(object.class) }),
            length: object.length,
            fields: object
                .fields
                .iter()
                .map(|&(offset, storage, value)| (offset, storage, save(value)))
                .collect(),
            lock_count: object.lock_count,
            is_cached_box: object.is_cached_box,
        });
        let thrown = match continuation {
            Continuation::Throw => Some(Saved::Object(cx.catch(Thrown::PENDING).ok())),
            _ => None,
        };
        Self {
            frames,
            removed: removed.collect(),
            thrown,
            is_after_call: matches!(continuation, Continuation::Return { .. }),
        }
    }

    /// Allocates the objects that the compiler had removed, with their fields and locks.
    fn rebuild_objects(&self, cx: &mut Scope<'s>) -> Throws<Vec<Handle<'s>>> {
        let mut objects = Vec::with_capacity(self.removed.len());
        for saved in &self.removed {
            objects.push(saved.allocate(cx).or_else(|thrown| {
                // The frame's handlers should get to see that the heap is full, so its objects use the reserve.
                cx.catch(thrown)?;
                cx.with_heap_reserve(|cx| saved.allocate(cx))
            })?);
        }
        for (saved, &object) in self.removed.iter().zip(&objects).filter(|(saved, _)| !saved.is_cached_box) {
            for &(offset, storage, value) in &saved.fields {
                // SAFETY: the compiler lists only fields and elements that the object has.
                unsafe { cx.get(object).write_bits(offset, storage, value.bits(cx, &objects)) };
            }
            (0..saved.lock_count).for_each(|_| assert!(cx.try_monitor_enter(cx.get(object))));
        }
        Ok(objects)
    }

    /// Pushes the frames, for which there is room, and makes the exception pending if there is one.
    fn push_frames(&self, cx: &Scope<'s>, objects: &[Handle<'s>]) {
        let thread = cx.thread();
        for saved in &self.frames {
            let (code, size) = (saved.code(), saved.code().frame_size as usize);
            let position = code.at_pc(saved.pc).expect("a frame state is at an instruction");
            // SAFETY: the caller has checked the room, and the compiler names only registers of the frame.
            unsafe {
                let frame = Activation::top(thread).push(thread, saved.method, size, position);
                // A calling frame's state leaves out the arguments, which the collector takes for live.
                frame
                    .registers()
                    .write_bytes(0, frame.end().cast::<u32>().offset_from_unsigned(frame.registers()));
                for &(register, value) in &saved.registers {
                    match value {
                        Saved::Wide(bits) => frame.set(register, bits),
                        _ => frame.set(register, value.bits(cx, objects) as u32),
                    }
                }
            }
        }
        if self.is_after_call {
            // SAFETY: it was just pushed.
            let frame = unsafe { Activation::top(thread) };
            let has_result =
                matches!(instruction_at(frame.method(), frame.source().next_pc()).op, Op::MoveResult(_));
            // SAFETY: verified code goes on after a call and its result.
            unsafe { frame.set_position(frame.position().wrapping_add(1 + usize::from(has_result))) };
        }
        if let Some(thrown) = self.thrown {
            // SAFETY: what is thrown is a `Throwable`, and was read just now.
            let _ = unsafe {
                let exception = Ref::from_raw(cx.base(), thrown.bits(cx, objects) as u32);
                cx.throw_unchecked(exception.expect("compiled code checks what it throws"))
            };
        }
    }
}

impl<'s> SavedFrame<'s> {
    /// Does the `move-result` after this frame's call, if there is one.
    fn receive_result(&mut self, cx: &Scope<'s>, general: u64, sse: u64) {
        let call = instruction_at(self.method, self.pc);
        let next = instruction_at(self.method, call.next_pc());
        let Op::MoveResult(kind) = next.op else { return };
        let callee = self.method.loaded_call(&call).expect("a compiled call is resolved").method;
        let bits = result_bits(callee.result_kind(), general, sse);
        let value = match kind {
            Kind::Narrow => Saved::Narrow(bits as u32),
            Kind::Wide => Saved::Wide(bits),
            // SAFETY: the callee has just returned it.
            Kind::Reference => Saved::Object(unsafe { cx.root_raw(bits as u32) }),
        };
        self.registers.push((next.a, value));
    }
}

fn save<'s>(cx: &Scope<'s>, frame: CompiledFrame<'_>, value: StateValue) -> Saved<'s> {
    // SAFETY: a state names only slots of its frame, and registers only at a runtime call, which saves them.
    let read = |location| unsafe {
        match location {
            Location::General(register) => (*frame.saved).general[usize::from(register)],
            Location::Sse(register) => (*frame.saved).sse[usize::from(register)],
            Location::Stack(offset) => {
                frame.stack_pointer().add(offset as usize).cast::<u64>().read_unaligned()
            }
            Location::Constant(bits) => bits,
        }
    };
    match value {
        StateValue::Narrow(location) => Saved::Narrow(read(location) as u32),
        StateValue::Wide(location) => Saved::Wide(read(location)),
        // SAFETY: the location is in the stack map, so the collector has kept it up to date.
        StateValue::Reference(location) => Saved::Object(unsafe { cx.root_raw(read(location) as u32) }),
        StateValue::Object(id) => Saved::Object(Some(cx.root_global(frame.code().object(id)))),
        StateValue::Removed(index) => Saved::Removed(index as usize),
    }
}

impl Saved<'_> {
    fn bits(self, cx: &Scope<'_>, objects: &[Handle<'_>]) -> u64 {
        match self {
            Self::Narrow(bits) => bits.into(),
            Self::Wide(bits) => bits,
            Self::Object(object) => Value::Object(object).to_bits(cx),
            Self::Removed(index) => cx.get(objects[index]).raw().into(),
        }
    }
}

impl SavedObject<'_> {
    fn allocate<'s>(&self, cx: &mut Scope<'s>) -> Throws<Handle<'s>> {
        match self.length {
            Some(length) => cx.new_array(self.class, length as i32),
            None if self.is_cached_box => {
                let storage = self.class.instance_fields()[0].storage;
                let bits = self.fields.first().map_or(0, |&(_, _, value)| value.bits(cx, &[]));
                // SAFETY: a box holds no reference.
                let value = unsafe { Value::from_bits(cx, Some(storage), bits) };
                Ok(cx.with_stack_reserve(|cx| cx.boxed(storage, value))?.expect("`valueOf` gives a box"))
            }
            None => cx.new_object(self.class),
        }
    }
}
