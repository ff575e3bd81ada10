//! Makes the values of a graph real, as far as they are constant.
//!
//! The builder has folded what it could without running anything. The rest is worked out on demand, backwards from
//! a call, so only what its arguments need is ever run. Where that fails, as it does for a value that differs between
//! paths, a [`Walker`] goes forwards.

mod calls;
mod choices;
mod objects;
mod path;
mod plan;
mod step;
mod walk;

use std::rc::Rc;

pub use calls::{as_arguments, is_context};
use dalvik_api::{Class, Error, Field, Value as Java};
use dalvik_dex::mutf8;
use dalvik_engine::inside::InsideClass;
use dalvik_jit::ir::{self, Constant, Op, Place, Value};
use objects::{Objects, Region};
pub use path::{Cause, Held};
use rustc_hash::FxHashMap;
pub use walk::{Arrival, Effort, Walker};

use super::callers::Callers;
use super::code::ScannedCode;
use super::library;
use super::members::Members;
use super::program::Literal;

/// The most values that one call's arguments may take to work out, and the longest chain of them.
const MOST_STEPS: usize = 2_000_000;
const LONGEST_CHAIN: usize = 1000;
/// Making an array counts as a step for each so many elements.
const ELEMENTS_IN_STEP: usize = 4;

/// Why a value is not known.
pub enum Unknown {
    Varies,
    Failed(Error),
}

impl From<Error> for Unknown {
    fn from(error: Error) -> Self {
        match error {
            // An index is out of bounds, or a value of the wrong class: the code would never get this far.
            Error::Mismatch(_) => Self::Varies,
            other => Self::Failed(other),
        }
    }
}

pub type Known<T> = Result<T, Unknown>;

fn known<T>(value: Option<T>) -> Known<T> {
    value.ok_or(Unknown::Varies)
}

pub struct Evaluator<'a, 'd> {
    members: &'a Members<'d>,
    pub code: Rc<ScannedCode<'d>>,
    pub callers: Rc<Callers<'d>>,
    /// Whether the objects that the method is given may be known, and so are followed as its own are.
    follows_parameters: bool,
    /// The values that are the same at every use.
    settled: FxHashMap<Value, Java>,
    /// By each of their members.
    regions: FxHashMap<Value, Rc<Region>>,
    steps: usize,
    chain: usize,
}

impl<'a, 'd> Evaluator<'a, 'd> {
    pub fn new(members: &'a Members<'d>, code: Rc<ScannedCode<'d>>) -> Self {
        let (settled, regions) = Default::default();
        let callers = Rc::new(Callers::new(members.session, code.method));
        Self { members, code, callers, follows_parameters: false, settled, regions, steps: 0, chain: 0 }
    }

    /// The values of `inputs` just before a call.
    pub fn values_at(&mut self, call: Value, inputs: &[Value]) -> Known<Vec<Java>> {
        self.steps = 0;
        self.operands(call, inputs, &Objects::default())
    }

    /// Drops all that it has worked out.
    pub fn forget(&mut self) {
        self.settled.clear();
        self.regions.clear();
    }

    /// A value that no use can change: a number, an immutable object, or one that all the app leaves alone.
    fn value(&mut self, source: Value) -> Known<Java> {
        if let Some(settled) = self.settled.get(&source) {
            return Ok(settled.clone());
        }
        let found = self.nested(|this| this.execute(source, &Objects::default()))?;
        self.settled.insert(source, found.clone());
        Ok(found)
    }

    fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> Known<T>) -> Known<T> {
        known((self.chain < LONGEST_CHAIN).then_some(()))?;
        self.chain += 1;
        let found = body(self);
        self.chain -= 1;
        found
    }

    fn operand(&mut self, user: Value, input: Value, made: &Objects) -> Known<Java> {
        known(self.operands(user, &[input], made)?.pop())
    }

    fn class(&self, descriptor: &[u8]) -> Known<Class> {
        known(self.members.session.loadable(descriptor))
    }

    /// Does what an instruction does, to the objects in `made` where it uses those.
    fn execute(&mut self, value: Value, made: &Objects) -> Known<Java> {
        self.steps += 1;
        known((self.steps < MOST_STEPS).then_some(()))?;
        let code = Rc::clone(&self.code);
        match code.graph.op(value) {
            Op::Constant(constant) => self.constant(constant),
            Op::Phi | Op::Select(_) => {
                let input = self.chosen_input(value)?;
                self.operand(value, input, made)
            }
            Op::NewInstance(_) => self.repeat_call(self.constructor_of(value)?, made),
            Op::Call(_) => self.repeat_call(value, made),
            Op::Load(_) if code.is_static(value) => {
                match self.stored_here(value).map(|stored| self.operand(value, stored, made)) {
                    None | Some(Err(Unknown::Varies)) => self.static_value(value, value),
                    Some(stored) => stored,
                }
            }
            _ => {
                let operands = self.operands(value, code.graph.inputs(value), made)?;
                self.apply(value, &operands)
            }
        }
    }

    fn apply(&mut self, value: Value, operands: &[Java]) -> Known<Java> {
        let (code, index) =
            (&self.code, |index| known(as_constant(index).and_then(|it| it.integer()?.try_into().ok())));
        Ok(match (code.graph.op(value), operands) {
            (Op::ArrayLength, [Java::Object(array)]) => Java::Int(array.length()? as i32),
            (Op::NewArray { .. }, [length]) => {
                self.steps += index(length)? / ELEMENTS_IN_STEP;
                known((self.steps < MOST_STEPS).then_some(()))?;
                self.class(known(code.type_of(value).get(1..))?)?.new_array(index(length)?)?.into()
            }
            (Op::Load(access), [Java::Object(array), at]) if access.place == Place::Element => {
                array.get(index(at)?)?
            }
            (Op::Load(_), [Java::Object(holder)]) => self.field(value)?.get(Some(holder))?,
            (Op::Store(_), [Java::Object(holder), stored]) if !code.is_static(value) => {
                let own = known(self.members.state.aliases.field(code, value))?;
                self.field(value)?.set(Some(holder), as_declared(stored.clone(), own.descriptor()))?;
                Java::Void
            }
            (Op::InstanceOf(test), [Java::Object(object)]) => {
                let class = self.class(known(code.method.dex.type_descriptor(test.class.0).ok())?)?;
                Java::Int(object.class().is_subtype_of(&class).into())
            }
            (Op::Store(access), [Java::Object(array), at, element]) if access.place == Place::Element => {
                array.set(
                    index(at)?,
                    as_declared(element.clone(), &array.class().runtime_class().descriptor()[1..]),
                )?;
                Java::Void
            }
            (Op::LeafCall(_), [Java::Object(array), address, size]) => {
                self.fill(array, index(address)?, index(size)?).map(|()| Java::Void)?
            }
            (op, _) if op.is_pure() => {
                let numbers = known(operands.iter().map(as_constant).collect::<Option<Vec<_>>>())?;
                self.constant(known(ir::evaluate(op, code.graph.ty(value), &numbers))?)?
            }
            _ => return Err(Unknown::Varies),
        })
    }

    fn field(&self, access: Value) -> Known<Field> {
        known(self.code.field(access).and_then(|field| self.members.readable_field(&field)))
    }

    /// What a static field holds, if that is what `load` has given by the time of `user`.
    fn static_value(&self, load: Value, user: Value) -> Known<Java> {
        let (field, state) = (self.field(load)?, &self.members.state);
        let own = state.aliases.field(&self.code, load);
        known(own.is_none_or(|own| state.is_constant_at(own, &self.code, user)).then_some(()))?;
        match field.get(None)? {
            // Nothing is known of what the library does with its own objects.
            Java::Object(object) if own.is_none() && !library::is_constant(&object.class()) => {
                Err(Unknown::Varies)
            }
            value => Ok(value),
        }
    }

    fn constant(&self, constant: Constant) -> Known<Java> {
        let (dex, members) = (self.code.method.dex, self.members);
        Ok(match constant {
            Constant::Int(number) => Java::Int(number),
            Constant::Long(number) => Java::Long(number),
            Constant::Float(bits) => Java::Float(f32::from_bits(bits)),
            Constant::Double(bits) => Java::Double(f64::from_bits(bits)),
            Constant::Null => Java::Null,
            Constant::Object(id) => match Literal::of(id) {
                Literal::String(index) => {
                    let units: Vec<_> = mutf8::units(known(dex.string(index).ok())?).collect();
                    members.intern.call(&[members.session.vm.string_from_utf16(&units)?.into()])?
                }
                Literal::Class(index) => {
                    self.class(known(dex.type_descriptor(index).ok())?)?.object()?.into()
                }
                Literal::Other => return Err(Unknown::Varies),
            },
            Constant::Class(_) => return Err(Unknown::Varies),
        })
    }

    /// Follows the branches from above a merge down to it. They may test what the builder could not know.
    fn chosen_input(&mut self, phi: Value) -> Known<Value> {
        if let (Op::Select(condition), &[x, y, then, otherwise]) =
            (self.code.graph.op(phi), self.code.graph.inputs(phi))
        {
            return Ok(if self.holds(condition, x, y, phi)? { then } else { otherwise });
        }
        let (cfg, merge) = (self.code.cfg.clone(), known(self.code.graph.block_of(phi))?);
        known(
            self.code
                .graph
                .predecessors(merge)
                .iter()
                .all(|&from| cfg.rank(from) < cfg.rank(merge))
                .then_some(()),
        )?;
        let mut block = known(cfg.dominator(merge))?;
        loop {
            let end = self.code.graph.terminator(block);
            let way = match (self.code.graph.op(end), &self.code.graph.inputs(end).to_vec()[..]) {
                (Op::Jump, _) => 0,
                (Op::Branch(condition), &[x, y]) => usize::from(!self.holds(condition, x, y, end)?),
                (Op::Switch(id), &[key]) => {
                    let key = known(
                        as_constant(&self.operand(end, key, &Objects::default())?)
                            .and_then(|it| it.integer()),
                    )?;
                    self.code.graph.switch(id).successor_for(key as i32)
                }
                _ => return Err(Unknown::Varies),
            };
            let next = self.code.graph.successors(block)[way];
            if next == merge {
                return Ok(self.code.graph.input(phi, self.code.graph.predecessor_index(block, merge)));
            }
            block = known(Some(next).filter(|&next| cfg.rank(next) > cfg.rank(block)))?;
        }
    }

    fn holds(&mut self, condition: ir::Condition, x: Value, y: Value, user: Value) -> Known<bool> {
        let operands = self.operands(user, &[x, y], &Objects::default())?;
        known(outcome_of(condition, &operands[0], &operands[1]))
    }
}

