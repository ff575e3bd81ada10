//! Finds the methods that a pattern names, and works out what each needs.

use std::collections::{BTreeMap, BTreeSet};

use dalvik_analysis::{enum_constants, read_arguments, read_value, suggestion};
use dalvik_api::{Class, Error, Field, Method, Result, Vm};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::InvokeKind;
use dalvik_dex::model::{MethodRef, Proto, Text};
use dalvik_engine::Pattern;
use dalvik_engine::inside::{InsideClass, InsideMethod};

use super::annotations::{Annotations, lineage};
use super::driver::BLACKHOLE;
use super::plan::{Benchmark, Call, Edge, Fixture, Source, State};
use super::{Observer, Options};

/// A method as a member of a class, which may have inherited it.
struct Candidate {
    class: Class,
    method: Method,
    is_annotated: bool,
}

impl Candidate {
    fn name(&self) -> String {
        format!("{}.{}", self.class.name(), self.method.name())
    }
}

/// The `@Benchmark` methods that match or, if none does, the static methods. Each comes once for every
/// combination of its parameters.
pub fn benchmarks(
    vm: &Vm,
    wanted: &str,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Vec<Benchmark>> {
    let (all, pattern) = (candidates(vm), any_run_of_parts(wanted));
    // JMH writes a nested class as `Outer.Inner`.
    let is_wanted = |name: &str| pattern.matches(name) || pattern.matches(&name.replace('$', "."));
    let mut chosen: Vec<_> = all.iter().filter(|candidate| is_wanted(&candidate.name())).collect();
    if chosen.iter().any(|candidate| candidate.is_annotated) {
        chosen.retain(|candidate| candidate.is_annotated);
    }
    if chosen.is_empty() {
        // A class that cannot be loaded has no candidates, and the reason is the better message.
        let named = vm
            .loader()
            .class_names()
            .into_iter()
            .filter(|name| is_wanted(name) || wanted.starts_with(&format!("{name}.")));
        named.map(|name| vm.class(&name)).try_for_each(|class| class.map(drop))?;
        let hint =
            suggestion(wanted, all.iter().flat_map(|candidate| [candidate.name(), candidate.class.name()]));
        return Err(Error::NotFound(format!("no static or @Benchmark method matches {wanted}{hint}")));
    }

    let (mut found, mut skipped, mut warnings) = (Vec::new(), Vec::new(), BTreeSet::new());
    for candidate in &chosen {
        let mut planner = Planner {
            vm,
            options,
            states: Vec::new(),
            open: Vec::new(),
            choices: BTreeMap::new(),
            warnings: &mut warnings,
        };
        let is_overloaded = chosen.iter().filter(|other| other.name() == candidate.name()).count() > 1;
        match planner.plan(candidate, is_overloaded) {
            Ok(benchmark) => found.extend(combinations(benchmark, &planner.choices)),
            Err(reason) => skipped.push(format!("{}: {}", candidate.method, reason.with_causes())),
        }
    }
    if found.is_empty() {
        return Err(Error::Mismatch(format!(
            "nothing that matches {wanted} can be measured:\n  {}",
            skipped.join("\n  ")
        )));
    }
    let known = || found.iter().flat_map(|benchmark| benchmark.parameters.keys().cloned());
    if let Some(unknown) = options.parameters.keys().find(|&name| known().all(|known| known != *name)) {
        return Err(Error::NotFound(format!("there is no @Param {unknown}{}", suggestion(unknown, known()))));
    }
    let skipped = skipped.iter().map(|reason| format!("skipped {reason}"));
    skipped.chain(warnings).for_each(|warning| observer.warn(&warning));
    Ok(found)
}

/// `fib`, `Calc`, `Calc.fib` and `demo` all match `demo.Calc.fib`, but `fi` does not.
fn any_run_of_parts(wanted: &str) -> Pattern {
    let runs: Vec<_> = wanted.split(',').map(|part| format!("{part},*.{part},{part}.*,*.{part}.*")).collect();
    Pattern::new(runs.join(","))
}

fn candidates(vm: &Vm) -> Vec<Candidate> {
    // JMH's own classes, and the subclasses that it generates, come along in its JARs.
    let is_of_jmh = |name: &str| {
        name.starts_with("org.openjdk.jmh.runner.")
            || name.contains("jmh_generated.")
            || name.contains("_jmhType")
    };
    let names = vm.loader().class_names();
    let classes = names.iter().filter(|name| !is_of_jmh(name)).filter_map(|name| vm.class(name).ok());
    let mut found = Vec::new();
    for class in classes.filter(|class| !class.runtime_class().loader().is_boot()) {
        let inherited = if class.runtime_class().is_instantiable() {
            methods_with(&class, "Benchmark")
        } else {
            Vec::new()
        };
        let is_plain = |method: &Method| {
            method.is_static()
                && !method.runtime_method().flags.contains(AccessFlags::SYNTHETIC)
                && !matches!(&*method.name(), "<clinit>" | "main")
        };
        let plain = class.methods().into_iter().filter(is_plain).map(|method| (method, false));
        let both = inherited.into_iter().map(|method| (method, true)).chain(plain);
        found.extend(both.map(|(method, is_annotated)| Candidate {
            class: class.clone(),
            method,
            is_annotated,
        }));
    }
    found
}

/// The methods that the class declares or inherits with an annotation, a superclass's first.
fn methods_with(class: &Class, annotation: &str) -> Vec<Method> {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    for holder in lineage(class) {
        let mut own = holder.methods();
        own.retain(|method| {
            !method.runtime_method().flags.contains(AccessFlags::BRIDGE)
                && Annotations::of_method(method).has(annotation)
                && seen.insert((method.name(), method.descriptor()))
        });
        found.splice(0..0, own);
    }
    found
}

fn combinations(benchmark: Benchmark, choices: &BTreeMap<String, Vec<String>>) -> Vec<Benchmark> {
    choices.iter().fold(vec![benchmark], |so_far, (name, values)| {
        let with = |benchmark: &Benchmark, value: &String| {
            let mut benchmark = benchmark.clone();
            benchmark.parameters.insert(name.clone(), value.clone());
            benchmark
        };
        so_far.iter().flat_map(|benchmark| values.iter().map(|value| with(benchmark, value))).collect()
    })
}

/// Gathers the states of one benchmark.
struct Planner<'a> {
    vm: &'a Vm,
    options: &'a Options,
    states: Vec<State>,
    /// The states whose fixtures are being planned, to catch a cycle.
    open: Vec<String>,
    /// The values of each `@Param`.
    choices: BTreeMap<String, Vec<String>>,
    warnings: &'a mut BTreeSet<String>,
}

