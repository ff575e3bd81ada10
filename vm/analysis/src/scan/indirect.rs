//! Calls by reflection or by a method handle, where the class and the name that were looked up are constant.

use std::rc::Rc;

use dalvik_api::{Object, Result, Value as Java};
use dalvik_dex::descriptor;
use dalvik_dex::model::Text;
use dalvik_dex::mutf8;
use dalvik_jit::ir::{Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use super::call_index::{Call, Route};
use super::code::ScannedCode;
use super::evaluate::Evaluator;
use super::members::Members;
use super::own::OwnMethod;
use super::reflection;
use crate::{outcome, read};

/// How many values are looked through for the lookup that has found a method.
const MOST_VALUES: usize = 64;

/// The calls of each of the app's methods, with the numbers of their callers.
pub type IndirectCalls<'d> = FxHashMap<OwnMethod<'d>, Vec<(u32, Call)>>;

impl<'d> World<'d> {
    pub(super) fn find_indirect_calls(&self) -> IndirectCalls<'d> {
        let (members, mut all) = (&self.members, IndirectCalls::default());
        let reflective = self.calls.calls_in("Ljava/lang/reflect/Method;", &["invoke"]);
        let by_handle = self.calls.calls_in("Ljava/lang/invoke/MethodHandle;", &["invoke", "invokeExact"]);
        for (route, calls) in [(Route::Reflection, reflective), (Route::Handle, by_handle)] {
            for (caller, pc) in calls {
                let find = || {
                    let code = members.state.aliases.code(self.calls.methods[caller as usize])?;
                    let (call, invoke) =
                        code.call_at(pc).and_then(|call| Some((call, code.invoke(call)?)))?;
                    let method = method_in(members, Rc::clone(&code), code.graph.input(call, 0))?;
                    // Any other call of a handle converts its arguments.
                    let is_exact = || {
                        code.method.dex.proto(invoke.proto.into()).ok() == method.named().map(|it| it.proto)
                    };
                    (route == Route::Reflection || is_exact()).then_some(method)
                };
                if let Ok(Some(method)) =
                    outcome::within(members.session, Some(self.trial_limit()), || Ok(find()))
                {
                    all.entry(method).or_default().push((caller, Call { pc, route }));
                }
            }
        }
        all
    }
}

/// The one method that a value stands for, unless it is null.
fn method_in<'d>(members: &Members<'d>, code: Rc<ScannedCode<'d>>, value: Value) -> Option<OwnMethod<'d>> {
    let aliases = &members.state.aliases;
    let (mut work, mut seen, mut found) = (vec![(code, value)], FxHashSet::default(), None);
    while let Some((code, value)) = work.pop() {
        let (graph, value) = (&code.graph, code.graph.origin(value));
        if graph.is_null(value) || !seen.insert((code.method, value)) {
            continue;
        }
        (seen.len() < MOST_VALUES).then_some(())?;
        match graph.op(value) {
            Op::Phi => work.extend(graph.inputs(value).iter().map(|&input| (Rc::clone(&code), input))),
            Op::Load(_) if code.is_static(value) => {
                let (field, references) = (aliases.field(&code, value)?, &aliases.references);
                for &user in
                    references.users(field)?.iter().filter(|&&it| references.app.stores_to(it, field))
                {
                    let code = aliases.code(user)?;
                    let is_store =
                        |&&it: &&Value| code.is_store(it) && aliases.field(&code, it) == Some(field);
                    work.extend(
                        code.instructions
                            .iter()
                            .filter(is_store)
                            .map(|&it| (Rc::clone(&code), code.stored_value(it))),
                    );
                }
            }
            Op::Call(_) => match (&aliases.targets(&code, value), code.callee(value)?) {
                (targets, _) if !targets.is_open && targets.library.is_none() && targets.own.len() == 1 => {
                    let code = aliases.code(targets.own[0])?;
                    let returns = code.instructions.iter().filter(|&&it| code.graph.op(it) == Op::Return);
                    work.extend(returns.map(|&it| (Rc::clone(&code), code.graph.input(it, 0))));
                }
                (_, callee) => {
                    let method = looked_up(members, &code, value, (&callee.class, &callee.name))?;
                    (*found.get_or_insert(method) == method).then_some(())?;
                }
            },
            _ => return None,
        }
    }
    found
}

