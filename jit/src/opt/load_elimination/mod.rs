//! Replaces a load by what was last loaded from or stored to the same place, and drops stores that change nothing.
//!
//! It walks the blocks once. Paths that meet with different values get a phi, and so does a location that a
//! loop updates through one reference only: the loop still stores there, but no longer loads.

mod contents;

use dalvik_abi::Storage;

use super::Pass;
use super::aliasing::{Location, Writes};
use super::value_numbering::replace_keeping_facts;
use crate::Context;
use crate::ir::{
    Access, At, Block, Cfg, Entity, EntityMap, Facts, Graph, LoopId, Memory, Op, Place, Range, Semantics,
    Type, Value, Values,
};
use contents::{Contents, Entry};

pub const PASS: Pass = Pass::new("load-elimination", run);

/// More would hardly stay in registers.
const MOST_CARRIED: usize = 6;

/// A location whose value a phi carries round a loop.
struct Carried {
    entry: Entry,
    address: Values,
}

struct Elimination<'a> {
    graph: &'a mut Graph,
    cx: &'a Context<'a>,
    cfg: &'a Cfg,
    writes: Vec<Writes>,
    /// At the end of each block that has been visited.
    after: EntityMap<Block, Option<Contents>>,
    carried: Vec<Carried>,
}

fn run(graph: &mut Graph, cx: &Context) {
    let cfg = graph.cfg();
    let (writes, after) =
        (Writes::of_loops(graph, cx.program, &cfg), EntityMap::with_capacity(graph.block_count()));
    let mut elimination = Elimination { graph, cx, cfg: &cfg, writes, after, carried: Vec::new() };
    cfg.order().iter().for_each(|&block| elimination.visit_block(block));
    std::mem::take(&mut elimination.carried).into_iter().for_each(|carried| elimination.close(carried));
}

