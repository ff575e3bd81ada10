//! Makes one call of the scanned method, and says what came of it.

use dalvik_api::{Class, Error, Exception, Method, Object, Result, Value as Java, Vm};
use dalvik_dex::code::Pc;
use dalvik_dex::model::MethodRef;
use dalvik_engine::inside::InsideClass;
use dalvik_jit::ir::Value;

use super::call_index::{Place, Route};
use super::callers::{self, pose_as_all};
use super::evaluate::{Cause, Evaluator, Known, Unknown, as_arguments, is_context};
use super::own::OwnMethod;
use super::single::Scan;
use super::sources::Source;
use super::{Site, indirect, library};
use crate::caller::Caller;
use crate::{Datum, Outcome, Text, outcome, read};

const REFLECTIVE_CALL: [&str; 3] =
    ["Ljava/lang/reflect/Method;", "invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;"];

/// A site, with what it takes to make it again or to rewrite it.
pub struct Answer<'d> {
    pub site: Site,
    /// The call of the scanned method, and then that of each wrapper.
    pub path: Vec<Place<'d>>,
    pub route: Route,
    /// The method that has run, if it is the app's.
    pub callee: Option<OwnMethod<'d>>,
    /// Whether the result is a `String`.
    pub is_string: bool,
    /// The strings that it has left in an array, by their indices, if that is all that it has changed.
    pub left: Vec<(usize, Text)>,
    /// The instructions that may have made the arguments, each with the argument's position.
    pub made_at: Vec<(usize, Pc)>,
    /// Whether all that the arguments take is known never to throw.
    pub is_certain: bool,
    /// Whether the call may also be made in ways that have no answer here, or go to another method.
    pub is_partial: bool,
}

/// One call to be made.
pub struct Attempt<'e, 'a, 'd> {
    pub evaluator: &'e Evaluator<'a, 'd>,
    pub call: Value,
    /// The callers above the site's own.
    pub outer: Vec<Caller<'d>>,
    /// What [`Scan::inputs`] names, as far as it is known.
    pub values: Vec<Option<Java>>,
}

impl<'d> Answer<'d> {
    /// The call that the line is for.
    pub fn place(&self) -> Place<'d> {
        self.path[self.path.len() - 1]
    }

    pub fn is_decoded(&self) -> bool {
        self.site.outcome.result().is_some()
    }

    pub fn retract(&mut self, why: &str) {
        (self.site.outcome, self.site.doubt) = (Outcome::NotConstant, Some(why.into()));
        self.site.changed.clear();
    }
}

