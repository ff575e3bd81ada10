//! A method's graph: what its instructions name, what its values can hold, and what can come before what.

use std::cell::OnceCell;
use std::sync::Arc;

use dalvik_dex::code::{Instruction, Pc};
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_jit::ir::{Access, BitSet, Block, Cfg, Check, EntityMap, Graph, Op, Place, Type, Value};
use rustc_hash::FxHashMap;

use super::library::{self, OBJECT};
use super::own::OwnMethod;
use super::program::{self, Unlinked};

/// How many phis and loads are looked through for the type of a value.
const DEEPEST_TYPE: usize = 8;

pub struct ScannedCode<'d> {
    pub method: OwnMethod<'d>,
    pub graph: Graph,
    pub cfg: Arc<Cfg>,
    /// Every instruction, each after those that dominate it.
    pub instructions: Vec<Value>,
    pub rank: EntityMap<Value, u32>,
    /// The loads and stores of each static field, by its index.
    statics: FxHashMap<u32, Vec<Value>>,
    calls: OnceCell<FxHashMap<Pc, Value>>,
}

impl<'d> ScannedCode<'d> {
    pub fn new(method: OwnMethod<'d>, graph: Graph) -> Self {
        let cfg = graph.cfg();
        let instructions: Vec<_> = cfg.order().iter().flat_map(|&block| graph.instructions(block)).collect();
        let (rank, statics) = (EntityMap::with_capacity(graph.value_count()), FxHashMap::default());
        let mut code = Self { method, graph, cfg, instructions, rank, statics, calls: OnceCell::new() };
        for (rank, &value) in (0..).zip(&code.instructions) {
            code.rank[value] = rank;
            if let Some(index) = code.static_index(value) {
                code.statics.entry(index).or_default().push(value);
            }
        }
        code
    }

    /// `None` if the method has no code, or code that is malformed or too large.
    pub fn of(method: OwnMethod<'d>) -> Option<Self> {
        Some(Self::new(method, Unlinked::new(method.dex, method.encoded).ok()?.graph(None)?))
    }

    pub fn calls(&self) -> impl Iterator<Item = Value> {
        self.instructions.iter().copied().filter(|&value| matches!(self.graph.op(value), Op::Call(_)))
    }

    pub fn callee(&self, call: Value) -> Option<MethodRef> {
        let Op::Call(callee) = self.graph.op(call) else { return None };
        self.method.dex.method_ref(callee.method.0).ok()
    }

    /// The object that an instruction constructs, if it calls a constructor.
    pub fn constructed_by(&self, call: Value) -> Option<Value> {
        let (Op::Call(callee), dex) = (self.graph.op(call), self.method.dex) else { return None };
        let name = dex.method_id(callee.method.0).and_then(|id| dex.string(id.name)).ok()?;
        (name == b"<init>").then(|| self.graph.origin(self.graph.input(call, 0)))
    }

    pub fn call_at(&self, pc: Pc) -> Option<Value> {
        let by_address = |call| Some((self.graph.position(call)?.pc, call));
        self.calls.get_or_init(|| self.calls().filter_map(by_address).collect()).get(&pc).copied()
    }

    pub fn has_receiver(&self, call: Value) -> bool {
        self.callee(call)
            .is_some_and(|callee| self.graph.inputs(call).len() > callee.proto.parameters().count())
    }

    /// The instruction of DEX that a call stands for.
    pub fn invoke(&self, call: Value) -> Option<Instruction> {
        let code = self.method.dex.code_item(self.method.encoded.code_offset?).ok()?;
        code.bytecode.decode(self.graph.position(call)?.pc).ok()
    }

    pub fn parameter(&self, position: usize) -> Option<Value> {
        let mut start = self.graph.instructions(self.graph.entry());
        start.find(|&value| self.graph.op(value) == Op::Parameter(position as u16))
    }

    pub fn field_index(&self, access: Value) -> Option<u32> {
        let (Op::Load(Access { place, .. }) | Op::Store(Access { place, .. })) = self.graph.op(access) else {
            return None;
        };
        if let Place::Field { offset, .. } = place { Some(program::field_index(offset)) } else { None }
    }

    pub fn field(&self, access: Value) -> Option<FieldRef> {
        self.method.dex.field_ref(self.field_index(access)?).ok()
    }

    /// A static field is accessed in the constant mirror of its class.
    fn static_index(&self, access: Value) -> Option<u32> {
        self.field_index(access).filter(|_| self.graph.as_object(self.graph.input(access, 0)).is_some())
    }

    pub fn is_static(&self, access: Value) -> bool {
        self.static_index(access).is_some()
    }

    pub fn is_store(&self, access: Value) -> bool {
        matches!(self.graph.op(access), Op::Store(_))
    }

