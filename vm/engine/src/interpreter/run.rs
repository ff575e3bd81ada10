//! The interpreter's loop. It is the reference for the compiler, so each opcode says plainly what it does.

use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::sync::atomic::fence;

use dalvik_abi::class::INITIALIZED;
use dalvik_abi::object::{ARRAY_DATA_OFFSET, ARRAY_LENGTH_OFFSET, CLASS_OFFSET, GRANULE};
use dalvik_abi::profile::branch;
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_core::exception::Fault;
use dalvik_core::stack::InterpreterFrame;
use dalvik_core::thread::Thread;
use dalvik_core::{Base, Ref, Scope, Throws};

use super::call::{Entered, enter, is_clear_to_call};
use super::opcode::Opcode;
use super::profile::{self, Counter, Counters};
use super::slow::{self, Loop};
use super::{Activation, argument_area, link, unwind::unwind};
use crate::bridge::call_compiled_plainly;
use crate::engine::Engine;

/// Runs the frames above `bottom`, starting with the top one or with a pending exception, until the last of
/// them returns.
///
/// # Safety
/// They are frames of verified methods, each with the registers that are live at its position.
#[inline]
pub unsafe fn run(cx: &mut Scope<'_>, bottom: Activation<'_>) -> Throws<u64> {
    // SAFETY: the caller's promise.
    unsafe {
        if Engine::of(cx.runtime()).compiler.is_profiling() {
            interpret::<true>(cx, bottom)
        } else {
            interpret::<false>(cx, bottom)
        }
    }
}