impl<'d> Scan<'_, 'd> {
    /// One that says nothing yet.
    pub(super) fn new_answer(&self, path: Vec<Place<'d>>, route: Route) -> Answer<'d> {
        let mut names = path.iter().rev().map(|place| Text::from(self.world.name_of(place.0)));
        let site = Site {
            decoder: self.label.clone(),
            caller: names.next().expect("a path has a site"),
            offset: path[path.len() - 1].1,
            via: names.collect(),
            variants: None,
            arguments: None,
            constant_arguments: Vec::new(),
            doubt: None,
            outcome: Outcome::NotConstant,
            changed: Vec::new(),
            missing: Vec::new(),
        };
        let (left, made_at) = Default::default();
        Answer {
            site,
            path,
            route,
            callee: None,
            is_string: false,
            left,
            made_at,
            is_certain: false,
            is_partial: false,
        }
    }

    /// Runs `body` within the limit, and puts any failure in the answer. The end of the VM stays an error.
    pub(super) fn complete(
        &self,
        answer: &mut Answer<'d>,
        body: impl FnOnce(&mut Answer<'d>) -> Known<()>,
    ) -> Result<()> {
        let session = self.world.members.session;
        let ended = outcome::within(session, self.limit, || Ok(body(answer)));
        if let Err(error) | Ok(Err(Unknown::Failed(error))) = ended {
            (answer.site.outcome, answer.site.doubt) =
                (Outcome::of_failure(session, error, self.limit)?, None);
        }
        answer.site.missing = session.missing.lock().take();
        Ok(())
    }

    /// Shows the arguments that are known, and says why one of the values is not.
    pub(super) fn give_up(
        &self,
        answer: &mut Answer<'d>,
        values: Vec<Option<Java>>,
        (position, cause): (Option<usize>, &Cause),
    ) -> Known<()> {
        self.show(answer, values)?;
        let subject = match position.map(|position| position.checked_sub(self.target.has_receiver().into())) {
            None => "the method that is called".to_owned(),
            Some(None) => "the receiver".to_owned(),
            Some(_) if answer.route == Route::Reflection => "the array of arguments".to_owned(),
            Some(Some(position)) => format!("argument {position}"),
        };
        answer.site.doubt = Some(self.world.explain_cause(&subject, cause).into());
        match cause {
            Cause::Failed(error) => Err(Unknown::Failed(Error::clone(error))),
            _ => Ok(()),
        }
    }

    /// Puts the arguments in the answer. Returns the receiver, if that is among the values, and all of them.
    fn show(&self, answer: &mut Answer<'d>, mut values: Vec<Option<Java>>) -> Known<Option<Vec<Java>>> {
        let (vm, proto) = (&self.world.members.session.vm, &self.target.named.proto);
        let receiver = self.wants_receiver(answer.route).then(|| values.remove(0));
        let arguments = match (answer.route, values.first()) {
            (Route::Reflection, Some(Some(array))) => {
                indirect::unpack(array, proto.parameters())?.into_iter().map(Some).collect()
            }
            (Route::Reflection, _) => return Ok(None),
            _ => as_arguments(vm, proto, false, values)?,
        };
        let mut shown = Vec::new();
        // They are copied now, since a decoder may work in place.
        for (position, (argument, declared)) in arguments.iter().zip(proto.parameters()).enumerate() {
            match argument {
                Some(_) if is_context(vm, declared) => {
                    shown.push((position, Datum::Text(read::CONTEXT.into())))
                }
                Some(argument) => shown.push((position, Datum::of(vm, argument)?)),
                None => {}
            }
        }
        match shown.len() == arguments.len() {
            true => answer.site.arguments = Some(shown.into_iter().map(|(_, datum)| datum).collect()),
            false => answer.site.constant_arguments = shown,
        }
        Ok(receiver.into_iter().chain(arguments).collect())
    }

    pub(super) fn decode(&self, answer: &mut Answer<'d>, attempt: Attempt<'_, '_, 'd>) -> Known<()> {
        let Attempt { evaluator, call, outer, values } = attempt;
        let (members, session) = (&self.world.members, self.world.members.session);
        let mut arguments = self.show(answer, values)?.ok_or(Unknown::Varies)?;
        let method = self.method.as_ref().ok_or_else(|| self.absence())?;
        if self.target.has_receiver() && !self.wants_receiver(answer.route) {
            let Some(state) = &self.common_state else {
                answer.site.doubt = Some(self.world.explain_cause("the receiver", &Cause::Parameter).into());
                return Ok(());
            };
            state.iter().try_for_each(|&source| self.require(answer, evaluator, source, call))?;
            arguments.insert(0, self.common_receiver()?);
        }
        answer.callee = members.selected(method, &arguments).and_then(|selected| members.own(&selected));
        if let Some(own) = answer.callee {
            self.require(answer, evaluator, Source::Method(own), call)?;
        }

        let [class, name, proto] = REFLECTIVE_CALL;
        let reflective = (answer.route == Route::Reflection).then(|| MethodRef::new(class, name, proto));
        let mut posed = Vec::from_iter(reflective.and_then(|named| callers::real(session, &named)));
        posed.push(evaluator.callers.at(answer.path[0].1)?);
        posed.extend(outer);
        let given = &arguments[usize::from(self.target.has_receiver()).min(arguments.len())..];
        let is_watched =
            self.target.named.proto.return_type().len() == 1 && self.target.named.name != "<init>";
        let contents =
            || given.iter().take_while(|_| is_watched).map(|it| contents(&session.vm, it)).collect();
        let before: Result<Vec<_>> = contents();
        let result = self.world.with_libraries(|| pose_as_all(&posed, &mut || method.call(&arguments)));
        let result = result.map_err(Unknown::Failed)?;
        let (before, after) = (before?, contents()?);
        answer.site.changed =
            (0..).zip(after).filter(|(position, after)| before[*position] != *after).collect();
        if let [(position, Datum::Array(after))] = &answer.site.changed[..]
            && let (Java::Object(array), Datum::Array(before)) = (&given[*position], &before[*position])
        {
            answer.left = strings_left(array, before, after).unwrap_or_default();
        }
        answer.is_string = is_string(&result);
        answer.site.outcome =
            Outcome::Returned { result: Datum::of(&session.vm, &result).map_err(Unknown::Failed)? };
        Ok(())
    }

    /// Fails, and says why, unless what a call depends on by way of `source` is known.
    fn require(
        &self,
        answer: &mut Answer<'d>,
        at: &Evaluator<'_, 'd>,
        source: Source<'d>,
        call: Value,
    ) -> Known<()> {
        let why = match self.world.members.state.basis_in_call(source) {
            Err(doubt) => self.world.explain_doubt(doubt).ok_or(Unknown::Varies)?,
            // The passes do not watch it.
            Ok(basis) if !basis.changes.is_within(&self.changes) => {
                "state that an override or a callback changes".into()
            }
            Ok(_) if at.require_known(source, call).is_ok() => return Ok(()),
            Ok(_) => "a field whose class may not be done initializing".into(),
        };
        answer.site.doubt = Some(format!("it depends on {why}").into());
        Err(Unknown::Varies)
    }

    /// What a call throws of a method that cannot be had.
    fn absence(&self) -> Unknown {
        let named = self.world.original(&self.target.named);
        let exception = match self.world.members.session.loadable(&self.target.named.class) {
            Some(_) => Exception::new("java.lang.NoSuchMethodError", &named.as_smali()),
            None => Exception::new("java.lang.NoClassDefFoundError", &named.class),
        };
        Unknown::Failed(exception.into())
    }

    pub(super) fn common_receiver(&self) -> Result<Java> {
        if let Some(receiver) = self.common_receiver.get() {
            return Ok(receiver.clone());
        }
        let class = self.method.as_ref().map(Method::class).expect("only a method has common state");
        let made = crate::target::receiver(self.world.members.session, &class)?;
        Ok(self.common_receiver.get_or_init(|| made.into()).clone())
    }
}

fn is_string(value: &Java) -> bool {
    matches!(value, Java::Object(object) if object.class().runtime_class().descriptor() == library::STRING)
}

/// What an argument holds that a call could change; null if that is nothing.
fn contents(vm: &Vm, value: &Java) -> Result<Datum> {
    let Java::Object(object) = value else { return Ok(Datum::Null) };
    let class = object.class();
    let is_own = |class: &Class| !class.runtime_class().loader().is_boot();
    match class.runtime_class().descriptor() {
        b"[C" => Ok(Datum::Text(Text(object.to_vec()?))),
        [b'[', ..] => Datum::of(vm, value),
        _ if is_own(&class) => {
            let lineage = std::iter::successors(Some(class.clone()), Class::superclass).take_while(is_own);
            let fields = lineage.flat_map(|class| class.fields()).filter(|field| !field.is_static());
            fields
                .map(|field| Datum::of(vm, &field.get(Some(object))?))
                .collect::<Result<_>>()
                .map(Datum::Array)
        }
        named if library::is_builder(named) || named.starts_with(b"Ljava/util/") => Datum::of(vm, value),
        _ => Ok(Datum::Null),
    }
}

fn strings_left(array: &Object, before: &[Datum], after: &[Datum]) -> Option<Vec<(usize, Text)>> {
    let changed = (0..).zip(after).filter(|&(index, after)| before.get(index) != Some(after));
    let string = |(index, after): (usize, &Datum)| match after {
        Datum::Text(text) if is_string(&array.get(index).ok()?) => Some((index, text.clone())),
        _ => None,
    };
    changed.map(string).collect()
}
