//! Turns what a scan has found into changes to the app's code.

use std::collections::BTreeMap;

use dalvik_api::Result;
use dalvik_dex::code::{Instruction, Op, Pc};
use dalvik_dex::model::{self, MethodRef};
use dalvik_dex::{DexFile, mutf8};
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::{Fields, Lead, Slot};
use super::answer::Answer;
use super::call_index::Route;
use super::conduct::{self, Conduct};
use super::contracts::{self, Sharing};
use super::discover::Decoder;
use super::members::reference;
use super::own::OwnMethod;
use super::single::Scan;
use super::target::Target;
use super::{World, bounds, library};
use crate::rewrite::{Choice, Edits, Literal, MethodEdits, Replacement, SiteEdit, Spare};
use crate::{Datum, Text};

pub fn dex_text(text: &Text) -> model::Text {
    model::Text::from_mutf8(&mutf8::from_units(text.0.iter().copied()))
}

impl<'d> World<'d> {
    pub(super) fn edits(&self, mut decoders: Vec<Decoder<'d>>) -> Result<Edits> {
        decoders.extend(self.decode_wrappers(&decoders)?);
        let mut sites = FxHashMap::<OwnMethod<'d>, BTreeMap<Pc, (&Target<'d>, Vec<&Answer<'d>>)>>::default();
        for Decoder { target, answers } in &decoders {
            for answer in answers {
                let (caller, pc) = answer.path[0];
                let (first, all) = sites.entry(caller).or_default().entry(pc).or_insert((target, Vec::new()));
                all.extend((*first == target).then_some(answer));
            }
        }
        let mut tables = self.table_reads(&decoders);
        tables.keys().for_each(|&reader| _ = sites.entry(reader).or_default());
        let mut edits = Edits::default();
        for (method, sites) in sites {
            let edit = |(&pc, (target, answers)): (&Pc, &(&Target<'d>, Vec<&Answer<'d>>))| {
                Some((pc, self.site_edit(target, answers)?))
            };
            let is_certain = sites
                .values()
                .flat_map(|it| &it.1)
                .all(|it| it.is_certain || !it.is_decoded() || it.path.len() > 1);
            let sites: BTreeMap<_, _> = sites.iter().filter_map(edit).collect();
            let tables = tables.remove(&method).unwrap_or_default();
            if !sites.is_empty() || !tables.is_empty() {
                let spare =
                    method.instructions().filter_map(|it| Some((it.pc, self.spare(method, &it)?))).collect();
                edits.insert(
                    method.dex,
                    method.encoded.index,
                    MethodEdits { sites, tables, spare, is_certain },
                );
            }
        }
        Ok(edits)
    }