#[inline(never)]
unsafe fn interpret<const PROFILE: bool>(cx: &mut Scope<'_>, bottom: Activation<'_>) -> Throws<u64> {
    let (thread, base) = (cx.thread(), cx.base());
    // What the last call returned, or the exception just caught. No safepoint comes before it is moved.
    let mut result = 0u64;

    'resume: loop {
        // SAFETY: the code is verified, so registers, branch targets, fields and elements are what each
        // instruction takes them for; `op` only ever holds an `Opcode`; and every path that can reach a
        // safepoint stores the position first, and uses no `Ref` afterwards.
        unsafe {
            if thread.is_unwinding() {
                result = unwind(cx, bottom)?.into();
            }
            let mut frame = Activation::top(thread);
            let mut position = frame.position();
            'dispatch: loop {
                let i = &*position;

                /// Evaluates something that may throw or reach a safepoint.
                macro_rules! attempt {
                    ($throws:expr) => {{
                        frame.set_position(position);
                        let Ok(value) = $throws else { continue 'resume };
                        value
                    }};
                }
                macro_rules! check {
                    ($holds:expr, $fault:expr) => {
                        if !$holds {
                            frame.set_position(position);
                            let _ = slow::fail(cx, $fault);
                            continue 'resume;
                        }
                    };
                }
                macro_rules! non_null {
                    ($register:expr) => {{
                        let object = frame.object(base, $register);
                        check!(object.is_some(), Fault::NullPointer);
                        object.unwrap_unchecked()
                    }};
                }
                macro_rules! x {
                    () => {
                        i.x.load(Relaxed)
                    };
                }
                macro_rules! y {
                    () => {
                        i.y.load(Relaxed)
                    };
                }
                macro_rules! jump {
                    ($distance:expr) => {{
                        position = position.byte_offset($distance as i32 as isize);
                        continue 'dispatch;
                    }};
                }
                macro_rules! count {
                    ($offset:expr) => {
                        if PROFILE {
                            profile::count(base.word(y!() + $offset));
                        }
                    };
                }
                /// The class of an object, which goes in the profile.
                macro_rules! observe {
                    ($object:expr) => {{
                        let class = $object.class_word();
                        if PROFILE {
                            profile::count_receiver(base, y!(), class);
                        }
                        class
                    }};
                }
                macro_rules! branch {
                    ($comparison:tt $right:expr) => {{
                        if frame.get::<i32>(i.a) $comparison $right {
                            count!(branch::TAKEN);
                            jump!(x!());
                        }
                        count!(branch::NOT_TAKEN);
                    }};
                }
                macro_rules! leave {
                    () => {{
                        frame = frame.pop(thread);
                        if frame == bottom {
                            return Ok(result);
                        }
                        position = frame.position();
                    }};
                }
                /// This and the next two give the object and offset that an access touches.
                macro_rules! element {
                    ($type:ty) => {{
                        let (array, index) = (non_null!(i.b), frame.get::<i32>(i.c));
                        let length = array.read::<i32>(ARRAY_LENGTH_OFFSET);
                        check!((index as u32) < length as u32, Fault::Index { index, length });
                        (array, ARRAY_DATA_OFFSET as usize + index as u32 as usize * size_of::<$type>())
                    }};
                }
                macro_rules! field {
                    ($type:ty) => {
                        (non_null!(i.b), x!() as usize)
                    };
                }
                macro_rules! static_field {
                    ($type:ty) => {
                        (mirror(base, ClassWord(y!())), x!() as usize)
                    };
                }
                macro_rules! load {
                    ($place:ident, $type:ty => $extended:ty) => {{
                        let (object, offset) = $place!($type);
                        frame.set(
                            i.a,
                            <$extended>::from(object.address().add(offset).cast::<$type>().read_volatile()),
                        );
                    }};
                }
                macro_rules! store {
                    ($place:ident, $type:ty) => {{
                        let (object, offset) = $place!($type);
                        object.address().add(offset).cast::<$type>().write_volatile(frame.get(i.a));
                        (object, offset)
                    }};
                }
                macro_rules! store_object {
                    ($place:ident) => {{
                        let (object, offset) = store!($place, u32);
                        object.mark_card(offset);
                    }};
                }
                macro_rules! unary {
                    (|$b:ident: $type:ty| $value:expr) => {{
                        let $b = frame.get::<$type>(i.b);
                        frame.set(i.a, $value);
                    }};
                }
                macro_rules! binary {
                    (|$b:ident: $left:ty, $c:ident: $right:ty| $value:expr) => {{
                        let ($b, $c) = (frame.get::<$left>(i.b), frame.get::<$right>(i.c));
                        frame.set(i.a, $value);
                    }};
                }
                macro_rules! divisor {
                    ($value:expr) => {{
                        check!($value != 0, Fault::DivisionByZero);
                        $value
                    }};
                }
                /// Calls by the general way, with `$extra` as one more argument if given.
                macro_rules! call_generally {
                    ($method:expr $(, $extra:expr)?) => {{
                        let _count = frame.copy_arguments(i, argument_area(thread));
                        $(argument_area(thread).add(_count).write($extra);)?
                        match attempt!(enter::<true>(cx, $method)) {
                            Entered::Returned(value) => result = value,
                            Entered::Pushed => continue 'resume,
                        }
                    }};
                }
                /// Calls, with short cuts for a method that has run before.
                macro_rules! call {
                    ($word:expr) => {{
                        let word = $word;
                        let (method, entrypoint) =
                            (base.method(word), base.cell(word).entrypoint.load(Acquire));
                        let is_interpreted = entrypoint == thread.context().interpreter_stub.get();
                        if is_interpreted
                            && let Some(code) = method.decoded()
                            && frame.end().addr() + code.frame_size as usize <= thread.side_stack_limit()
                            && !thread.has_request()
                        {
                            frame.set_position(position);
                            frame.copy_arguments(
                                i,
                                InterpreterFrame::registers(frame.end()).add(code.first_argument as usize),
                            );
                            position = code.instructions.as_ptr();
                            frame = frame.push(thread, method, code.frame_size as usize, position);
                            if PROFILE && Counter::Invocations.tick(Counters::at(base, code.profile)) {
                                slow::hot_method(cx, method);
                            }
                            continue 'dispatch;
                        }
                        if !is_interpreted && method.passes_plainly() && is_clear_to_call(thread, frame, 0) {
                            let arguments = argument_area(thread);
                            frame.copy_arguments(i, arguments);
                            result = attempt!(call_compiled_plainly(thread, method, entrypoint, arguments));
                        } else {
                            call_generally!(method)
                        }
                    }};
                }

                use Opcode::*;
                match std::mem::transmute::<u16, Opcode>(i.op.load(Acquire)) {
                    Link => {
                        attempt!(link::link(cx, frame, i));
                        continue;
                    }
                    Nop => {}
                    Move => unary!(|b: u32| b),
                    MoveWide => unary!(|b: u64| b),
                    MoveResult => frame.set(i.a, result as u32),
                    MoveResultWide => frame.set(i.a, result),
                    ReturnVoid => leave!(),
                    Return => {
                        result = frame.get::<u32>(i.a).into();
                        leave!()
                    }
                    ReturnWide => {
                        result = frame.get(i.a);
                        leave!()
                    }
                    Const => frame.set(i.a, x!()),
                    ConstWide => frame.set(i.a, u64::from(x!()) | u64::from(y!()) << 32),
                    ConstObject => frame.set(i.a, base.word(x!()).load(Relaxed)),

                    MonitorEnter => attempt!(slow::monitor_enter(cx, non_null!(i.a))),
                    MonitorExit => attempt!(slow::monitor_exit(cx, non_null!(i.a))),
                    ArrayLength => frame.set(i.a, non_null!(i.b).read::<i32>(ARRAY_LENGTH_OFFSET)),
                    FillArrayData => attempt!(slow::fill_array_data(cx, frame, non_null!(i.a))),
                    Throw => {
                        frame.set_position(position);
                        let _ = cx.throw_unchecked(non_null!(i.a));
                        continue 'resume;
                    }
                    CheckCast => {
                        if let Some(object) = frame.object(base, i.a) {
                            let (from, to) = (observe!(object), ClassWord(x!()));
                            check!(
                                from == to || base.is_subtype(from, to),
                                Fault::Cast { from: base.class(from), to: base.class(to) }
                            );
                        }
                    }
                    InstanceOf => {
                        let class = frame.object(base, i.b).map(|object| observe!(object));
                        frame.set(
                            i.a,
                            u32::from(class.is_some_and(|class| base.is_subtype(class, ClassWord(x!())))),
                        );
                    }
                    CheckCastOfNull if frame.object(base, i.a).is_none() => {}
                    InstanceOfNull if frame.object(base, i.b).is_none() => frame.set(i.a, 0u32),
                    CheckCastOfNull | InstanceOfNull => {
                        attempt!(link::link_type_test(cx, frame, i));
                        continue;
                    }
                    NewInstance => match allocate_quickly(thread, ClassWord(x!())) {
                        Some(object) => frame.set(i.a, object),
                        None => frame.set(i.a, attempt!(slow::new_instance(cx, base.class(ClassWord(x!()))))),
                    },
                    NewArray => frame
                        .set(i.a, attempt!(slow::new_array(cx, base.class(ClassWord(x!())), frame.get(i.b)))),
                    FilledNewArray => {
                        result =
                            attempt!(slow::filled_new_array(cx, frame, i, base.class(ClassWord(x!())))).into()
                    }

                    Goto => jump!(x!()),
                    GotoBack => {
                        position = position.byte_offset(x!() as i32 as isize);
                        if thread.has_request() {
                            attempt!(cx.poll());
                        }
                        if !(PROFILE && Counter::BackEdges.tick(Counters::at(base, y!()))) {
                            continue;
                        }
                        frame.set_position(position);
                        let Loop::Returned(value) = slow::hot_loop(cx, frame) else { continue 'resume };
                        result = value;
                        leave!()
                    }
                    IfEq => branch!(== frame.get(i.b)),
                    IfNe => branch!(!= frame.get(i.b)),
                    IfLt => branch!(< frame.get(i.b)),
                    IfGe => branch!(>= frame.get(i.b)),
                    IfGt => branch!(> frame.get(i.b)),
                    IfLe => branch!(<= frame.get(i.b)),
                    IfEqZero => branch!(== 0),
                    IfNeZero => branch!(!= 0),
                    IfLtZero => branch!(< 0),
                    IfGeZero => branch!(>= 0),
                    IfGtZero => branch!(> 0),
                    IfLeZero => branch!(<= 0),
                    PackedSwitch => {
                        let table = base.address().add(x!() as usize).cast::<u32>();
                        let (cases, case) = (*table, frame.get::<u32>(i.a).wrapping_sub(*table.add(1)));
                        count!(4 * case.min(cases));
                        if case < cases {
                            jump!(*table.add(2 + case as usize));
                        }
                    }
                    SparseSwitch => {
                        let table = base.address().add(x!() as usize).cast::<i32>();
                        let keys = std::slice::from_raw_parts(table.add(1), *table as usize);
                        let case = keys.binary_search(&frame.get(i.a));
                        count!(4 * case.unwrap_or(keys.len()) as u32);
                        if let Ok(case) = case {
                            jump!(*table.add(1 + keys.len() + case));
                        }
                    }

                    ArrayGet => load!(element, u32 => u32),
                    ArrayGetWide => load!(element, u64 => u64),
                    ArrayGetBoolean => load!(element, u8 => u32),
                    ArrayGetByte => load!(element, i8 => i32),
                    ArrayGetChar => load!(element, u16 => u32),
                    ArrayGetShort => load!(element, i16 => i32),
                    ArrayPut => _ = store!(element, u32),
                    ArrayPutWide => _ = store!(element, u64),
                    ArrayPutByte => _ = store!(element, u8),
                    ArrayPutShort => _ = store!(element, u16),
                    ArrayPutObject => {
                        let (array, _) = element!(u32);
                        if let Some(value) = frame.object(base, i.a) {
                            let fits = base.is_subtype(
                                observe!(value),
                                ClassWord(base.table(array.class_word()).component),
                            );
                            check!(fits, Fault::Store { value: value.class(), array: array.class() });
                        }
                        store_object!(element)
                    }
                    Get => load!(field, u32 => u32),
                    GetWide => load!(field, u64 => u64),
                    GetBoolean => load!(field, u8 => u32),
                    GetByte => load!(field, i8 => i32),
                    GetChar => load!(field, u16 => u32),
                    GetShort => load!(field, i16 => i32),
                    Put => _ = store!(field, u32),
                    PutWide => _ = store!(field, u64),
                    PutByte => _ = store!(field, u8),
                    PutShort => _ = store!(field, u16),
                    PutObject => store_object!(field),
                    PutVolatile => store_any(frame, i.a, non_null!(i.b), x!(), i.c),
                    StaticGet => load!(static_field, u32 => u32),
                    StaticGetWide => load!(static_field, u64 => u64),
                    StaticPut => _ = store!(static_field, u32),
                    StaticPutWide => _ = store!(static_field, u64),
                    StaticPutObject => store_object!(static_field),
                    StaticGetAny => load_any(frame, i.a, mirror(base, ClassWord(y!())), x!(), i.c),
                    StaticPutAny => store_any(frame, i.a, mirror(base, ClassWord(y!())), x!(), i.c),
                    StaticGetEarly => {
                        attempt!(link::initialize_early(cx, base.class(ClassWord(y!())), i));
                        load_any(frame, i.a, mirror(base, ClassWord(y!())), x!(), i.c)
                    }
                    StaticPutEarly => {
                        attempt!(link::initialize_early(cx, base.class(ClassWord(y!())), i));
                        store_any(frame, i.a, mirror(base, ClassWord(y!())), x!(), i.c)
                    }

                    InvokeStatic => call!(MethodWord(x!())),
                    InvokeDirect => {
                        non_null!(i.a);
                        call!(MethodWord(x!()))
                    }
                    InvokeVirtual => call!(base.vtable_entry(observe!(non_null!(i.a)), x!())),
                    InvokeInterface => {
                        let (receiver, method) = (observe!(non_null!(i.a)), base.method(MethodWord(x!())));
                        call!(match base
                            .interface_entry(receiver, method)
                            .map_or(0, |entry| entry.load(Acquire))
                        {
                            0 => attempt!(slow::select(cx, base.class(receiver), method)),
                            word => MethodWord(word),
                        })
                    }
                    InvokeEarly => {
                        let method = base.method(MethodWord(x!()));
                        attempt!(link::initialize_early(cx, method.class(), i));
                        call_generally!(method)
                    }
                    InvokeWithAppendix => {
                        call_generally!(base.method(MethodWord(x!())), base.word(y!()).load(Relaxed))
                    }

                    CompareLong => binary!(|b: i64, c: i64| b.cmp(&c) as i32),
                    CompareFloatLess => binary!(|b: f32, c: f32| compare(b, c, -1)),
                    CompareFloatGreater => binary!(|b: f32, c: f32| compare(b, c, 1)),
                    CompareDoubleLess => binary!(|b: f64, c: f64| compare(b, c, -1)),
                    CompareDoubleGreater => binary!(|b: f64, c: f64| compare(b, c, 1)),
                    NegInt => unary!(|b: i32| b.wrapping_neg()),
                    NegLong => unary!(|b: i64| b.wrapping_neg()),
                    NegFloat => unary!(|b: f32| -b),
                    NegDouble => unary!(|b: f64| -b),
                    NotInt => unary!(|b: i32| !b),
                    NotLong => unary!(|b: i64| !b),
                    // Rust's casts saturate, and turn NaN into 0, just as Java's do.
                    IntToLong => unary!(|b: i32| i64::from(b)),
                    IntToFloat => unary!(|b: i32| b as f32),
                    IntToDouble => unary!(|b: i32| f64::from(b)),
                    LongToInt => unary!(|b: i64| b as i32),
                    LongToFloat => unary!(|b: i64| b as f32),
                    LongToDouble => unary!(|b: i64| b as f64),
                    FloatToInt => unary!(|b: f32| b as i32),
                    FloatToLong => unary!(|b: f32| b as i64),
                    FloatToDouble => unary!(|b: f32| f64::from(b)),
                    DoubleToInt => unary!(|b: f64| b as i32),
                    DoubleToLong => unary!(|b: f64| b as i64),
                    DoubleToFloat => unary!(|b: f64| b as f32),
                    IntToByte => unary!(|b: i32| i32::from(b as i8)),
                    IntToChar => unary!(|b: i32| i32::from(b as u16)),
                    IntToShort => unary!(|b: i32| i32::from(b as i16)),

                    AddInt => binary!(|b: i32, c: i32| b.wrapping_add(c)),
                    SubInt => binary!(|b: i32, c: i32| b.wrapping_sub(c)),
                    MulInt => binary!(|b: i32, c: i32| b.wrapping_mul(c)),
                    DivInt => binary!(|b: i32, c: i32| b.wrapping_div(divisor!(c))),
                    RemInt => binary!(|b: i32, c: i32| b.wrapping_rem(divisor!(c))),
                    AndInt => binary!(|b: i32, c: i32| b & c),
                    OrInt => binary!(|b: i32, c: i32| b | c),
                    XorInt => binary!(|b: i32, c: i32| b ^ c),
                    ShlInt => binary!(|b: i32, c: u32| b.wrapping_shl(c)),
                    ShrInt => binary!(|b: i32, c: u32| b.wrapping_shr(c)),
                    UshrInt => binary!(|b: u32, c: u32| b.wrapping_shr(c)),
                    AddLong => binary!(|b: i64, c: i64| b.wrapping_add(c)),
                    SubLong => binary!(|b: i64, c: i64| b.wrapping_sub(c)),
                    MulLong => binary!(|b: i64, c: i64| b.wrapping_mul(c)),
                    DivLong => binary!(|b: i64, c: i64| b.wrapping_div(divisor!(c))),
                    RemLong => binary!(|b: i64, c: i64| b.wrapping_rem(divisor!(c))),
                    AndLong => binary!(|b: i64, c: i64| b & c),
                    OrLong => binary!(|b: i64, c: i64| b | c),
                    XorLong => binary!(|b: i64, c: i64| b ^ c),
                    ShlLong => binary!(|b: i64, c: u32| b.wrapping_shl(c)),
                    ShrLong => binary!(|b: i64, c: u32| b.wrapping_shr(c)),
                    UshrLong => binary!(|b: u64, c: u32| b.wrapping_shr(c)),
                    AddFloat => binary!(|b: f32, c: f32| b + c),
                    SubFloat => binary!(|b: f32, c: f32| b - c),
                    MulFloat => binary!(|b: f32, c: f32| b * c),
                    DivFloat => binary!(|b: f32, c: f32| b / c),
                    RemFloat => binary!(|b: f32, c: f32| b % c),
                    AddDouble => binary!(|b: f64, c: f64| b + c),
                    SubDouble => binary!(|b: f64, c: f64| b - c),
                    MulDouble => binary!(|b: f64, c: f64| b * c),
                    DivDouble => binary!(|b: f64, c: f64| b / c),
                    RemDouble => binary!(|b: f64, c: f64| b % c),
                    AddLiteral => unary!(|b: u32| b.wrapping_add(x!())),
                    SubFromLiteral => unary!(|b: u32| x!().wrapping_sub(b)),
                    MulLiteral => unary!(|b: u32| b.wrapping_mul(x!())),
                    DivLiteral => unary!(|b: i32| b.wrapping_div(divisor!(x!() as i32))),
                    RemLiteral => unary!(|b: i32| b.wrapping_rem(divisor!(x!() as i32))),
                    AndLiteral => unary!(|b: u32| b & x!()),
                    OrLiteral => unary!(|b: u32| b | x!()),
                    XorLiteral => unary!(|b: u32| b ^ x!()),
                    ShlLiteral => unary!(|b: u32| b.wrapping_shl(x!())),
                    ShrLiteral => unary!(|b: i32| b.wrapping_shr(x!())),
                    UshrLiteral => unary!(|b: u32| b.wrapping_shr(x!())),
                }
                position = position.add(1);
            }
        }
    }
}

