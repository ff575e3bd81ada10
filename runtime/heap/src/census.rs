//! A walk over the objects that some roots reach, which moves and frees nothing.

use crate::HeapError;
use crate::bitmap::Bitmap;
use crate::layout::Layout;
use crate::memory::Memory;
use crate::object::Object;

/// Visits each object once. Referents count as reached.
pub fn walk(
    memory: Memory,
    layout: &Layout,
    mut pending: Vec<u32>,
    visit: &mut dyn FnMut(u32),
) -> Result<(), HeapError> {
    let seen = Bitmap::new(layout.end() as usize)?;
    while let Some(reference) = pending.pop() {
        if reference != 0 && !seen.get(reference as usize) {
            seen.insert(reference as usize);
            visit(reference);
            let object = Object::at(memory, reference);
            pending.extend(object.referent_slot().map(|slot| memory.load(slot)));
            object.for_each_slot(|slot| pending.push(memory.load(slot)));
        }
    }
    Ok(())
}
