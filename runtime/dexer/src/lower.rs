//! Takes a parsed class through every step to DEX's model.

use dalvik_dex::AccessFlags;
use dalvik_dex::model::{self, Annotation, Text, Value, Visibility};

use crate::class_file::{ClassFile, Method, annotation};
use crate::error::{Error, Result};
use crate::rewrite::calls::{self, OwnMethods};
use crate::rewrite::{array_literals, subroutines, synchronized};
use crate::stack_code::Body;
use crate::{code, desugar};

impl ClassFile {
    /// The class, followed by those that desugaring made for it.
    pub fn lower(mut self) -> Result<Vec<model::Class>, Error> {
        let declared_methods = self.methods.len();
        let own = OwnMethods::of(&self);
        let companions = desugar::run(&mut self, &own)?;
        calls::choose_kinds(&mut self, &own);
        let mut class = self.lower_alone()?;
        class.annotations.extend(declared_order(&class, declared_methods));
        std::iter::once(Ok(class)).chain(companions.into_iter().map(ClassFile::lower_alone)).collect()
    }

    fn lower_alone(self) -> Result<model::Class, Error> {
        let ClassFile { mut class, methods, nest_host, nest_members } = self;
        if let Some(host) = nest_host {
            class.annotations.push(system("Ldalvik/annotation/NestHost;", "host", Value::Type(host)));
        }
        if !nest_members.is_empty() {
            let members = Value::Array(nest_members.into_iter().map(Value::Type).collect());
            class.annotations.push(system("Ldalvik/annotation/NestMembers;", "classes", members));
        }
        for mut method in methods {
            if let Some(body) = method.body.take() {
                lower_body(&mut method, body, &class.descriptor)
                    .map_err(|fault| method.error(&class.descriptor, fault))?;
            }
            class.methods.push(method.declaration);
        }
        Ok(class)
    }
}

fn lower_body(method: &mut Method, mut body: Body, class: &Text) -> Result<()> {
    let declaration = &mut method.declaration;
    subroutines::inline(&mut body)?;
    if declaration.access.contains(AccessFlags::SYNCHRONIZED) {
        declaration.access ^= AccessFlags::SYNCHRONIZED | AccessFlags::DECLARED_SYNCHRONIZED;
        synchronized::add_monitors(&mut body, declaration, class);
    }
    body.blocks.iter_mut().for_each(array_literals::condense);
    declaration.code = Some(code::translate(body, declaration, class)?);
    Ok(())
}

fn system(descriptor: &str, element: &'static str, value: Value) -> Annotation {
    annotation(Visibility::System, descriptor, [(element, value)])
}

/// DEX sorts members, but programs see the order of their declaration through reflection.
fn declared_order(class: &model::Class, declared_methods: usize) -> Option<Annotation> {
    let fields = positions(&class.fields, class.fields.len(), |field| {
        (!field.access.is_static(), &field.name, &field.descriptor)
    });
    let methods = positions(&class.methods, declared_methods, |method| {
        let is_virtual = !method.access.is_direct() && *method.name != *b"<init>";
        let types = std::iter::once(method.proto.return_type()).chain(method.proto.parameters());
        (is_virtual, &method.name, types.map(Utf16Order).collect::<smallvec::SmallVec<[_; 4]>>())
    });
    let elements: Vec<_> = [("fields", fields), ("methods", methods)]
        .into_iter()
        .filter_map(|(name, positions)| Some((name, positions?)))
        .collect();
    (!elements.is_empty())
        .then(|| annotation(Visibility::System, "Ldalvik/run/annotation/DeclaredOrder;", elements))
}

/// Where sorting by `key` puts each of the first `declared` members; `None` if that tells nothing new.
fn positions<'a, T, K: Ord>(members: &'a [T], declared: usize, key: impl Fn(&'a T) -> K) -> Option<Value> {
    let mut sorted: Vec<usize> = (0..members.len()).collect();
    sorted.sort_by_cached_key(|&index| key(&members[index]));
    if declared == members.len() && sorted.is_sorted() {
        return None;
    }
    let mut positions = vec![Value::Null; members.len()];
    for (position, index) in sorted.into_iter().enumerate() {
        positions[index] = Value::Int(position as i32);
    }
    positions.truncate(declared);
    Some(Value::Array(positions))
}

/// Sorts as the strings of a DEX file do.
#[derive(PartialEq, Eq)]
struct Utf16Order<'a>(&'a [u8]);

impl Ord for Utf16Order<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        dalvik_dex::mutf8::compare(self.0, other.0)
    }
}

impl PartialOrd for Utf16Order<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
