//! Finds the decoders: the methods that turn constants into text which the constants do not show.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use dalvik_api::Result;
use dalvik_dex::code::Op;
use dalvik_dex::model::{MethodRef, Proto};
use dalvik_dex::mutf8;
use rustc_hash::FxHashSet;

use super::World;
use super::answer::Answer;
use super::call_index::{Found, Route};
use super::conduct::Conduct;
use super::effects::Nature;
use super::evaluate::is_context;
use super::legibility::{hidden_texts, looks_encoded, text_in};
use super::library::{self, OBJECT, STRING};
use super::own::OwnMethod;
use super::single::{Order, Scan};
use super::target::Target;
use crate::{Outcome, Site};

/// A method is given up after this many sites with no hidden text, or this many that have failed.
const MOST_FRUITLESS: usize = 24;
const MOST_FAILURES: usize = 8;
/// The same for the calls of wrappers at one site.
const PATIENCE: usize = 8;
/// A method that does nothing that decoders do must give this many different texts.
const FEWEST_PLAIN_TEXTS: usize = 4;
/// The most methods that are remarked on as decoders that would not run.
const MOST_SUSPECTS: usize = 5;

/// What has been found of one method.
pub struct Decoder<'d> {
    pub target: Target<'d>,
    pub answers: Vec<Answer<'d>>,
}