impl Planner<'_> {
    fn plan(&mut self, candidate: &Candidate, is_overloaded: bool) -> Result<Benchmark> {
        let Candidate { class, method, .. } = candidate;
        self.warn_of_ignored(class);
        let own_state = (!method.is_static() || Annotations::of_class(class).has("State"))
            .then(|| self.state(class))
            .transpose()?;

        let (mut arguments, mut given_types) =
            (Vec::from_iter(own_state.filter(|_| !method.is_static())), Vec::new());
        for wanted in method.parameter_types() {
            arguments.push(self.supply(&wanted)?.unwrap_or_else(|| {
                given_types.push(wanted);
                Source::Given(given_types.len() - 1)
            }));
        }
        let texts = &self.options.arguments;
        if given_types.len() != texts.len() {
            let wanted =
                if given_types.is_empty() { "no arguments".to_owned() } else { given_types.join(", ") };
            return Err(Error::Mismatch(format!("it needs {wanted} after the file")));
        }
        read_arguments(self.vm, &given_types, texts)?;

        let settings = Annotations::of_method(method).or(Annotations::of_class(class));
        let signature =
            if is_overloaded { format!("({})", method.parameter_types().join(",")) } else { String::new() };
        Ok(Benchmark {
            name: candidate.name() + &signature,
            call: call(class, method, arguments),
            nest_host: Text::from_mutf8(class.runtime_class().nest_host_descriptor()),
            states: std::mem::take(&mut self.states),
            given: given_types.into_iter().zip(texts.iter().cloned()).collect(),
            parameters: BTreeMap::new(),
            schedule: settings.schedule(self.options),
            operations_per_call: settings.operations_per_call(),
            metrics: settings.metrics(),
            unit: settings.unit("OutputTimeUnit", "value"),
        })
    }

    /// The argument that the harness has for a parameter of this type, if any.
    fn supply(&mut self, wanted: &str) -> Result<Option<Source>> {
        match self.vm.class(wanted) {
            _ if wanted == BLACKHOLE => Ok(Some(Source::Blackhole)),
            _ if wanted.starts_with("org.openjdk.jmh.infra.") => {
                Err(Error::Mismatch(format!("{wanted} is not supported")))
            }
            Ok(class) if Annotations::of_class(&class).has("State") => self.state(&class).map(Some),
            _ => Ok(None),
        }
    }

    fn state(&mut self, class: &Class) -> Result<Source> {
        let name = class.name();
        if let Some(index) = self.states.iter().position(|state| state.class == name) {
            return Ok(Source::State(index));
        }
        if self.open.contains(&name) {
            return Err(Error::Mismatch(format!("the fixtures of {name} depend on {name} itself")));
        }
        self.warn_of_ignored(class);
        self.open.push(name.clone());
        let mut fixtures = Vec::new();
        for (edge, annotation) in [(Edge::Before, "Setup"), (Edge::After, "TearDown")] {
            for method in methods_with(class, annotation) {
                let supply = |wanted: &String| {
                    self.supply(wanted)?.ok_or_else(|| {
                        Error::Mismatch(format!("{method} takes {wanted}, which is not a @State"))
                    })
                };
                let arguments = method.parameter_types().iter().map(supply).collect::<Result<Vec<_>, _>>()?;
                fixtures.push((edge, Annotations::of_method(&method).level(annotation), method, arguments));
            }
        }
        self.open.pop();

        // Only now is it known how many states come before this one.
        let this = Source::State(self.states.len());
        let with_receiver = |(edge, level, method, arguments): (_, _, Method, Vec<_>)| {
            let arguments = (!method.is_static()).then_some(this).into_iter().chain(arguments).collect();
            Fixture { edge, level, call: call(class, &method, arguments) }
        };
        let fixtures = fixtures.into_iter().map(with_receiver).collect();
        let fields = lineage(class)
            .flat_map(|holder| holder.fields())
            .filter(|field| Annotations::of_field(field).has("Param"));
        let parameters = fields.map(|field| self.parameter(&field)).collect::<Result<_, _>>()?;
        self.states.push(State { class: name, parameters, fixtures });
        Ok(this)
    }

    /// Notes the values of a `@Param` field, and returns its name.
    fn parameter(&mut self, field: &Field) -> Result<String> {
        let (name, wanted) = (field.name(), field.type_name());
        let mut values = self
            .options
            .parameters
            .get(&name)
            .cloned()
            .unwrap_or_else(|| Annotations::of_field(field).words("Param", "value"));
        if values.is_empty() {
            values = enum_constants(self.vm, &wanted);
        }
        if values.is_empty() {
            return Err(Error::Mismatch(format!(
                "@Param {name} has no values; give some with --param {name}=…"
            )));
        }
        for value in &values {
            read_value(self.vm, &wanted, value)
                .map_err(|cause| Error::Mismatch(format!("@Param {name}: {cause}")))?;
        }
        if self.choices.insert(name.clone(), values.clone()).is_some_and(|earlier| earlier != values) {
            return Err(Error::Mismatch(format!(
                "@Param {name} has two lists of values; choose with --param {name}=…"
            )));
        }
        Ok(name)
    }

    fn warn_of_ignored(&mut self, class: &Class) {
        let members =
            lineage(class).flat_map(|holder| holder.methods()).map(|method| Annotations::of_method(&method));
        for ignored in
            members.chain([Annotations::of_class(class)]).flat_map(|annotations| annotations.ignored())
        {
            self.warnings.insert(format!("{}: {ignored} is ignored", class.name()));
        }
    }
}

fn call(class: &Class, method: &Method, arguments: Vec<Source>) -> Call {
    let inner = method.runtime_method();
    let kind = match () {
        () if inner.is_static() => InvokeKind::Static,
        () if inner.is_virtual() => InvokeKind::Virtual,
        () => InvokeKind::Direct,
    };
    let holder = if kind == InvokeKind::Direct { inner.class() } else { class.runtime_class() };
    let [holder, name, proto] = [holder.descriptor(), inner.name(), inner.descriptor()].map(Text::from_mutf8);
    Call { method: MethodRef::new(holder, name, Proto(proto)), kind, arguments }
}