#[inline(always)]
fn compare<T: PartialOrd>(left: T, right: T, unordered: i32) -> i32 {
    left.partial_cmp(&right).map_or(unordered, |order| order as i32)
}

/// # Safety
/// The class has started to be initialized, and the result is not kept across a safepoint.
#[inline(always)]
unsafe fn mirror<'a>(base: Base, class: ClassWord) -> Ref<'a> {
    // SAFETY: such a class has a mirror, and the word is a root.
    unsafe { Ref::from_raw(base, base.table(class).mirror.load(Relaxed)).unwrap_unchecked() }
}

/// A new instance from the thread's buffer, unless there is more to do than that.
///
/// # Safety
/// `thread` is the calling thread, and `class` is the word of a class that can have instances.
#[inline(always)]
unsafe fn allocate_quickly(thread: &Thread, class: ClassWord) -> Option<u32> {
    // SAFETY: the caller's promise.
    let (table, buffer) = unsafe { (thread.base.table(class), &thread.context().allocation) };
    let (top, granules) = (buffer.top.get(), u64::from(table.instance_size) / GRANULE as u64);
    if table.state.load(Acquire) != INITIALIZED || table.slow_allocation || top + granules > buffer.end.get()
    {
        return None;
    }
    buffer.top.set(top + granules);
    // SAFETY: the memory is this thread's and zeroed, so a class word makes it an object.
    unsafe { Ref::from_raw(thread.base, top as u32)?.write(CLASS_OFFSET, class.0) };
    Some(top as u32)
}

/// # Safety
/// `storage` is a [`Storage`], and `object` has such a field at `offset`.
#[inline(never)]
unsafe fn load_any(frame: Activation<'_>, register: u16, object: Ref<'_>, offset: u32, storage: u16) {
    // SAFETY: the caller's promise.
    unsafe {
        let storage = std::mem::transmute::<u8, Storage>(storage as u8);
        let bits = object.read_bits(offset, storage);
        if storage.is_wide() { frame.set(register, bits) } else { frame.set(register, bits as u32) }
    }
}

/// A store that is strong enough for a volatile field.
///
/// # Safety
/// As for [`load_any`].
#[inline(never)]
unsafe fn store_any(frame: Activation<'_>, register: u16, object: Ref<'_>, offset: u32, storage: u16) {
    // SAFETY: the caller's promise.
    unsafe {
        let storage = std::mem::transmute::<u8, Storage>(storage as u8);
        object.write_bits(
            offset,
            storage,
            if storage.is_wide() { frame.get(register) } else { frame.get::<u32>(register).into() },
        );
    }
    fence(SeqCst);
}
