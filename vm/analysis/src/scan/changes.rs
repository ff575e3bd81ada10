//! Which instructions of a graph change an array or another object, and which of those come before a use of it.

use std::rc::Rc;
use std::sync::Arc;

use dalvik_dex::DexFile;
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_jit::ir::{Access, BitSet, Block, Cfg, Graph, Op, Place, Table, Type, Value};
use rustc_hash::FxHashMap;

use super::library;
use super::members::Members;
use super::program::{self, Unlinked};

/// A method's graph, with the order of its instructions.
pub struct Code<'a> {
    pub members: Rc<Members>,
    pub dex: &'a DexFile,
    pub graph: Graph,
    pub cfg: Arc<Cfg>,
    /// Every instruction, each after those that dominate it.
    pub instructions: Vec<Value>,
    rank: Table<Value, u32>,
    /// The loads and stores of each static field, by its index.
    statics: FxHashMap<u32, Vec<Value>>,
}

/// How a value is related to the object whose changes are sought.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    /// It is the object, or may be.
    Same,
    /// It was loaded from the object. It may be a string, so passing it on counts only where it is declared to be
    /// something that can change.
    Part,
}

impl<'a> Code<'a> {
    pub fn new(members: &Rc<Members>, method: &Unlinked<'a>, graph: Graph) -> Self {
        let cfg = graph.cfg();
        let instructions: Vec<_> = cfg.order().iter().flat_map(|&block| graph.instructions(block)).collect();
        let (rank, statics) = (Table::with_capacity(graph.value_count()), FxHashMap::default());
        let mut code =
            Self { members: Rc::clone(members), dex: method.dex, graph, cfg, instructions, rank, statics };
        for (rank, &value) in (0..).zip(&code.instructions) {
            code.rank[value] = rank;
            if let Some(index) = code.static_index(value) {
                code.statics.entry(index).or_default().push(value);
            }
        }
        code
    }

    pub fn callee(&self, call: Value) -> Option<MethodRef> {
        let Op::Call(callee) = self.graph.op(call) else { return None };
        self.dex.method_ref(callee.method.0).ok()
    }

    fn field_index(&self, access: Value) -> Option<u32> {
        let (Op::Load(Access { place, .. }) | Op::Store(Access { place, .. })) = self.graph.op(access) else {
            return None;
        };
        if let Place::Field { offset, .. } = place { Some(program::field_index(offset)) } else { None }
    }

    pub fn field(&self, access: Value) -> Option<FieldRef> {
        self.dex.field_ref(self.field_index(access)?).ok()
    }

    /// A static field is accessed in the constant mirror of its class.
    fn static_index(&self, access: Value) -> Option<u32> {
        self.field_index(access).filter(|_| self.graph.as_object(self.graph.input(access, 0)).is_some())
    }

    pub fn is_static(&self, access: Value) -> bool {
        self.static_index(access).is_some()
    }

    /// Every load and store of the static field that `access` names; none if it names none.
    pub fn accesses_like(&self, access: Value) -> &[Value] {
        self.static_index(access).map_or(&[], |index| &self.statics[&index])
    }

    /// The instruction that first gave an object, looking through checks and through calls that hand it back.
    pub fn source(&self, mut value: Value) -> Value {
        loop {
            value = self.graph.origin(value);
            match self.callee(value) {
                Some(callee) if library::returns_argument(&callee, 0) => value = self.graph.input(value, 0),
                _ => return value,
            }
        }
    }