impl<'d> World<'d> {
    /// In order of how many texts they reveal.
    pub(super) fn discover(&self) -> Result<Vec<Decoder<'d>>> {
        let (mut decoders, mut suspects) = (Vec::new(), Vec::new());
        let candidates =
            self.calls.methods.iter().filter(|&&it| self.is_candidate(it)).filter_map(|&it| Target::own(it));
        for target in self.in_working_order(candidates.collect()) {
            let found = self.calls_of(&target);
            let Some(own) = target.declared.filter(|_| !found.is_empty()) else { continue };
            let (found, nature) = (without_strays(&target, found), self.members.nature(own));
            let sample = self.sample(&target, &found, nature)?;
            let is_promising = hidden_texts(&sample).next().is_some();
            let answers = match (is_promising, nature.scrambles) {
                (false, _) => sample,
                (true, true) => Scan::new(self, &target, true).collect(&found)?,
                // Most such methods only give the names of things, and are called from everywhere.
                (true, false) => Scan::new(self, &target, true).into_trial(PATIENCE).collect(&found)?,
            };
            if is_promising && self.is_decoder(&answers, nature) {
                self.note_decoded(&answers);
                decoders.push(Decoder { target, answers });
            } else if nature.scrambles && !answers.iter().any(Answer::is_decoded) {
                let count: usize = found.iter().map(|found| found.calls.len()).sum();
                let is_suspect = |site: &Site| {
                    site.arguments
                        .as_ref()
                        .is_some_and(|all| own.is_native() || all.iter().any(looks_encoded))
                };
                let site = answers.into_iter().map(|answer| answer.site).find(is_suspect);
                suspects.extend(site.map(|site| (Reverse(count), own, site)));
            }
        }
        for target in self.text_makers() {
            let answers = self.decode_in_place(&target)?;
            decoders.push(Decoder { target, answers });
        }
        // Inside a decoder or a wrapper, a call of its helper is no site of the app's.
        let decoded =
            decoders.iter().flat_map(|decoder| &decoder.answers).filter(|answer| answer.is_decoded());
        let wrappers = decoded.flat_map(|answer| &answer.path[..answer.path.len() - 1]).map(|place| place.0);
        let found: FxHashSet<_> =
            decoders.iter().filter_map(|it| it.target.declared).chain(wrappers).collect();
        for Decoder { answers, .. } in &mut decoders {
            answers.retain(|answer| answer.is_decoded() || !found.contains(&answer.place().0));
        }
        self.drop_covered(&mut decoders);
        decoders.sort_by_cached_key(|decoder| Reverse(hidden_texts(&decoder.answers).count()));
        suspects.sort_by_key(|&(count, ..)| count);
        for (Reverse(count), method, site) in suspects.into_iter().take(MOST_SUSPECTS) {
            let why = site
                .doubt
                .as_ref()
                .map_or_else(|| format!("it ends in {}", site.outcome), ToString::to_string);
            self.members
                .session
                .remark(&format!("{} may be a decoder, with {count} calls, but {why}", self.name_of(method)));
        }
        Ok(decoders)
    }

    /// The first answers, up to one with hidden text, or until there is no hope of that.
    fn sample(&self, target: &Target<'d>, found: &[Found<'d>], nature: Nature) -> Result<Vec<Answer<'d>>> {
        let (mut answers, patience) = (Vec::new(), if nature.scrambles { PATIENCE } else { PATIENCE / 4 });
        Scan::new(self, target, true).into_trial(patience).sample(found, &mut |mut more| {
            let is_found = hidden_texts(&more).next().is_some();
            answers.append(&mut more);
            let failed = answers.iter().filter(|it| !it.is_decoded() && it.site.arguments.is_some());
            let is_hopeless = answers.len() >= MOST_FRUITLESS
                || failed.clone().any(|it| matches!(it.site.outcome, Outcome::Timeout { .. }))
                || failed.count() >= MOST_FAILURES;
            if is_found || is_hopeless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(answers)
    }

    /// Whether it takes constants, gives text, and can be run with no harm done.
    fn is_candidate(&self, method: OwnMethod<'d>) -> bool {
        let is_called = || self.calls.may_call(method) || self.indirect_calls().contains_key(&method);
        let named = (!method.name().starts_with(b"<") && !method.is_abstract() && is_called())
            .then(|| method.named());
        let Some(shape) = named.flatten().and_then(|named| self.shape(&named.proto)) else { return false };
        let is_plain = shape == Shape::Plain;
        // What takes nothing is a site of some other decoder, unless it is native or its receiver holds the secret.
        if shape == Shape::TakesNothing && method.encoded.access.is_static() && !method.is_native() {
            return false;
        }
        let nature = self.members.nature(method);
        nature.conduct < Conduct::Free
            && (is_plain || nature.scrambles)
            && !self.members.app().is_stubbed(method)
    }

    fn shape(&self, proto: &Proto) -> Option<Shape> {
        let is_text = |it: &[u8]| matches!(it, STRING | b"Ljava/lang/CharSequence;");
        let is_data =
            |it: &[u8]| is_text(it) || it.len() <= 2 || it == OBJECT || it == b"[Ljava/lang/String;";
        let is_holder = |it: &[u8]| {
            matches!(it, b"[Ljava/lang/Object;" | b"[Ljava/lang/String;" | b"[C" | b"[B")
                || library::is_builder(it)
                || self.members.app().class(it).is_some()
        };
        let parameters = || proto.parameters().filter(|it| !is_context(&self.members.session.vm, it));
        let others = parameters().filter(|it| !is_data(it));
        match proto.return_type() {
            b"V" | b"I" => {
                let is_secret = |it: &[u8]| {
                    is_text(it) || matches!(it, b"[B" | b"[C" | b"[I" | b"J" | b"I" | b"S" | b"B")
                };
                let fits = parameters().any(is_holder) && parameters().next().is_some_and(is_secret);
                (fits && others.clone().count() <= 1 && others.clone().all(is_holder))
                    .then_some(Shape::Unusual)
            }
            _ if others.clone().any(|it| it != b"[Ljava/lang/Object;") => None,
            result if is_text(result) && parameters().next().is_none() => Some(Shape::TakesNothing),
            result if is_text(result) => Some(Shape::Plain),
            OBJECT | b"[C" | b"[B" => parameters().any(|it| it != OBJECT).then_some(Shape::Unusual),
            _ => None,
        }
    }

    fn is_decoder(&self, answers: &[Answer<'d>], Nature { scrambles, has_tables, .. }: Nature) -> bool {
        let texts: Vec<_> = hidden_texts(answers).collect();
        let decoded = answers.iter().filter(|answer| answer.is_decoded()).count();
        let is_literal = |text: &String| {
            let text = mutf8::encode(text);
            self.members.app().files.iter().any(|dex| matches!(dex.find_string(&text), Ok(Some(_))))
        };
        let is_striking = scrambles
            || has_tables && !texts.iter().all(is_literal)
            || texts.iter().collect::<FxHashSet<_>>().len() >= FEWEST_PLAIN_TEXTS;
        // Some obfuscators add calls that are never made, whose results are nonsense.
        !texts.is_empty() && is_striking && 3 * texts.len() >= decoded
    }

    /// The library's methods that end a decoder which has been inlined.
    fn text_makers(&self) -> Vec<Target<'d>> {
        let makes_text = |MethodRef { class, name, proto }: &MethodRef| match (&**class, &**name) {
            (STRING, _) => proto.parameters().next().is_some_and(|first| first.len() == 2),
            (class, name) => library::is_builder(class) && name == b"toString",
        };
        let callees =
            self.calls.callees(|name| matches!(name, b"<init>" | b"valueOf" | b"copyValueOf" | b"toString"));
        let mut seen = FxHashSet::default();
        let makers = callees.into_iter().filter(|(named, _)| makes_text(named) && seen.insert(named.clone()));
        makers.map(|(named, is_static)| Target { named, declared: None, is_static }).collect()
    }

    /// The answers at the sites where all of them are text that the calling method does not show.
    fn decode_in_place(&self, target: &Target<'d>) -> Result<Vec<Answer<'d>>> {
        let mut found = self.calls.find(&self.members, target, Vec::new());
        if library::is_builder(&target.named.class) {
            let spellers: FxHashSet<_> = self.calls.callers_of_char_append().collect();
            found.retain(|it| spellers.contains(&it.caller) && self.members.scrambles_in_place(it.caller));
        }
        let is_hidden = |answer: &Answer<'d>| {
            let (caller, text) = (answer.path[0].0, answer.site.outcome.result().and_then(text_in));
            let strings = caller.instructions().filter(|it| it.op == Op::ConstString);
            let mut literals =
                strings.filter_map(|it| caller.dex.string(it.index).ok()).filter(|it| it.len() > 3);
            let is_spelt = library::is_builder(&target.named.class);
            text.is_some_and(|text| {
                !is_spelt || !literals.any(|it| text.starts_with(&*mutf8::decode_lossy(it)))
            })
        };
        let mut kept = Vec::new();
        Scan::new(self, target, true).into_trial(0).answer_all(
            &found,
            &Order::PLAIN,
            &mut |mut answers| {
                if answers.iter().all(is_hidden) {
                    kept.append(&mut answers);
                }
                ControlFlow::Continue(())
            },
        )?;
        Ok(kept)
    }
}

/// Every object has a `toString`, and that is called everywhere.
fn without_strays<'d>(target: &Target<'d>, mut found: Vec<Found<'d>>) -> Vec<Found<'d>> {
    if target.named.proto.parameters().next().is_none() {
        found.iter_mut().for_each(|found| found.calls.retain(|call| call.route != Route::Foreign));
        found.retain(|found| !found.calls.is_empty());
    }
    found
}

#[derive(PartialEq)]
enum Shape {
    /// It takes data, and returns a string.
    Plain,
    TakesNothing,
    /// It returns an array, or leaves its result in an argument.
    Unusual,
}
