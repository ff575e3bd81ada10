//! Tables of strings that a class's initializer decodes in a loop, and that the code then reads with no call.

use std::rc::Rc;

use dalvik_dex::code::{Op, Pc};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use super::app::OwnClass;
use super::discover::Decoder;
use super::edits::dex_text;
use super::own::{OwnField, OwnMethod};
use crate::rewrite::Table;
use crate::{Datum, outcome};

impl<'d> World<'d> {
    /// For each method, the instructions that load such a table once it is complete.
    pub(super) fn table_reads(
        &self,
        decoders: &[Decoder<'d>],
    ) -> FxHashMap<OwnMethod<'d>, FxHashMap<Pc, Table>> {
        let (app, references) = (self.members.app(), &self.members.state.aliases.references);
        let answers =
            decoders.iter().flat_map(|decoder| &decoder.answers).filter(|answer| answer.is_decoded());
        let callers: FxHashSet<_> = answers.map(|answer| answer.place().0).collect();
        let classes: FxHashSet<_> = callers.iter().map(|caller| caller.class()).collect();
        let mut reads = FxHashMap::<_, FxHashMap<_, _>>::default();
        for initializer in classes.into_iter().filter_map(|class| app.initializer(class)) {
            let fields = app.class(initializer.class()).into_iter().flat_map(OwnClass::fields);
            for field in fields.filter(|it| it.is_static() && it.descriptor() == b"[Ljava/lang/String;") {
                let early = references.tree_with_initializers(initializer);
                let is_decoded = references.tree(initializer).iter().any(|method| callers.contains(method));
                let Some(table) = is_decoded.then(|| self.table(field)).flatten() else { continue };
                for &user in
                    references.users(field).unwrap_or_default().iter().filter(|it| !early.contains(it))
                {
                    let loads = user.instructions().filter(|it| matches!(it.op, Op::StaticGet(_)));
                    for load in loads.filter(|it| app.field(user.dex, it.index) == Some(field)) {
                        reads.entry(user).or_default().insert(load.pc, Rc::clone(&table));
                    }
                }
            }
        }
        reads
    }

    fn table(&self, field: OwnField<'d>) -> Option<Table> {
        let (members, session) = (&self.members, self.members.session);
        let field = members.state.is_constant(field).then(|| members.field(&field.named()?))??;
        let read = outcome::within(session, Some(self.limit()), || Datum::of(&session.vm, &field.get(None)?));
        let (Ok(Datum::Array(elements)), []) = (read, &session.missing.lock().take()[..]) else {
            return None;
        };
        Some(
            elements
                .iter()
                .map(|it| if let Datum::Text(text) = it { Some(dex_text(text)) } else { None })
                .collect(),
        )
    }
}
