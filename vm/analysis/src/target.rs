//! Chooses among the overloads that a user names, and finds a receiver.

use std::fmt;

use dalvik_api::{Class, Error, Field, Method, Object, Result, Value};

use crate::Caller;
use crate::argument::{self, Argument};
use crate::read;
use crate::session::{self, Session};

/// The overloads of a method, of which the arguments of each call choose one.
pub struct Target<'s> {
    session: &'s Session,
    spelling: String,
    /// The class that was named, which may have inherited the method.
    class: Class,
    overloads: Vec<Method>,
}

impl<'s> Target<'s> {
    pub(crate) fn find(session: &'s Session, spelling: &str) -> Result<Self> {
        if session::split(spelling).is_some_and(|(_, member)| member.starts_with("<clinit>")) {
            return Err(Error::NotFound(format!(
                "{spelling} cannot be called; it runs when its class is first used"
            )));
        }
        let (class, overloads) = session.methods(spelling)?;
        Ok(Self { session, spelling: spelling.to_owned(), class, overloads })
    }

    /// The overloads of an object's method, which is spelt with no class.
    pub(crate) fn of_object(session: &'s Session, object: &Object, member: &str) -> Result<Self> {
        let class = object.class();
        match session.spelling_of(&class, member) {
            Some(spelling) => Self::find(session, &spelling),
            None => Ok(Self {
                session,
                spelling: format!("{}.{member}", class.name()),
                overloads: class.overloads(member)?,
                class,
            }),
        }
    }

    /// Calls it as `--call` does, with arguments as [`read_value`](crate::read_value) takes them.
    ///
    /// Those that are a `Context` may be left out. The receiver is a Kotlin object's `INSTANCE`, a companion, or
    /// else a new object.
    pub fn call(&self, arguments: &[&str], caller: Option<&Caller<'_>>) -> Result<Value> {
        let given: Vec<_> = arguments.iter().map(|&word| Argument::Word(word.to_owned())).collect();
        self.call_on(None, &given, caller)
    }

    /// The same with any arguments, and on this receiver if there is one.
    pub fn call_on(
        &self,
        object: Option<&Object>,
        arguments: &[Argument],
        caller: Option<&Caller<'_>>,
    ) -> Result<Value> {
        let (method, arguments) = self.choose(arguments)?;
        let receiver = |class: &Class| object.cloned().map_or_else(|| receiver(self.session, class), Ok);
        Caller::pose_if_any(caller, || self.invoke(method, arguments, receiver))
    }

    /// The one overload for which the arguments can best be read, and their values.
    pub(crate) fn choose(&self, given: &[Argument]) -> Result<(&Method, Vec<Value>)> {
        let (vm, context) = (&self.session.vm, Argument::Null);
        let (mut fitting, mut faults) = (Vec::new(), Vec::new());
        for method in &self.overloads {
            let types = method.parameter_types();
            let Some(all) = self.with_contexts(&types, given, &context) else { continue };
            let distance: usize =
                all.iter().zip(&types).map(|(argument, wanted)| argument.distance_to(wanted)).sum();
            let cost = (all.len() - given.len(), distance);
            let has_collection = types.iter().any(|wanted| wanted.starts_with("java.util."));
            let types = if has_collection { argument::parameter_types(method) } else { types };
            let read = |(position, (argument, wanted)): (usize, (&Argument, String))| {
                argument.read(vm, &wanted).map_err(|error| read::of_argument(position, error))
            };
            match all.into_iter().zip(types).enumerate().map(read).collect::<Result<Vec<_>>>() {
                Ok(arguments) => fitting.push((cost, method, arguments)),
                Err(Error::Mismatch(fault)) => {
                    faults.push(format!("{}: {fault}", self.session.describe(method)))
                }
                Err(error) => return Err(error),
            }
        }
        let least = fitting.iter().map(|&(cost, ..)| cost).min();
        fitting.retain(|&(cost, ..)| Some(cost) == least);
        match (fitting.len(), faults.len()) {
            (1, _) => {
                Ok(fitting.pop().map(|(_, method, arguments)| (method, arguments)).expect("there is one"))
            }
            (0, 0) => {
                let (spelling, count) = (&self.spelling, given.len());
                let noun = if count == 1 { "argument" } else { "arguments" };
                let all: String = self
                    .overloads
                    .iter()
                    .map(|method| format!("\n  {}", self.session.describe(method)))
                    .collect();
                Err(Error::Mismatch(format!("{spelling} does not take {count} {noun}; there is{all}")))
            }
            (0, 1) => Err(Error::Mismatch(faults.remove(0))),
            (0, _) => {
                Err(Error::Mismatch(format!("the arguments fit no overload:\n  {}", faults.join("\n  "))))
            }
            _ => Err(self.session.ambiguous(&self.spelling, fitting.iter().map(|&(_, method, _)| method))),
        }
    }

    /// An argument for each parameter, if the count is right. Those that are a `Context` may all be left out.
    fn with_contexts<'a>(
        &self,
        types: &[String],
        given: &'a [Argument],
        context: &'a Argument,
    ) -> Option<Vec<&'a Argument>> {
        let mut rest = given.iter();
        let mut next =
            |wanted: &String| match given.len() < types.len() && read::is_context(&self.session.vm, wanted) {
                true => Some(context),
                false => rest.next(),
            };
        let all = types.iter().map(&mut next).collect::<Option<_>>()?;
        rest.next().is_none().then_some(all)
    }

    pub(crate) fn invoke(
        &self,
        method: &Method,
        mut arguments: Vec<Value>,
        receiver: impl FnOnce(&Class) -> Result<Object>,
    ) -> Result<Value> {
        if !method.is_static() && method.name() != "<init>" {
            arguments.insert(0, receiver(&self.class)?.into());
        }
        method.call(&arguments)
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.overloads).finish()
    }
}

/// A Kotlin object's `INSTANCE`, a companion's field in its outer class, or else a new object.
pub fn receiver(session: &Session, class: &Class) -> Result<Object> {
    let name = class.name();
    let original = session.mapping.original_class(&name);
    let instance = |field: Field| match field.is_static() && field.type_name() == name {
        true => field.get(None).map(Value::into_object),
        false => Ok(None),
    };
    let companion = original.rsplit_once('$').map(|(outer, simple)| format!("{outer}.{simple}"));
    for spelling in [format!("L{original};->INSTANCE")].into_iter().chain(companion) {
        if let Some(singleton) = session.field(&spelling).map_or(Ok(None), |(_, field)| instance(field))? {
            return Ok(singleton);
        }
    }
    match class.new_object(&[]) {
        Err(Error::Mismatch(_) | Error::NotFound(_)) => {
            // A shrinker renames `INSTANCE`, and may remove the constructor.
            let mut own: Vec<_> = class
                .fields()
                .into_iter()
                .filter(|field| field.is_static() && field.type_name() == name)
                .collect();
            let only = own.pop().filter(|_| own.is_empty()).map_or(Ok(None), instance)?;
            only.ok_or_else(|| {
                Error::Mismatch(format!(
                    "the member is not static, and {original} has neither an INSTANCE nor a constructor with no parameters"
                ))
            })
        }
        outcome => outcome,
    }
}
