//! The instructions of one calling method, as callers to pose as.

use std::cell::OnceCell;

use dalvik_api::Result;
use dalvik_dex::code::Pc;
use dalvik_dex::model::MethodRef;

use super::own::OwnMethod;
use crate::caller::Caller;
use crate::fault::Fault;
use crate::session::Session;

pub struct Callers<'d> {
    session: &'d Session,
    method: OwnMethod<'d>,
    /// `None` if its class cannot be loaded.
    real: OnceCell<Option<Caller<'d>>>,
}

/// The start of a method, if its class can be loaded.
pub fn real<'d>(session: &'d Session, named: &MethodRef) -> Option<Caller<'d>> {
    Caller::in_class(session, &named.class, |it| {
        *it.name() == *named.name && *it.descriptor() == *named.proto.0
    })
}

/// Runs `body` below these callers, of which the nearest comes first.
pub fn pose_as_all<T>(callers: &[Caller<'_>], body: &mut dyn FnMut() -> Result<T>) -> Result<T> {
    match callers.split_last() {
        Some((oldest, rest)) => oldest.pose(|| pose_as_all(rest, body)),
        None => body(),
    }
}

impl<'d> Callers<'d> {
    pub fn new(session: &'d Session, method: OwnMethod<'d>) -> Self {
        Self { session, method, real: OnceCell::new() }
    }

    pub fn at(&self, pc: Pc) -> Result<Caller<'d>> {
        if let Some(caller) = self.real.get_or_init(|| real(self.session, &self.method.named()?)) {
            return Ok(caller.at(pc));
        }
        let (method, dex) = (self.method, self.method.dex);
        let line = method.encoded.code_offset.and_then(|code| dex.code_item(code).ok()?.line_at(pc).ok()?);
        let class = dex.find_class(method.class()).map_err(Fault::from)?;
        let file = class.and_then(|class| dex.text(class.source_file?).ok()).filter(|_| line.is_some());
        Caller::invented(self.session, method.class(), method.name(), file, line.or(Some(pc)))
    }
}
