//! The finals that the compiler takes for constants, and the stores that DEX allows in them.

use dalvik_dex::code::{Op, Storage};

use super::Family;
use super::branches::{branch_usually, unless};
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{CONSTRUCTOR, FINAL, REWRITE, field, singleton_name};

pub(super) const FAMILY: Family = Family { statements: &[rewritten_by_its_class], values: &[captured] };

/// A constant object of one of the [`HOLDERS`], or a new one.
pub(super) fn holder(body: &mut Body, class: Type) -> Variable {
    if body.one_in(4) {
        let captured = body.leaf(INT);
        body.construct(class, CONSTRUCTOR, &[captured])
    } else {
        body.get_static(singleton_name(class), class)
    }
}

fn read(body: &mut Body, holder: Variable) -> Variable {
    body.compute(Op::InstanceGet(Storage::Narrow), INT, &[holder], field(holder.ty, FINAL, INT))
}

fn captured(body: &mut Body, ty: Type) -> Option<Variable> {
    let class = (ty == INT).then(|| body.pick(HOLDERS))?;
    let holder = holder(body, class);
    Some(read(body, holder))
}

/// Observes what `read` gives before and after `write`, which mostly first runs once the method is compiled.
pub(super) fn around(body: &mut Body, read: impl Fn(&mut Body) -> Variable, write: impl FnOnce(&mut Body)) {
    let before = read(body);
    body.observe(before);
    if body.one_in(3) {
        body.scope(|body| write(body));
    } else {
        unless(body, branch_usually, write);
    }
    let after = read(body);
    body.observe(after);
}

fn rewritten_by_its_class(body: &mut Body) -> Option<()> {
    let class = body.pick(HOLDERS);
    let holder = holder(body, class);
    let rewrite = |body: &mut Body| {
        let value = body.value(INT);
        body.call_virtual(REWRITE, "(I)V", &[holder, value]);
    };
    around(body, |body| read(body, holder), rewrite);
    Some(())
}
