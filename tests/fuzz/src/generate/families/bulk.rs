//! Kernels that read or write a whole range, which must see the stores before them and be seen by the loads after.

use super::Family;
use super::branches::{branch_sometimes, unless};
use super::library::call_with;
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::SHORTEST_ARRAY;
use crate::generate::types::*;

pub(super) const FAMILY: Family =
    Family { statements: &[checksum, swapped_copy, clone_of_either_class], values: &[hash, last_index] };

fn checksum(body: &mut Body) -> Option<()> {
    let class = body.pick(&["Ljava/util/zip/CRC32;", "Ljava/util/zip/CRC32C;", "Ljava/util/zip/Adler32;"]);
    let (sum, bytes, single) = (body.construct(class, "()V", &[]), body.value("[B"), body.value(INT));
    let [from, count] = [(); 2].map(|()| body.masked(SHORTEST_ARRAY / 2 - 1));
    call_with(body, class, "update", &[INT], VOID, &[sum, single]);
    call_with(body, class, "update", &["[B", INT, INT], VOID, &[sum, bytes, from, count]);
    let value = call_with(body, class, "getValue", &[], LONG, &[sum]);
    body.observe(value);
    Some(())
}

fn swapped_copy(body: &mut Body) -> Option<()> {
    const BYTES: Type = "Ljava/nio/ByteBuffer;";
    let (ty, view, name) = body.pick(&[
        ("[I", "Ljava/nio/IntBuffer;", "asIntBuffer"),
        ("[J", "Ljava/nio/LongBuffer;", "asLongBuffer"),
    ]);
    let (size, array) = (body.int(8 * SHORTEST_ARRAY), body.value(ty));
    let bytes = call_with(body, BYTES, "allocate", &[INT], BYTES, &[size]);
    for verb in ["put", "get"] {
        let buffer = call_with(body, BYTES, name, &[], view, &[bytes]);
        let (from, count) = (body.masked(1), body.int_between(0, SHORTEST_ARRAY - 1));
        call_with(body, view, verb, &[ty, INT, INT], view, &[buffer, array, from, count]);
    }
    let contents = call_with(body, BYTES, "array", &[], "[B", &[bytes]);
    [contents, array].into_iter().for_each(|value| body.observe(value));
    Some(())
}

fn clone_of_either_class(body: &mut Body) -> Option<()> {
    const POINT: Type = "Ljava/awt/geom/Point2D;";
    let point = body.temporary(POINT);
    let choose = |body: &mut Body, class, ty, constructor| {
        let coordinates = body.values([ty; 2]);
        let made = body.construct(class, constructor, &coordinates);
        body.assign(point, made);
    };
    choose(body, "Ljava/awt/geom/Point2D$Float;", FLOAT, "(FF)V");
    unless(body, branch_sometimes, |body| choose(body, "Ljava/awt/geom/Point2D$Double;", DOUBLE, "(DD)V"));
    let copy = call_with(body, POINT, "clone", &[], OBJECT, &[point]);
    let copy = body.cast(copy, POINT);
    let y = call_with(body, POINT, "getY", &[], DOUBLE, &[copy]);
    body.observe(y);
    Some(())
}

fn hash(body: &mut Body, ty: Type) -> Option<Variable> {
    let array_type = (ty == INT).then(|| body.pick(&["[B", "[C", "[S", "[I"]))?;
    let array = body.value(array_type);
    Some(call_with(body, "Ljava/util/Arrays;", "hashCode", &[array_type], INT, &[array]))
}

fn last_index(body: &mut Body, ty: Type) -> Option<Variable> {
    let text = (ty == INT).then(|| body.value(STRING))?;
    let wanted = if body.one_in(4) { body.value(INT) } else { body.masked(0x7f) };
    let from = body.value(INT);
    Some(call_with(body, STRING, "lastIndexOf", &[INT, INT], INT, &[text, wanted, from]))
}
