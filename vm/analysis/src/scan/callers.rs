//! The instructions of one calling method, as callers to pose as.

use dalvik_api::Result;
use dalvik_dex::DexFile;
use dalvik_dex::code::Pc;
use dalvik_dex::model::MethodRef;

use super::sites::CallingMethod;
use crate::caller::Caller;
use crate::fault::Fault;
use crate::session::Session;

pub struct Callers<'a> {
    session: &'a Session,
    dex: &'a DexFile,
    pub calling: &'a CallingMethod,
    pub named: MethodRef,
    /// `None` if its class cannot be loaded.
    real: Option<Caller<'a>>,
}

impl<'a> Callers<'a> {
    pub fn new(session: &'a Session, dex: &'a DexFile, calling: &'a CallingMethod) -> Result<Self, Fault> {
        let named = dex.method_ref(calling.method.index)?;
        let fits = |method: &dalvik_core::Method| {
            *method.name() == *named.name && *method.descriptor() == *named.proto.0
        };
        Ok(Self { session, dex, calling, real: Caller::in_class(session, &named.class, fits), named })
    }

    pub fn at(&self, pc: Pc) -> Result<Caller<'a>> {
        self.real.as_ref().map(|caller| Ok(caller.at(pc))).unwrap_or_else(|| {
            let line = self
                .calling
                .method
                .code_offset
                .and_then(|code| self.dex.code_item(code).ok()?.line_at(pc).ok()?);
            let file = self
                .calling
                .class
                .source_file
                .and_then(|file| self.dex.text(file).ok())
                .filter(|_| line.is_some());
            Caller::invented(self.session, &self.named.class, &self.named.name, file, line.or(Some(pc)))
        })
    }
}