    /// The instructions that may change the object that `source` gave, or let code that is not in view reach it.
    pub fn changes(&self, source: Value, depth: usize) -> Vec<Value> {
        let (graph, is_shared) = (&self.graph, self.is_static(source));
        let (mut changes, mut seen) = (Vec::new(), BitSet::<Value>::default());
        let loads = |access| self.accesses_like(access).iter().filter(|&&each| graph.ty(each) != Type::Void);
        let mut work: Vec<_> = loads(source).chain([&source]).map(|&value| (value, Relation::Same)).collect();
        while let Some((value, relation)) = work.pop() {
            let is_new = seen.insert(value);
            for user in graph.users(value).filter(|&user| is_new && graph.block_of(user).is_some()) {
                let is_first = graph.inputs(user).first() == Some(&value);
                let is_change = match graph.op(user) {
                    Op::Refine | Op::Check(..) | Op::Phi | Op::Select(_) => {
                        let passes_on = is_first || !graph.op(user).is_refinement();
                        work.extend(passes_on.then_some((user, relation)));
                        false
                    }
                    Op::Load(_) => {
                        work.extend((graph.ty(user) == Type::Reference).then_some((user, Relation::Part)));
                        false
                    }
                    Op::Store(_) | Op::LeafCall(_) if is_first => true,
                    Op::Call(_) if relation == Relation::Part => self.callee(user).is_some_and(|callee| {
                        let can_change = |declared: &[u8]| {
                            declared.starts_with(b"[")
                                || library::is_builder(declared)
                                || callee.name == "arraycopy"
                        };
                        self.is_passed_as(user, &callee, value, can_change)
                            && self.call_changes(user, &callee, value, is_shared, depth)
                    }),
                    _ if relation == Relation::Part => false,
                    // A callee that returns the object gives its caller another name for it.
                    Op::Return => depth > 0,
                    Op::Store(_)
                        if self.is_static(user)
                            && self
                                .field(user)
                                .is_some_and(|field| self.members.constant_field(&field).is_some()) =>
                    {
                        work.extend(loads(user).map(|&load| (load, relation)));
                        false
                    }
                    Op::Store(_) => !is_shared,
                    Op::Call(_) if let Some(callee) = self.callee(user) => {
                        let is_change = self.call_changes(user, &callee, value, is_shared, depth);
                        let is_result = |declared: &[u8]| declared == callee.proto.return_type();
                        if is_first && library::returns_argument(&callee, 0)
                            || is_change && self.is_passed_as(user, &callee, value, is_result)
                        {
                            work.push((user, relation));
                        }
                        is_change
                    }
                    Op::Call(_) => !is_shared,
                    _ => false,
                };
                changes.extend(is_change.then_some(user));
            }
        }
        changes.sort_unstable_by_key(|&change| self.rank[change]);
        changes.dedup();
        changes
    }

    /// Whether a call takes `object`, perhaps as its receiver, where the declared type `fits`.
    fn is_passed_as(
        &self,
        call: Value,
        callee: &MethodRef,
        object: Value,
        fits: impl Fn(&[u8]) -> bool,
    ) -> bool {
        let inputs = self.graph.inputs(call);
        let receiver = (inputs.len() > callee.proto.parameters().count()).then_some(&*callee.class);
        let declared = receiver.into_iter().chain(callee.proto.parameters());
        inputs.iter().zip(declared).any(|(&input, declared)| input == object && fits(declared))
    }

    /// Any method can reach a static final array. It is taken to be constant but for what this one is seen to do.
    fn call_changes(
        &self,
        call: Value,
        callee: &MethodRef,
        object: Value,
        is_shared: bool,
        depth: usize,
    ) -> bool {
        let mut positions = self.graph.inputs(call).iter().enumerate().filter(|&(_, &input)| input == object);
        (!is_shared || callee.class.starts_with(b"Ljava/"))
            && positions.any(|(position, _)| self.members.may_change(callee, position, depth))
    }

    fn block(&self, instruction: Value) -> Block {
        self.graph.block_of(instruction).expect("it is an instruction")
    }

    pub fn always_precedes(&self, first: Value, second: Value) -> bool {
        self.rank[first] < self.rank[second] && self.cfg.dominates(self.block(first), self.block(second))
    }

    /// Those of `changes` that have been made at `user`, in order. `None` if that depends on the path taken.
    pub fn made_before(&self, source: Value, changes: &[Value], user: Value) -> Option<Vec<Value>> {
        // Passing the source again makes another object, unless it loads a static field.
        let birth = (!self.is_static(source)).then(|| self.block(source));
        let is_acyclic = self.cfg.is_reducible() && self.cfg.loops().next().is_none();
        let mut made = Vec::new();
        for &change in changes.iter().filter(|&&change| change != user) {
            let (from, is_made) = (self.block(change), self.always_precedes(change, user));
            let is_plain = is_acyclic && (is_made || self.rank[change] > self.rank[user]);
            if !is_plain && self.leads(from, if is_made { from } else { self.block(user) }, birth) {
                return None;
            }
            made.extend(is_made.then_some(change));
        }
        Some(made)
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
