//! Leaves a call too little stack or heap.

use std::hint::black_box;

use dalvik_core::{Handle, Ref, Scope};
use dalvik_dex::code::Op;
use dalvik_dex::model::{Class, Item};

/// Runs `call` with about `bytes` of the native stack left.
pub(super) fn with_stack_left<'s, R>(
    cx: &mut Scope<'s>,
    bytes: usize,
    call: impl FnOnce(&mut Scope<'s>) -> R,
) -> R {
    let (mut call, mut result) = (Some(call), None);
    descend(cx, bytes, &mut |cx| result = call.take().map(|call| call(cx)));
    result.expect("the descent ends with the call")
}

/// Recurses to the limit, and calls on the way back. Until then it returns the address of the limit.
#[inline(never)]
fn descend<'s>(cx: &mut Scope<'s>, bytes: usize, call: &mut dyn FnMut(&mut Scope<'s>)) -> Option<usize> {
    let marker = 0u8;
    let here = black_box(&raw const marker).addr();
    let limit = if cx.thread().is_out_of_native_stack() { here } else { descend(cx, bytes, call)? };
    if here - limit < bytes {
        return Some(limit);
    }
    call(cx);
    None
}

/// Arrays that fill the heap. The last ones are small, so that room can be made a little at a time.
pub(super) struct Ballast<'s> {
    arrays: Handle<'s>,
    count: usize,
}

impl<'s> Ballast<'s> {
    const MOST_ARRAYS: usize = 4096;
    const SMALLEST: usize = 16;
    /// These are made first, while there is room.
    const SMALL_ARRAYS: usize = 512;

    /// `None` if the heap is full already.
    pub fn fill_heap(cx: &mut Scope<'s>) -> Option<Self> {
        let boot = cx.runtime().boot_loader();
        let made =
            cx.load_class(boot, b"[[B").and_then(|class| cx.new_array(class, Self::MOST_ARRAYS as i32));
        let arrays = made.map_err(|thrown| cx.catch(thrown)).ok()?;
        let bytes = cx.class_of(arrays).component()?;
        let add = |cx: &mut Scope<'_>, index: usize, size: usize| {
            cx.nested(|cx| {
                let array = cx.new_array(bytes, size as i32).map_err(|thrown| _ = cx.catch(thrown));
                array.map(|array| cx.get(arrays).set_element(index, Some(cx.get(array)))).is_ok()
            })
        };
        let count = (0..Self::SMALL_ARRAYS).take_while(|&index| add(cx, index, Self::SMALLEST)).count();
        let (mut index, mut size) = (count, cx.runtime().heap.statistics().max / 16);
        while size >= Self::SMALLEST && index < Self::MOST_ARRAYS {
            if add(cx, index, size) { index += 1 } else { size /= 32 }
        }
        Some(Ballast { arrays, count })
    }

    /// Lets go of about `bytes`.
    pub fn release(&mut self, cx: &Scope<'_>, bytes: usize) {
        let kept = self.count.saturating_sub(bytes.div_ceil(2 * Self::SMALLEST));
        (kept..self.count).for_each(|index| cx.get(self.arrays).set_element(index, None::<Ref<'_>>));
        self.count = kept;
    }
}

/// Whether the class may catch an `Error` and go on, by a catch-all that is not that of a lock.
pub(super) fn may_swallow_errors(class: &Class) -> bool {
    class.methods.iter().filter_map(|method| method.code.as_ref()).any(|code| {
        let unlocks = |target| {
            let handler = code.items.iter().skip_while(|&item| *item != Item::Label(target));
            let mut ops = handler
                .filter_map(|item| if let Item::Instruction(each) = item { Some(each.op) } else { None });
            ops.find(|op| !matches!(op, Op::MoveException | Op::Move(_))) == Some(Op::MonitorExit)
        };
        let mut handlers = code.tries.iter().flat_map(|range| &range.handlers);
        handlers.any(|handler| handler.exception.is_none() && !unlocks(handler.target))
    })
}
