//! The primitive types, and their boxes.

use crate::Storage;

#[derive(Debug, PartialEq, Eq)]
pub struct Primitive {
    pub storage: Storage,
    /// `I`
    pub descriptor: &'static str,
    /// `int`
    pub name: &'static str,
    /// `Ljava/lang/Integer;`
    pub box_descriptor: &'static str,
}

const fn row(storage: Storage, [descriptor, name, box_descriptor]: [&'static str; 3]) -> Primitive {
    Primitive { storage, descriptor, name, box_descriptor }
}

/// In the order of [`Storage`].
pub static PRIMITIVES: [Primitive; 8] = [
    row(Storage::Boolean, ["Z", "boolean", "Ljava/lang/Boolean;"]),
    row(Storage::Byte, ["B", "byte", "Ljava/lang/Byte;"]),
    row(Storage::Char, ["C", "char", "Ljava/lang/Character;"]),
    row(Storage::Short, ["S", "short", "Ljava/lang/Short;"]),
    row(Storage::Int, ["I", "int", "Ljava/lang/Integer;"]),
    row(Storage::Float, ["F", "float", "Ljava/lang/Float;"]),
    row(Storage::Long, ["J", "long", "Ljava/lang/Long;"]),
    row(Storage::Double, ["D", "double", "Ljava/lang/Double;"]),
];

impl Primitive {
    /// `None` for a reference.
    pub fn stored_as(storage: Storage) -> Option<&'static Self> {
        PRIMITIVES.get(storage as usize)
    }

    pub fn of(descriptor: &[u8]) -> Option<&'static Self> {
        PRIMITIVES.iter().find(|primitive| primitive.descriptor.as_bytes() == descriptor)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        PRIMITIVES.iter().find(|primitive| primitive.name == name)
    }

    pub fn boxed_by(descriptor: &[u8]) -> Option<&'static Self> {
        PRIMITIVES.iter().find(|primitive| primitive.box_descriptor.as_bytes() == descriptor)
    }

    /// The descriptor of the box's `valueOf`.
    pub fn boxing_descriptor(&self) -> String {
        format!("({}){}", self.descriptor, self.box_descriptor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_where_its_storage_and_its_letter_say() {
        for primitive in &PRIMITIVES {
            assert_eq!(Primitive::stored_as(primitive.storage), Some(primitive));
            assert_eq!(Storage::from_descriptor(primitive.descriptor.as_bytes()[0]), Some(primitive.storage));
        }
        assert_eq!(Primitive::stored_as(Storage::Reference), None);
    }
}
