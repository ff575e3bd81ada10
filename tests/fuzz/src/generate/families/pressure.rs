//! More live values than the machine has registers.

use super::Family;
use super::loops::Count;
use crate::generate::body::Body;

pub(super) const FAMILY: Family = Family { statements: &[crowd], values: &[] };

/// Beyond this register, a method is crowded enough.
const CROWDED: u16 = 40;

/// Many variables that stay live across other statements, and are changed in a loop.
fn crowd(body: &mut Body) -> Option<()> {
    let count = (body.code.top < CROWDED).then(|| body.between(6, 22))?;
    let mut variables: Vec<_> = (0..count).map(|_| body.declare_any()).collect();
    body.block();
    if let Some(count) = Count::any(body).filter(|_| body.one_in(2)) {
        count.emit(body, |body, _| (0..3).for_each(|_| body.block()));
    }
    body.random().shuffle(&mut variables);
    variables.into_iter().for_each(|variable| body.scope(|body| body.observe(variable)));
    Some(())
}