    pub fn stored_value(&self, store: Value) -> Value {
        *self.graph.inputs(store).last().expect("a store has a value")
    }

    /// Every load and store of the static field that `access` names; none if it names none.
    pub fn accesses_like(&self, access: Value) -> &[Value] {
        self.static_index(access).map_or(&[], |index| &self.statics[&index])
    }

    /// The method's only store to the static field that `access` names, if that comes before all its loads.
    pub fn sole_store(&self, access: Value) -> Option<Value> {
        let (&store, loads) = self.accesses_like(access).split_first()?;
        let follows = |&load: &Value| !self.is_store(load) && self.always_precedes(store, load);
        (self.is_store(store) && loads.iter().all(follows)).then_some(store)
    }

    /// The type of a reference, as far as the code declares it.
    pub fn type_of(&self, value: Value) -> &'d [u8] {
        self.declared_type(value, DEEPEST_TYPE).unwrap_or(OBJECT)
    }

    fn declared_type(&self, value: Value, depth: usize) -> Option<&'d [u8]> {
        let (graph, dex, depth) = (&self.graph, self.method.dex, depth.checked_sub(1)?);
        let class = match graph.op(value) {
            Op::Constant(_) => return Some(b"Ljava/lang/String;"),
            Op::NewInstance(instance) => instance.class.0,
            Op::NewArray { class, .. } => class.0,
            Op::Call(callee) => dex.proto_id(dex.method_id(callee.method.0).ok()?.proto).ok()?.return_type,
            Op::Load(_) => match self.field_index(value) {
                Some(index) => dex.field_id(index).ok()?.field_type,
                None => return self.declared_type(graph.input(value, 0), depth)?.strip_prefix(b"["),
            },
            Op::Parameter(position) => {
                let id = dex.method_id(self.method.encoded.index).ok()?;
                let receiver = (!self.method.encoded.access.is_static()).then_some(id.class);
                receiver
                    .into_iter()
                    .chain(dex.proto_id(id.proto).ok()?.parameters.iter())
                    .nth(position.into())?
            }
            Op::Phi if graph.inputs(value).len() <= DEEPEST_TYPE => {
                let inputs = graph.inputs(value).iter().filter(|&&input| !graph.is_null(input));
                let mut types = inputs.map(|&input| self.declared_type(input, depth / 2));
                let first = types.next()??;
                return types.all(|other| other == Some(first)).then_some(first);
            }
            op if op.is_refinement() => {
                let next =
                    |&check: &Value| Some(graph.input(check, 0)).filter(|&it| graph.op(it).is_refinement());
                let cast = |check| match graph.op(check) {
                    Op::Check(Check::Cast(test), _) => dex.type_descriptor(test.class.0).ok(),
                    _ => dex.type_descriptor(graph.facts(check).class?.0).ok(),
                };
                let casts = std::iter::successors(Some(value), next).take(DEEPEST_TYPE).filter_map(cast);
                let all = casts.chain(self.declared_type(graph.origin(value), depth));
                return all.min_by_key(|&class| {
                    (library::can_change(class), library::has_parts(class), !class.starts_with(b"["))
                });
            }
            _ => return None,
        };
        dex.type_descriptor(class).ok()
    }

    /// Whether a value may be an array or another object that can change.
    pub fn can_change(&self, value: Value) -> bool {
        self.graph.ty(value) == Type::Reference && library::can_change(self.type_of(value))
    }

    pub fn block(&self, instruction: Value) -> Block {
        self.graph.block_of(instruction).expect("it is an instruction")
    }

    pub fn always_precedes(&self, first: Value, second: Value) -> bool {
        self.rank[first] < self.rank[second] && self.cfg.dominates(self.block(first), self.block(second))
    }

    /// Whether `second` can run after `first` has, with no run of `fresh_start`'s block between them.
    pub fn may_precede(&self, first: Value, second: Value, fresh_start: Option<Value>) -> bool {
        let (from, to, is_forward) =
            (self.block(first), self.block(second), self.rank[first] < self.rank[second]);
        let is_acyclic = self.cfg.is_reducible() && self.cfg.loops().next().is_none();
        from == to && is_forward
            || (is_forward || !is_acyclic) && self.leads(from, to, fresh_start.map(|start| self.block(start)))
    }

    /// Whether a path of at least one edge joins two blocks without entering `avoided`.
    fn leads(&self, from: Block, to: Block, avoided: Option<Block>) -> bool {
        let (mut work, mut seen) = (vec![from], BitSet::<Block>::default());
        while let Some(block) = work.pop() {
            work.extend(
                self.graph
                    .successors(block)
                    .iter()
                    .filter(|&&next| Some(next) != avoided && seen.insert(next)),
            );
        }
        seen.contains(to)
    }
}