fn looked_up<'d>(
    members: &Members<'d>,
    code: &Rc<ScannedCode<'d>>,
    lookup: Value,
    callee: (&[u8], &[u8]),
) -> Option<OwnMethod<'d>> {
    let (class, name, types) = match (callee, code.graph.inputs(lookup)) {
        ((b"Ljava/lang/Class;", b"getMethod" | b"getDeclaredMethod"), &[class, name, types]) => {
            (class, name, Some(types))
        }
        ((b"Ljava/lang/invoke/MethodHandles$Lookup;", b"findStatic"), &[_, class, name, _]) => {
            (class, name, None)
        }
        _ => return None,
    };
    let mut evaluator = Evaluator::new(members, Rc::clone(code));
    let mut value = |user, input| evaluator.values_at(user, &[input]).ok()?.pop();
    let text = |value: Java| Some(mutf8::from_units(value.into_object()?.to_utf16().ok()?));
    let class = code.graph.origin(class);
    let class = match reflection::name_of_class(code, class) {
        Some(name) => Text::from_mutf8(&descriptor::of_name(&text(value(class, name)?)?)),
        None => reflection::class(code, class).or_else(|| descriptor_of(value(lookup, class)?))?,
    };
    let app = members.app();
    app.class(&class)?;
    let name = text(value(lookup, name)?)?;
    let parameters = match types.map(|types| value(lookup, types)) {
        None => None,
        Some(Some(Java::Null)) => Some(Vec::new()),
        Some(array) => Some(
            elements(&array?.into_object()?).ok()?.into_iter().map(descriptor_of).collect::<Option<_>>()?,
        ),
    };
    let fits = |method: &OwnMethod<'d>| {
        let has = |wanted: &Vec<Text>| {
            method.named().is_some_and(|it| it.proto.parameters().eq(wanted.iter().map(|it| &**it)))
        };
        method.name() == name && parameters.as_ref().map_or(method.encoded.access.is_static(), has)
    };
    let inherits = if callee.1 == b"getDeclaredMethod" { 1 } else { usize::MAX };
    let holders = app.lineage(&class).into_iter().take(inherits).filter_map(|class| app.class(class));
    let mut by_class = holders.map(|class| class.methods().filter(fits).collect::<Vec<_>>());
    if let [only] = by_class.find(|all| !all.is_empty())?[..] { Some(only) } else { None }
}

fn descriptor_of(class: Java) -> Option<Text> {
    let name = class.into_object()?.call("getTypeName", &[]).ok()?.into_object()?.to_text().ok()?;
    Some(Text::from_mutf8(&dalvik_engine::names::descriptor_for(&name)))
}

pub fn elements(array: &Object) -> Result<Vec<Java>> {
    (0..array.length()?).map(|index| array.get(index)).collect()
}

/// The arguments in the array of a reflective call, as the parameters take them.
pub fn unpack<'a>(array: &Java, parameters: impl Iterator<Item = &'a [u8]>) -> Result<Vec<Java>> {
    let Java::Object(array) = array else { return Ok(Vec::new()) };
    let mut parameters = parameters.map(|declared| declared.len() == 1);
    let unbox = |value| match (value, parameters.next()) {
        (Java::Object(object), Some(true)) if read::boxed_by(&object.class().name()).is_some() => {
            object.class().field("value")?.get(Some(&object))
        }
        (value, _) => Ok(value),
    };
    elements(array)?.into_iter().map(unbox).collect()
}
