//! Gives fields their offsets.

use dalvik_abi::Storage;
use dalvik_abi::class::{REFERENT_OFFSET, Shape};
use dalvik_abi::object::{GRANULE, HEADER_SIZE, mirror};
use dalvik_dex::read::{ClassData, EncodedField};

use super::{LinkError, Privilege};
use crate::class::{Members, StaticLayout};
use crate::{Class, Field, Unheld};

/// The fields of `Reference`, in the order that the collector expects.
const REFERENCE_FIELDS: [&[u8]; 4] = [b"referent", b"queue", b"next", b"discovered"];

/// What the collector and the allocator need to know of instances.
pub(super) struct InstanceLayout {
    pub size: u32,
    pub shape: Shape,
    pub element: Storage,
    /// The offsets of the references that the class itself declares.
    pub references: Vec<u32>,
    pub has_finalizer: bool,
}

/// Whether the VM keeps a word of its own in the instances of this library class, after the header.
pub(super) fn adds_hidden_word(descriptor: &[u8]) -> bool {
    matches!(descriptor, b"Ljava/lang/ClassLoader;" | b"Ljava/lang/invoke/MemberName;")
}

/// `mirror_size` is where static fields start; `None` while `Class` itself is being linked.
pub(super) fn place_fields(
    class: &Class,
    data: &ClassData,
    mirror_size: Option<u32>,
    members: &mut Members,
) -> Result<InstanceLayout, LinkError> {
    let mut fields = data.fields().map(|field| read_field(class, field)).collect::<Result<Vec<_>, _>>()?;
    let (statics, instance) = fields.split_at_mut(data.static_fields.len());
    if let Some(field) =
        statics.iter().find(|field| !field.is_static()).or(instance.iter().find(|field| field.is_static()))
    {
        return Err(LinkError::format(format!("{field} is listed with the wrong kind of fields")));
    }

    let library_name = if class.loader().has(Privilege::SpecialLayouts) { class.descriptor() } else { b"" };
    let inherited = class.superclass().map_or(HEADER_SIZE, |superclass| superclass.members().end_of_fields);
    let start = match library_name {
        b"Ljava/lang/Class;" => mirror::FIRST_FIELD_OFFSET,
        _ if adds_hidden_word(library_name) => inherited + 4,
        _ => inherited,
    };
    members.end_of_fields = place(instance, start);
    let size = members.end_of_fields.next_multiple_of(GRANULE as u32);
    let is_reference_class = library_name == b"Ljava/lang/ref/Reference;";
    if is_reference_class {
        for field in instance.iter_mut() {
            let position = REFERENCE_FIELDS.iter().position(|&name| name == field.name());
            field.offset =
                REFERENT_OFFSET + 4 * position.expect("Reference has the fields that it always had") as u32;
        }
    }
    let is_strong = |field: &&Field| {
        field.storage == Storage::Reference && !(is_reference_class && field.offset == REFERENT_OFFSET)
    };
    let references = instance.iter().filter(is_strong).map(|field| field.offset).collect();

    let statics_start = mirror_size.unwrap_or(size);
    members.statics = StaticLayout {
        size: place(statics, statics_start) - statics_start,
        references: statics.iter().filter(|field| field.storage == Storage::Reference).count() as u32,
    };
    members.static_field_count = statics.len();
    members.fields = fields.into();
    let shape = match library_name {
        b"Ljava/lang/Class;" => Shape::Mirror,
        b"Ljava/lang/ref/SoftReference;" => Shape::SoftReference,
        b"Ljava/lang/ref/Reference;" => Shape::WeakReference,
        b"Ljava/lang/ref/FinalReference;" => Shape::FinalReference,
        b"Ljava/lang/ref/PhantomReference;" => Shape::PhantomReference,
        _ => class.superclass().map_or(Shape::Instance, |superclass| superclass.table().shape),
    };
    Ok(InstanceLayout { size, shape, element: Storage::Reference, references, has_finalizer: false })
}

fn read_field(class: &Class, encoded: &EncodedField) -> Result<Field, LinkError> {
    let file = &class.definition().expect("only classes from a file declare fields").dex.file;
    let id = file.field_id(encoded.index)?;
    let (name, descriptor) = (file.string(id.name)?, file.type_descriptor(id.field_type)?);
    let storage = descriptor.first().and_then(|&letter| Storage::from_descriptor(letter));
    let storage = storage.ok_or_else(|| {
        LinkError::format(format!("{}: a field of {class} has no valid type", file.origin()))
    })?;
    // SAFETY: a field is a part of its class, which keeps its file.
    let (class, name, descriptor) =
        unsafe { (Unheld::new(class), Unheld::new(name), Unheld::new(descriptor)) };
    Ok(Field {
        class,
        name,
        descriptor,
        flags: encoded.access,
        storage,
        offset: 0,
        index: encoded.index,
        last_admitted: 0.into(),
    })
}

/// Places the references first and side by side, then the rest from widest to narrowest, with narrow ones in
/// the gaps that alignment leaves. Returns the offset after the last.
fn place(fields: &mut [Field], start: u32) -> u32 {
    let mut order: Vec<&mut Field> = fields.iter_mut().collect();
    order.sort_by_key(|field| (field.storage != Storage::Reference, std::cmp::Reverse(field.storage.size())));
    let (mut end, mut gap) = (start, 0..0);
    for field in order {
        let size = field.storage.size();
        let in_gap = u32::next_multiple_of(gap.start, size);
        if field.storage != Storage::Reference && in_gap + size <= gap.end {
            (field.offset, gap.start) = (in_gap, in_gap + size);
        } else {
            field.offset = end.next_multiple_of(size);
            if (field.offset - end) as usize > gap.len() {
                gap = end..field.offset;
            }
            end = field.offset + size;
        }
    }
    end
}