impl Elimination<'_> {
    fn visit_block(&mut self, block: Block) {
        let mut contents = match (self.cfg.loop_headed_by(block), self.graph.predecessors(block)) {
            (Some(id), _) => self.enter_loop(id),
            (None, &[from]) => self.after[from].clone().unwrap_or_default(),
            (None, _) => self.merge(block).unwrap_or_default(),
        };
        let mut next = self.graph.first(block);
        while let Some(value) = next {
            next = self.graph.next(value);
            self.visit(value, &mut contents);
        }
        self.after[block] = Some(contents);
    }

    /// `None` in a cycle with several entries, where some predecessor has not been visited.
    fn merge(&mut self, block: Block) -> Option<Contents> {
        let paths = self.graph.predecessors(block).iter().map(|&from| self.after[from].as_ref());
        let paths: Vec<&Contents> = paths.collect::<Option<_>>()?;
        let mut merged = (*paths.first()?).clone();
        paths[1..].iter().for_each(|path| merged.merge_fresh_objects(path));
        if merged.has_fresh_objects() {
            let inputs = self.graph.phis(block).flat_map(|phi| self.graph.inputs(phi));
            inputs.for_each(|&input| merged.escape(self.graph.origin(input)));
        }
        let graph = &mut *self.graph;
        merged.entries.retain_mut(|entry| {
            let ty = graph.ty(entry.value);
            let values = paths.iter().map(|path| match path.get(entry.location) {
                Some(other) => {
                    if other.access != entry.access {
                        entry.access.semantics = Semantics::Plain;
                    }
                    Some(other.value)
                }
                None => path.is_still_zero(entry.location).then(|| graph.zero(ty)),
            });
            let Some(values) = values.collect::<Option<Values>>() else { return false };
            if values.iter().any(|&value| value != entry.value) {
                entry.value = graph.add_phi(block, ty, &values);
            }
            true
        });
        Some(merged)
    }

    fn enter_loop(&mut self, id: LoopId) -> Contents {
        let header = self.cfg.get_loop(id).header;
        let mut entries =
            self.graph.predecessors(header).iter().filter(|&&from| !self.cfg.loop_contains(id, from));
        let (Some(&preheader), None) = (entries.next(), entries.next()) else { return Contents::default() };
        let mut contents = self.after[preheader].clone().unwrap_or_default();
        // The loop may let them escape before it comes round again.
        contents.escape_all();
        let writes = &self.writes[id.index()];
        contents.entries.retain(|entry| !writes.may_change(self.graph, entry.location, entry.access));

        let is_invariant =
            |value| self.graph.block_of(value).is_none_or(|home| !self.cfg.loop_contains(id, home));
        let candidates = writes.stores().filter_map(|(location, store)| {
            let Op::Store(access) = self.graph.op(store) else { return None };
            let access = Access::plain(access.place, access.storage);
            let address = Values::from_slice(&self.graph.inputs(store)[..access.place.address_inputs()]);
            let is_carried = self.cfg.frequency(self.graph.block_of(store)?) >= self.cfg.frequency(preheader)
                && address.iter().all(|&input| is_invariant(input))
                && !writes.may_change_unseen(self.graph, location, access);
            is_carried.then_some((location, access, address))
        });
        for (location, access, address) in candidates.take(MOST_CARRIED).collect::<Vec<_>>() {
            let phi = self.graph.insert(At::Start(header), Op::OpenPhi, access.storage.into(), &[]);
            self.graph.narrow_facts(phi, Facts::within(Range::of_storage(access.storage)));
            let entry = Entry { location, access, value: phi };
            contents.add(entry);
            self.carried.push(Carried { entry, address });
        }
        contents
    }

    /// Gives the phi of a carried location its inputs, loading it on any edge where it is not known.
    fn close(&mut self, Carried { entry: Entry { location, access, value: phi }, address }: Carried) {
        let header = self.graph.block_of(phi).expect("the phi is in its header");
        let ty = self.graph.ty(phi);
        for from in self.graph.predecessors(header).to_vec() {
            let contents = self.after[from].as_ref().expect("every block has been visited");
            let value = match contents.get(location) {
                Some(entry) => entry.value,
                None if contents.is_still_zero(location) => self.graph.zero(ty),
                None => self.graph.insert(At::End(from), Op::Load(access), ty, &address),
            };
            self.graph.push_input(phi, value);
        }
        self.graph.set_op(phi, Op::Phi);
        if self.graph.users(phi).any(|user| !self.graph.op(user).is_phi()) {
            self.cx.fired("carried-location");
        }
    }

    fn visit(&mut self, value: Value, contents: &mut Contents) {
        let op = self.graph.op(value);
        let location = Location::of(self.graph, self.cx.program, value);
        if contents.has_fresh_objects() && !only_inspects_its_inputs(op) {
            let handed_on = &self.graph.inputs(value)[usize::from(location.is_some())..];
            handed_on.iter().for_each(|&input| contents.escape(self.graph.origin(input)));
        }
        match (op, location) {
            (Op::Load(access), Some(location)) => {
                self.visit_load(Entry { location, access, value }, contents)
            }
            (Op::Store(access), Some(location)) => self.visit_store(value, location, access, contents),
            (Op::NewInstance(instance), _) if !instance.is_slow => contents.allocate(value),
            (Op::NewArray { .. }, _) => contents.allocate(value),
            _ if op.effects().writes != Memory::Nothing => contents.disturb(op.effects().writes),
            _ => {}
        }
    }

    fn known(&mut self, contents: &Contents, location: Location, ty: Type) -> Option<Value> {
        let entry = contents.get(location).map(|entry| entry.value);
        entry.or_else(|| contents.is_still_zero(location).then(|| self.graph.zero(ty)))
    }

    fn visit_load(&mut self, load: Entry, contents: &mut Contents) {
        match self.known(contents, load.location, self.graph.ty(load.value)) {
            Some(known) => {
                replace_keeping_facts(self.graph, self.cx.program, load.value, known);
                self.cx.fired("redundant-load");
            }
            None => contents.add(load),
        }
    }

    fn visit_store(&mut self, store: Value, location: Location, access: Access, contents: &mut Contents) {
        let stored = self.graph.input(store, access.place.address_inputs());
        let known = self.known(contents, location, self.graph.ty(stored));
        if known.is_some_and(|known| self.graph.origin(known) == self.graph.origin(stored)) {
            self.graph.remove(store);
            return self.cx.fired("redundant-store");
        }
        contents.overwrite(self.graph, location);
        let value = self.as_loaded(store, stored, access.storage);
        // Another constructor may yet store to an immutable field again.
        contents.add(Entry { location, access: Access::plain(access.place, access.storage), value });
    }

    fn as_loaded(&mut self, store: Value, stored: Value, storage: Storage) -> Value {
        if self.graph.ty(stored) != Type::Int
            || self.graph.range(stored).is_within(Range::of_storage(storage))
        {
            return stored;
        }
        self.graph.insert(At::Before(store), Op::Narrow(storage), Type::Int, &[stored])
    }
}

/// Whether the operation neither changes the objects that it is given nor makes another way to reach them.
fn only_inspects_its_inputs(op: Op) -> bool {
    use Op::*;
    matches!(op, Refine | Check(..) | ArrayLength | ClassOf | InstanceOf(_) | Compare(_) | Branch(_))
        || matches!(op, Load(Access { place: Place::Bytes, .. }))
}