/// Which objects are the same here says nothing of the program's.
fn outcome_of(condition: ir::Condition, x: &Java, y: &Java) -> Option<bool> {
    match (x, y) {
        (Java::Object(_), Java::Null) | (Java::Null, Java::Object(_)) => {
            Some(condition == ir::Condition::NotEqual)
        }
        _ => Some(ir::holds(condition, as_constant(x)?, as_constant(y)?)),
    }
}

fn as_constant(value: &Java) -> Option<Constant> {
    Some(match *value {
        Java::Boolean(value) => Constant::Int(value.into()),
        Java::Byte(value) => Constant::Int(value.into()),
        Java::Char(value) => Constant::Int(value.into()),
        Java::Short(value) => Constant::Int(value.into()),
        Java::Int(value) => Constant::Int(value),
        Java::Long(value) => Constant::Long(value),
        Java::Float(value) => Constant::float(value),
        Java::Double(value) => Constant::double(value),
        Java::Null => Constant::Null,
        _ => return None,
    })
}

/// In the graph, as in DEX, all the narrow integers are one type.
fn as_declared(value: Java, declared: &[u8]) -> Java {
    match (as_constant(&value), declared) {
        (Some(Constant::Int(number)), b"Z") => Java::Boolean(number != 0),
        (Some(Constant::Int(number)), b"B") => Java::Byte(number as i8),
        (Some(Constant::Int(number)), b"C") => Java::Char(number as u16),
        (Some(Constant::Int(number)), b"S") => Java::Short(number as i16),
        _ => value,
    }
}
