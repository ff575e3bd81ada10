//! Whether a site may run while a class's initializer is still at work on a field that it depends on.

use std::rc::Rc;

use dalvik_jit::ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::cache::Cache;
use super::code::ScannedCode;
use super::own::{OwnField, OwnMethod};
use super::reach::Reach;
use super::state::{Basis, State};

#[derive(Default)]
pub struct Readiness<'d> {
    /// The instructions of its class's initializer that may write a field.
    steps: Cache<OwnField<'d>, Rc<[Value]>>,
    /// The methods that may run before the last of those.
    early: Cache<OwnField<'d>, Rc<Reach<'d>>>,
}

impl Readiness<'_> {
    /// Drops what depends on which method is scanned.
    pub fn forget(&self) {
        self.steps.clear();
        self.early.clear();
    }
}

impl<'d> State<'d> {
    /// Whether each initializer is done with its fields of a basis whenever an instruction runs.
    pub fn is_ready_at(&self, basis: &Basis<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        basis.fields.iter().all(|&field| self.is_field_ready_at(field, code, at))
    }

    fn is_field_ready_at(&self, field: OwnField<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        let references = &self.aliases.references;
        let Some(initializer) = references.app.initializer(field.class()) else { return true };
        let Some(own) = self.aliases.code(initializer) else {
            return !references.tree_with_initializers(initializer).contains(&code.method);
        };
        let steps = self.steps(field, &own);
        // The last step is the likeliest to come after.
        let is_early =
            |at: Value| steps.iter().rev().any(|&step| step == at || own.may_precede(at, step, None));
        if code.method == initializer {
            return std::ptr::eq(code, &*own) && !is_early(at);
        }
        let early = self.readiness.early.get(&field, || {
            let may_run_code = |&value: &Value| {
                own.is_static(value) || matches!(own.graph.op(value), Op::Call(_) | Op::NewInstance(_))
            };
            let entries = own.instructions.iter().copied().filter(may_run_code).filter(|&it| is_early(it));
            self.reach(&own, entries)
        });
        !early.contains(&code.method)
    }

    fn steps(&self, field: OwnField<'d>, initializer: &ScannedCode<'d>) -> Rc<[Value]> {
        self.readiness.steps.get(&field, || {
            let history = self.history(field).unwrap_or_default();
            let is_helper =
                |&&method: &&OwnMethod<'d>| method != initializer.method && self.initializes(method, field);
            let helpers: Vec<_> = history.writes.keys().filter(is_helper).collect();
            let helps =
                |&call: &Value| helpers.iter().any(|helper| self.reach(initializer, [call]).contains(helper));
            let own = history.writes.get(&initializer.method).into_iter().flatten().copied();
            own.chain(initializer.calls().filter(helps)).collect()
        })
    }

    /// All that some instructions of an initializer may run.
    fn reach(
        &self,
        initializer: &ScannedCode<'d>,
        instructions: impl IntoIterator<Item = Value>,
    ) -> Rc<Reach<'d>> {
        let (references, mut seen) = (&self.aliases.references, FxHashSet::default());
        let roots =
            instructions.into_iter().flat_map(|instruction| self.started_by(initializer, instruction));
        let roots: Vec<_> = roots.filter(|&root| root != initializer.method && seen.insert(root)).collect();
        references.reach(roots, Some(initializer.method))
    }

    fn started_by(&self, code: &ScannedCode<'d>, instruction: Value) -> Vec<OwnMethod<'d>> {
        let app = &self.aliases.references.app;
        let (class, mut roots) = match code.graph.op(instruction) {
            Op::Call(_) => {
                let own = self.aliases.targets(code, instruction).own.clone();
                (own.first().map(|callee| callee.class()), own)
            }
            Op::NewInstance(_) => {
                let class = code.type_of(instruction);
                (Some(class), app.virtual_methods(class))
            }
            _ => (self.aliases.field(code, instruction).map(OwnField::class), Vec::new()),
        };
        roots.extend(class.and_then(|class| app.initializer(class)));
        roots
    }
}
