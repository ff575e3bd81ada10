//! What the library's method handles ask of a compiler.

use dalvik_abi::Storage;
use dalvik_abi::code::ObjectId;
use dalvik_abi::object::ARRAY_DATA_OFFSET;

use super::{Expanded, Expansion, Intrinsic, gives};
use crate::Tier;
use crate::ir::Constant;

pub const METHOD_HANDLE: &[Intrinsic] = intrinsics![MethodHandle: "asType(" => converted];

pub const METHOD_HANDLE_IMPL: &[Intrinsic] = intrinsics![MethodHandleImpl:
    "isCompileConstant(" => is_constant,
    // Nothing reads the counts.
    "profileBoolean(" => |x| gives(x.arguments::<1>()[0]),
];

pub const MUTABLE_CALL_SITE: &[Intrinsic] = intrinsics![MutableCallSite: "getTarget(" => present_target];

/// The library does not count the calls of a constant handle, nor make a class for it alone.
fn is_constant(x: &mut Expansion) -> Option<Expanded> {
    x.as_object(x.arguments::<1>()[0])?;
    gives(x.int(1))
}

/// A handle remembers its latest conversions. Any one of the right type will do for good.
fn converted(x: &mut Expansion) -> Option<Expanded> {
    let [handle, wanted] = x.arguments();
    let (program, handle, wanted) = (x.program, x.as_object(handle)?, x.as_object(wanted)?);
    let read = |object: ObjectId, offset: u32| match program.read(object, offset, Storage::Reference) {
        Constant::Object(found) => Some(found),
        _ => None,
    };
    let field = |object, name: &[u8]| read(object, program.find_field(x.method.holder, name)?.offset);
    let earlier = field(handle, b"earlierConversions").into_iter().flat_map(|array| {
        let indices = 0..program.array_length(array).unwrap_or(0);
        indices.filter_map(move |index| read(array, ARRAY_DATA_OFFSET + index * Storage::Reference.size()))
    });
    let mut candidates = [handle].into_iter().chain(field(handle, b"asTypeCache")).chain(earlier);
    let found = candidates.find(|&candidate| field(candidate, b"type") == Some(wanted))?;
    gives(x.known(Constant::Object(found)))
}

fn present_target(x: &mut Expansion) -> Option<Expanded> {
    let site = x.as_object(x.arguments::<1>()[0]).filter(|_| x.cx.tier == Tier::Full)?;
    let target = x.program.assume_site_target(site)?;
    gives(x.known(Constant::Object(target)))
}
