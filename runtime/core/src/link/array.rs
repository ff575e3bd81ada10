//! The classes that come from no file: arrays and the primitive types.

use std::sync::atomic::Ordering;

use dalvik_abi::Storage;
use dalvik_abi::class::{INITIALIZED, Shape};
use dalvik_abi::object::{ARRAY_DATA_OFFSET, HEADER_SIZE};
use dalvik_dex::AccessFlags;

use super::define::Outline;
use super::layout::InstanceLayout;
use crate::class::{Known, Members};
use crate::{Class, Scope, Throws, Unheld};

const UNEXTENDABLE: AccessFlags = AccessFlags::ABSTRACT.union(AccessFlags::FINAL);

impl<'s> Scope<'s> {
    /// The class of arrays of `component`, which is not `void`.
    #[inline]
    pub fn array_class<'a>(&mut self, component: &'a Class) -> Throws<&'a Class> {
        match component.existing_array_class() {
            Some(array) => Ok(array),
            None => {
                let array = self.link_array(component)?;
                // SAFETY: an array class is in its component's group.
                Ok(component.array.get_or_init(|| unsafe { Unheld::new(array) }))
            }
        }
    }

    #[cold]
    fn link_array(&mut self, component: &Class) -> Throws<&'s Class> {
        let component = self.keep(component);
        let object = self.known(Known::Object)?;
        let element = component.storage().expect("there are no arrays of void");
        let others = component.hashed_supertypes().filter(|&above| above != component);
        let covariant = others.map(|above| self.array_class(above)).collect::<Throws<_>>()?;
        let outline = Outline {
            descriptor: component.group().keep_bytes(&[b"[", component.descriptor()].concat()),
            loader: component.loader(),
            group: component.group(),
            flags: component.flags & AccessFlags::PUBLIC | UNEXTENDABLE,
            superclass: Some(object),
            interfaces: vec![self.known(Known::Cloneable)?, self.known(Known::Serializable)?],
            component: Some(component),
            display_parent: Some(
                component.display_parent.as_deref().map_or(Ok(object), |above| self.array_class(above))?,
            ),
            definition: None,
            is_hidden: false,
        };
        let shape = if element == Storage::Reference { Shape::ReferenceArray } else { Shape::PrimitiveArray };
        let layout = InstanceLayout {
            size: ARRAY_DATA_OFFSET,
            shape,
            element,
            references: Vec::new(),
            has_finalizer: false,
        };
        let members = Members { vtable: object.members().vtable.clone(), ..Members::default() };
        self.link_ready_class(outline, members, &layout, covariant)
    }

    /// The class of a primitive type or of `void`, by the letter of its descriptor.
    pub fn primitive_class(&mut self, letter: u8) -> Throws<&'s Class> {
        let loader = self.runtime().boot_loader();
        if let Some(class) = loader.recorded_class(&[letter]) {
            return Ok(class);
        }
        let outline = Outline {
            descriptor: loader.group().keep_bytes(&[letter]),
            loader,
            group: loader.group(),
            flags: AccessFlags::PUBLIC | UNEXTENDABLE,
            superclass: None,
            interfaces: Vec::new(),
            component: None,
            display_parent: None,
            definition: None,
            is_hidden: false,
        };
        let (shape, element) = (Shape::Instance, Storage::Reference);
        let layout = InstanceLayout {
            size: HEADER_SIZE,
            shape,
            element,
            references: Vec::new(),
            has_finalizer: false,
        };
        let class = self.link_ready_class(outline, Members::default(), &layout, Vec::new())?;
        self.or_throw(loader.record(class))
    }

    /// Links a class that needs no initialization. Like every class with instances, it gets a mirror.
    fn link_ready_class<'a>(
        &mut self,
        outline: Outline<'a>,
        members: Members,
        layout: &InstanceLayout,
        covariant: Vec<&'a Class>,
    ) -> Throws<&'a Class> {
        let class = self.allocate_class(outline, 0)?;
        self.finish_class(class, members, layout, covariant)?;
        self.nested(|cx| cx.mirror(class).map(drop))?;
        class.table().state.store(INITIALIZED, Ordering::Release);
        Ok(class)
    }
}
