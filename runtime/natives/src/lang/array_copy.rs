//! `System.arraycopy`, and the words in which HotSpot and ART refuse it.

use dalvik_abi::Storage;
use dalvik_core::{Class, Handle, Ref, Scope, Throws};
use dalvik_known::Known;

use crate::glue::{native, natives};

#[derive(Clone, Copy)]
struct Request<'a> {
    source: Ref<'a>,
    from: i32,
    target: Ref<'a>,
    to: i32,
    count: i32,
}

#[derive(Clone, Copy)]
enum Refusal<'a> {
    NotAnArray {
        role: &'static str,
        class: &'a Class,
    },
    Incompatible,
    OutOfBounds,
    /// The elements before this one have been copied.
    Element {
        index: usize,
        class: &'a Class,
    },
}

#[native("java.lang.System")]
fn arraycopy(
    cx: &mut Scope<'_>,
    source: Option<Handle<'_>>,
    from: i32,
    target: Option<Handle<'_>>,
    to: i32,
    count: i32,
) -> Throws<()> {
    let (Some(source), Some(target)) = (source, target) else {
        let message = if source.is_none() { "src == null" } else { "dst == null" };
        return Err(cx.throw_simple(Known::NullPointerException, cx.is_android().then_some(message)));
    };
    let request = Request { source: cx.get(source), from, target: cx.get(target), to, count };
    let Err(refusal) = request.copy() else { return Ok(()) };
    let (class, message) =
        if cx.is_android() { request.art_error(refusal) } else { request.hotspot_error(refusal) };
    Err(cx.throw_new(class, message))
}

impl<'a> Request<'a> {
    #[inline]
    fn copy(self) -> Result<(), Refusal<'a>> {
        let Self { source, target, .. } = self;
        let (source_class, target_class) = (source.class(), target.class());
        let held =
            source_class.component().ok_or(Refusal::NotAnArray { role: "source", class: source_class })?;
        let wanted = target_class
            .component()
            .ok_or(Refusal::NotAnArray { role: "destination", class: target_class })?;
        if source.layout().element != target.layout().element {
            return Err(Refusal::Incompatible);
        }
        if !self.is_in_bounds() {
            return Err(Refusal::OutOfBounds);
        }
        let (from, to, count) = (self.from as usize, self.to as usize, self.count as usize);
        if source_class == target_class || held.is_subtype_of(wanted) {
            // SAFETY: so every element fits.
            unsafe { source.copy_elements(from, target, to, count) };
            return Ok(());
        }
        for index in 0..count {
            let element: Option<Ref<'_>> = source.element(from + index);
            if let Some(class) = element.map(Ref::class).filter(|class| !class.is_subtype_of(wanted)) {
                return Err(Refusal::Element { index: from + index, class });
            }
            target.set_element(to + index, element);
        }
        Ok(())
    }

    #[inline]
    fn is_in_bounds(self) -> bool {
        let fits =
            |array: Ref<'_>, start: i32| start >= 0 && start as usize + self.count as usize <= array.length();
        self.count >= 0 && fits(self.source, self.from) && fits(self.target, self.to)
    }

    #[cold]
    fn art_error(self, refusal: Refusal<'_>) -> (Known, String) {
        let Self { source, from, target, to, count } = self;
        let (source_type, target_type) = (source.class().type_name(), target.class().type_name());
        let message = match refusal {
            Refusal::NotAnArray { role, class } => format!("{role} of type {class} is not an array"),
            Refusal::Element { index, class } => format!(
                "source[{index}] of type {} cannot be stored in destination array of type {target_type}",
                class.type_name()
            ),
            // ART looks at the bounds before the types.
            Refusal::Incompatible if self.is_in_bounds() => {
                format!("Incompatible types: src={source_type}, dst={target_type}")
            }
            Refusal::Incompatible | Refusal::OutOfBounds => {
                let (held, room) = (source.length(), target.length());
                let message =
                    format!("src.length={held} srcPos={from} dst.length={room} dstPos={to} length={count}");
                return (Known::ArrayIndexOutOfBoundsException, message);
            }
        };
        (Known::ArrayStoreException, message)
    }

    #[cold]
    fn hotspot_error(self, refusal: Refusal<'_>) -> (Known, String) {
        let (source, target) = (self.source.class(), self.target.class());
        let message = match (refusal, source.component().zip(target.component())) {
            (Refusal::NotAnArray { role, class }, _) => format!("{role} type {class} is not an array"),
            (Refusal::OutOfBounds, _) => {
                return (
                    Known::ArrayIndexOutOfBoundsException,
                    format!("arraycopy: {}", self.hotspot_bounds()),
                );
            }
            (Refusal::Element { .. }, Some((held, wanted))) if wanted.is_subtype_of(held) => format!(
                "element type mismatch: can not cast one of the elements of {held}[] to the type of the destination array, {wanted}"
            ),
            (Refusal::Element { .. }, Some((held, wanted))) => {
                format!("type mismatch: can not copy {held}[] into {wanted}[]")
            }
            _ => format!(
                "type mismatch: can not copy {}[] into {}[]",
                element_name(source),
                element_name(target)
            ),
        };
        (Known::ArrayStoreException, format!("arraycopy: {message}"))
    }

    fn hotspot_bounds(self) -> String {
        let ends = [("source", self.source, self.from), ("destination", self.target, self.to)];
        let describe = |array: Ref<'_>| format!("{}[{}]", element_name(array.class()), array.length());
        if let Some(&(role, array, start)) = ends.iter().find(|(_, _, start)| *start < 0) {
            return format!("{role} index {start} out of bounds for {}", describe(array));
        }
        if self.count < 0 {
            return format!("length {} is negative", self.count);
        }
        let end = |start: i32| start as usize + self.count as usize;
        let (role, array, start) = ends[usize::from(end(self.from) <= self.source.length())];
        format!("last {role} index {} out of bounds for {}", end(start), describe(array))
    }
}

fn element_name(array: &Class) -> String {
    match array.layout().element {
        Storage::Reference => "object array".to_owned(),
        _ => dalvik_dex::descriptor::java_name(&array.descriptor()[1..]),
    }
}

natives![arraycopy];