    /// The call of a wrapper is the one to replace, so each that returns a string is scanned for itself.
    fn decode_wrappers(&self, decoders: &[Decoder<'d>]) -> Result<Vec<Decoder<'d>>> {
        let (mut wrappers, mut places) = (Vec::new(), FxHashSet::default());
        for answer in decoders.iter().flat_map(|it| &it.answers).filter(|it| it.is_decoded()) {
            if let [.., (wrapper, _), place] = answer.path[..] {
                places.insert(place);
                wrappers.extend((!wrappers.contains(&wrapper)).then_some(wrapper));
            }
        }
        let mut more = Vec::new();
        for wrapper in wrappers.into_iter().filter(|&it| self.members.nature(it).conduct < Conduct::Free) {
            let Some(target) = Target::own(wrapper) else { continue };
            let scan = Scan { patience: 0, ..Scan::new(self, &target, false) };
            let mut answers = scan.collect(&self.calls_of(&target))?;
            answers.retain(|answer| places.contains(&answer.path[0]));
            more.push(Decoder { target, answers });
        }
        Ok(more)
    }

    /// `None` unless every way to the call is known, and ends in strings.
    fn site_edit(&self, target: &Target<'d>, answers: &[&Answer<'d>]) -> Option<SiteEdit> {
        let is_sure = |it: &&Answer<'d>| {
            it.is_decoded() && !it.is_partial && it.path.len() == 1 && it.site.missing.is_empty()
        };
        let (first, _) = answers.split_first().filter(|_| answers.iter().all(is_sure))?;
        // What the platform gives may be this device's alone.
        (target.declared.is_some() || conduct::of(&target.named) == Conduct::Contained).then_some(())?;
        let text = |answer: &&Answer<'d>| match answer.site.outcome.result() {
            Some(Datum::Text(text)) if answer.is_string => Some(dex_text(text)),
            _ => None,
        };
        let is_direct = !matches!(first.route, Route::Reflection | Route::Handle);
        let receiver = usize::from(!target.is_static);
        let replacement = match answers.iter().map(text).collect::<Option<Vec<_>>>() {
            Some(texts) if texts.iter().all(|text| *text == texts[0]) => {
                Replacement::String(texts[0].clone())
            }
            Some(texts) if is_direct => Replacement::OneOf(choices(target, answers, &texts)),
            _ if is_direct && !first.left.is_empty() && answers.iter().all(|it| it.left == first.left) => {
                let strings = first.left.iter().map(|(index, text)| (*index, dex_text(text))).collect();
                Replacement::Elements { position: first.site.changed.first()?.0 + receiver, strings }
            }
            _ => return None,
        };
        let caller = first.path[0].0;
        let call = match first.callee {
            _ if answers.iter().any(|answer| answer.callee != first.callee) => None,
            Some(own) => self.spare_own_call(own, caller),
            None if target.declared.is_none() => self.spare_library_call(&target.named),
            // A stub stands for what the method would do.
            None => None,
        };
        // The arguments of a reflective call are in its third.
        let call = call.filter(|call| is_direct || call.changes.is_empty());
        Some(SiteEdit { replacement, call })
    }

    /// What an instruction does, if it may go once nothing needs it, and its operands are constant.
    fn spare(&self, method: OwnMethod<'d>, instruction: &Instruction) -> Option<Spare> {
        let (members, dex) = (&self.members, method.dex);
        let is_harmless = match instruction.op {
            Op::StaticGet(_) => match members.app().field(dex, instruction.index) {
                Some(field) => {
                    members.state.is_constant(field) && members.starts_quietly(field.class(), method)
                }
                None => members.readable_field(&dex.field_ref(instruction.index).ok()?).is_some(),
            },
            Op::NewInstance => members.starts_quietly(dex.type_descriptor(instruction.index).ok()?, method),
            Op::ConstClass => {
                members.session.loadable(dex.type_descriptor(instruction.index).ok()?).is_some()
            }
            Op::Invoke(_) => return self.spare_call(method, dex, instruction),
            _ => false,
        };
        is_harmless.then(Spare::default)
    }

    fn spare_call(&self, caller: OwnMethod<'d>, dex: &'d DexFile, invoke: &Instruction) -> Option<Spare> {
        let (members, named) = (&self.members, dex.method_ref(invoke.index).ok()?);
        if bounds::covers(&named) {
            return Some(Spare::default());
        }
        let callee = members.callee_made_at((caller, invoke.pc))?;
        match members.own(&callee) {
            Some(own) => self.spare_own_call(own, caller),
            None => self.spare_library_call(&reference(&callee)),
        }
    }

    fn spare_own_call(&self, callee: OwnMethod<'d>, caller: OwnMethod<'d>) -> Option<Spare> {
        self.members.is_silent(callee, caller).then_some(())?;
        let (named, aliases) = (callee.named()?, &self.members.state.aliases);
        let receiver = (!callee.encoded.access.is_static()).then_some(&*named.class);
        let may_change = |&(position, declared): &(usize, &[u8])| {
            let summary = || aliases.summary(callee, Slot::Argument(position), Lead::COPY, Fields::ByHolder);
            library::can_change(declared) && summary().is_none_or(|summary| !summary.changes.is_empty())
                || position == 0 && named.name == "<init>"
        };
        let changes = receiver.into_iter().chain(named.proto.parameters()).enumerate().filter(may_change);
        Some(Spare { changes: changes.map(|(position, _)| position).collect(), ..Spare::default() })
    }

    fn spare_library_call(&self, named: &MethodRef) -> Option<Spare> {
        let is_stub = self.members.app().is_stub(named);
        (conduct::of(named) == Conduct::Contained && !is_stub).then_some(())?;
        let contract = contracts::of(named)?;
        let is_static = self.members.method(named)?.is_static();
        let declared = (!is_static).then_some(&*named.class).into_iter().chain(named.proto.parameters());
        let may_change = |&(position, declared): &(usize, &[u8])| {
            position == 0 && (contract.advances || named.name == "<init>")
                || library::can_change(declared) && contract.changes(position)
        };
        Some(Spare {
            changes: declared.enumerate().filter(may_change).map(|(position, _)| position).collect(),
            returns_new: contract.sharing == Sharing::Nothing,
            returns_first: contract.sharing == Sharing::Returns,
        })
    }
}

/// Each argument by which the texts of a site can be told apart.
fn choices(target: &Target<'_>, answers: &[&Answer<'_>], texts: &[model::Text]) -> Vec<Choice> {
    let choice = |(position, declared): (usize, &[u8])| {
        let mut strings = FxHashMap::default();
        for (answer, text) in answers.iter().zip(texts) {
            let made = answer.made_at.iter().filter(|it| it.0 == position).map(|it| Literal::MadeAt(it.1));
            let written = match (answer.site.arguments.as_ref()?.get(position)?, declared) {
                (&Datum::Integer(number), [_]) => Some(Literal::Number(number)),
                (&Datum::Boolean(flag), [_]) => Some(Literal::Number(flag.into())),
                (Datum::Text(letter), b"C") => Some(Literal::Number((*letter.0.first()?).into())),
                (Datum::Text(text), _) => Some(Literal::String(dex_text(text))),
                (Datum::Null, _) => Some(Literal::Number(0)),
                (_, [_]) => return None,
                _ => None,
            };
            for literal in made.chain(written) {
                (strings.entry(literal).or_insert(text.clone()) == text).then_some(())?;
            }
        }
        Some(Choice { position: position + usize::from(!target.is_static), strings })
    };
    target.named.proto.parameters().enumerate().filter_map(choice).collect()
}
