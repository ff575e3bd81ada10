//! What each instruction does to the objects that have not been allocated.

use smallvec::{SmallVec, smallvec};

use super::objects::{Content, Heap, Object, ObjectIndex, Status, Virtual};
use super::walk::Walk;
use super::{boxes, candidates};
use crate::ir::*;

impl Walk<'_> {
    pub fn instruction(&mut self, heap: &mut Heap, value: Value) {
        let (op, original) = (self.graph.op(value), self.graph.state(value));
        let state = original.map(|state| self.describe_in(heap, state));
        if op.can_restart() {
            heap.restart = state;
        }
        if self.start_object(heap, value).is_some() || !heap.is_empty() && self.absorb(heap, value).is_some()
        {
            return;
        }
        let mut has_escaped = false;
        for position in 0..if heap.is_empty() { 0 } else { self.graph.inputs(value).len() } {
            let content = self.content(heap, self.graph.input(value, position));
            has_escaped |= matches!(content, Content::Object(_));
            let input = self.realize(heap, content, At::Before(value));
            self.graph.set_input(value, position, input);
        }
        let state = if has_escaped { original.map(|state| self.describe_in(heap, state)) } else { state };
        self.graph.set_state(value, state);
        if op.effects().writes != Memory::Nothing {
            heap.restart = None;
            heap.restarts_at_branches.clear();
        }
    }

    fn start_object(&mut self, heap: &mut Heap, value: Value) -> Option<()> {
        let op = self.graph.op(value);
        let is_allocation = self.candidates.names.contains(value) && !matches!(op, Op::Load(_));
        (is_allocation && !self.setbacks.kept.contains_key(&value)).then_some(())?;
        let class = candidates::class_of(self.graph, self.program, value);
        let slots: SmallVec<[Access; 4]> = match op {
            Op::NewArray { element, .. } => {
                smallvec![Access::element(element); self.graph.as_integer(self.graph.input(value, 0))? as usize]
            }
            Op::Call(callee) => {
                let field = boxes::boxed_field(self.program, callee.method)?;
                smallvec![Access::plain(
                    Place::Field { holder: field.holder, offset: field.offset },
                    field.storage
                )]
            }
            _ => self
                .candidates
                .stored_fields
                .iter()
                .copied()
                .filter(|access| self.has_field(class, access.place))
                .collect(),
        };
        let contents = match op {
            Op::Call(_) => smallvec![Content::Value(self.graph.input(value, 0))],
            _ => slots.iter().map(|slot| Content::Value(self.graph.zero(slot.storage.into()))).collect(),
        };
        let index = ObjectIndex(self.objects.len());
        self.objects.push(Object { op, class, slots, sources: smallvec![value], names: SmallVec::new() });
        heap.set(index, Status::Virtual(Virtual { slots: contents, locks: 0 }));
        self.alias(value, index);
        Some(())
    }

    fn has_field(&self, class: dalvik_abi::ClassWord, place: Place) -> bool {
        matches!(place, Place::Field { holder, .. } if self.program.is_subtype(class, holder))
    }

    fn virtual_input(&self, heap: &Heap, value: Value, position: usize) -> Option<ObjectIndex> {
        match self.content(heap, *self.graph.inputs(value).get(position)?) {
            Content::Object(index) => Some(index),
            Content::Value(_) => None,
        }
    }

    /// Does what an instruction would do to a virtual object. `None` if the instruction has to stay.
    fn absorb(&mut self, heap: &mut Heap, value: Value) -> Option<()> {
        match self.graph.op(value) {
            Op::Compare(_) | Op::Branch(_) | Op::Select(_) => {
                let are_same = self.are_same(heap, value)?;
                let [x, y] = [0, (!are_same).into()].map(|number| self.graph.int(number));
                self.graph.set_input(value, 0, x);
                self.graph.set_input(value, 1, y);
                return None;
            }
            Op::Check(Check::Holds(condition), _) => {
                (self.are_same(heap, value)? == (condition == Condition::Equal)).then_some(())?;
                self.become_content(value, self.content(heap, self.graph.input(value, 0)));
                return Some(());
            }
            // The array's class is known, so this is a cast.
            Op::Check(Check::Store, failure) if let Some(array) = self.virtual_input(heap, value, 1) => {
                let component = self.program.class(self.object(array).class).component?;
                self.graph.set_op(value, Op::Check(Check::Cast(self.program.type_test(component)), failure));
                self.graph.set_inputs(value, &[self.graph.input(value, 0)]);
            }
            _ => {}
        }
        let index = self.virtual_input(heap, value, 0)?;
        let (class, is_box) = (self.object(index).class, self.object(index).is_box());
        let result = match self.graph.op(value) {
            Op::Refine | Op::Check(Check::NotNull, _) => Content::Object(index),
            Op::Check(Check::Class(wanted), _) if class == wanted => Content::Object(index),
            Op::Check(Check::Cast(test), _) if self.passes(class, test) => Content::Object(index),
            Op::InstanceOf(test) => Content::Value(self.graph.int(self.passes(class, test).into())),
            Op::ClassOf => Content::Value(self.graph.constant(Constant::Class(class))),
            Op::ArrayLength => Content::Value(self.graph.int(self.object(index).length()? as i32)),
            Op::Load(access) => match self.slot(index, value, access) {
                Some(slot) => heap.settle(heap.virtual_state(index).slots[slot]),
                None if self.has_field(class, access.place) => {
                    Content::Value(self.graph.zero(access.storage.into()))
                }
                None => return None,
            },
            _ if is_box => return None,
            op => {
                self.change(heap, index, value, op)?;
                self.descriptions.forget();
                self.graph.remove(value);
                return Some(());
            }
        };
        self.become_content(value, result);
        Some(())
    }

    fn change(&mut self, heap: &mut Heap, index: ObjectIndex, value: Value, op: Op) -> Option<()> {
        match op {
            Op::Store(access) => {
                let slot = self.slot(index, value, access)?;
                let mut stored = *self.graph.inputs(value).last()?;
                if !self.graph.range(stored).is_within(Range::of_storage(access.storage)) {
                    stored = self.graph.insert(
                        At::Before(value),
                        Op::Narrow(access.storage),
                        Type::Int,
                        &[stored],
                    );
                }
                heap.virtual_state_mut(index).slots[slot] = self.content(heap, stored);
            }
            Op::MonitorEnter => heap.virtual_state_mut(index).locks += 1,
            Op::MonitorExit => {
                heap.virtual_state_mut(index).locks = heap.virtual_state(index).locks.checked_sub(1)?
            }
            Op::KeepAlive if heap.virtual_state(index).slots.iter().all(|slot| self.is_primitive(*slot)) => {}
            _ => return None,
        }
        Some(())
    }

    fn is_primitive(&self, content: Content) -> bool {
        matches!(content, Content::Value(value) if self.graph.ty(value) != Type::Reference)
    }

    fn passes(&self, class: dalvik_abi::ClassWord, test: TypeTest) -> bool {
        if test.strategy == SubtypeStrategy::Exact {
            class == test.class
        } else {
            self.program.is_subtype(class, test.class)
        }
    }

    fn become_content(&mut self, value: Value, content: Content) {
        match content {
            Content::Value(result) => self.graph.replace(value, result),
            Content::Object(index) => self.alias(value, index),
        }
    }

    /// Whether the first two inputs are one object, if either is virtual. A box may turn out to be a cached one.
    fn are_same(&self, heap: &Heap, value: Value) -> Option<bool> {
        let sides = [0, 1].map(|position| self.virtual_input(heap, value, position));
        let has_box = sides.iter().flatten().any(|&index| self.object(index).is_box());
        let has_null = self.graph.inputs(value)[..2].iter().any(|&input| self.graph.is_null(input));
        (sides != [None, None] && (!has_box || has_null || sides[0] == sides[1]))
            .then_some(sides[0] == sides[1])
    }

    fn slot(&self, index: ObjectIndex, value: Value, access: Access) -> Option<usize> {
        let slots = &self.object(index).slots;
        let slot = match access.place {
            Place::Element => {
                self.graph.as_integer(self.graph.origin(self.graph.input(value, 1)))?.try_into().ok()?
            }
            _ => slots.iter().position(|slot| slot.place == access.place)?,
        };
        slots
            .get(slot)
            .filter(|found| (found.place, found.storage) == (access.place, access.storage))
            .map(|_| slot)
    }
}
