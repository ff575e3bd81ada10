//! Makes the values of a graph real, as far as they are constant.
//!
//! The builder has folded what it could without running anything. The rest is worked out on demand, backwards from
//! a call, so only what its arguments need is ever run.

mod calls;
mod objects;

use dalvik_dex::mutf8;
use dalvik_jit::ir::{self, Constant, Op, Place, Type, Value};
use dalvik_run::{Class, Error, Object, Value as Java};
use rustc_hash::FxHashMap;

use super::callers::Callers;
use super::changes::Code;
use super::library;
use super::program::Literal;

/// The most values that one call's arguments may take to work out, and the longest chain of them.
const MOST_STEPS: usize = 2_000_000;
const LONGEST_CHAIN: usize = 1000;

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

/// The instruction that needs a value, which fixes the moment at which an object is looked at.
#[derive(Clone, Copy)]
struct Use {
    user: Value,
    /// The store that puts the object into the array that is being made, and so lets nothing else reach it.
    storing: Option<Value>,
    /// Whether the user only reads the object, so that the original will do for a copy.
    only_reads: bool,
}

impl Use {
    fn by(user: Value) -> Self {
        Self { user, storing: None, only_reads: false }
    }

    fn read_by(user: Value) -> Self {
        Self { only_reads: true, ..Self::by(user) }
    }
}

pub struct Evaluator<'a> {
    code: Code<'a>,
    callers: &'a Callers<'a>,
    /// The values that are the same at every use.
    settled: FxHashMap<Value, Java>,
    changes: FxHashMap<Value, Vec<Value>>,
    steps: usize,
    chain: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(code: Code<'a>, callers: &'a Callers<'a>) -> Self {
        Self {
            code,
            callers,
            settled: FxHashMap::default(),
            changes: FxHashMap::default(),
            steps: 0,
            chain: 0,
        }
    }

    fn value(&mut self, value: Value, at: Use) -> Known<Java> {
        let source = self.code.source(value);
        if let Some(settled) = self.settled.get(&source) {
            return Ok(settled.clone());
        }
        self.steps += 1;
        known((self.steps < MOST_STEPS && self.chain < LONGEST_CHAIN).then_some(()))?;
        self.chain += 1;
        let found = self.compute(source, at);
        self.chain -= 1;
        let found = found?;
        let can_change = |object: &Object| !library::is_immutable(object.class().runtime_class().descriptor);
        if !matches!(&found, Java::Object(object) if can_change(object)) {
            self.settled.insert(source, found.clone());
        }
        Ok(found)
    }

    fn number(&mut self, value: Value, user: Value) -> Known<Constant> {
        known(as_constant(&self.value(value, Use::read_by(user))?))
    }

    fn index(&mut self, value: Value, user: Value) -> Known<usize> {
        known(self.number(value, user)?.integer().and_then(|index| index.try_into().ok()))
    }

    fn object(&mut self, value: Value, at: Use) -> Known<Object> {
        known(self.value(value, at)?.into_object())
    }

    fn class(&self, descriptor: Option<&[u8]>) -> Known<Class> {
        known(self.code.members.session.loadable(known(descriptor)?))
    }

    fn compute(&mut self, value: Value, at: Use) -> Known<Java> {
        let (graph, dex) = (&self.code.graph, self.code.dex);
        let (op, ty, inputs) = (graph.op(value), graph.ty(value), graph.inputs(value).to_vec());
        let first = match (op, &inputs[..]) {
            (Op::Constant(constant), _) => return self.constant(constant),
            (Op::Phi, _) => {
                let input = self.chosen_input(value)?;
                return self.value(input, at);
            }
            (Op::Select(condition), &[x, y, then, otherwise]) => {
                let holds = self.holds(condition, x, y, value)?;
                return self.value(if holds { then } else { otherwise }, at);
            }
            (Op::ArrayLength, &[array]) => {
                return Ok(Java::Int(self.object(array, Use::read_by(value))?.length()? as i32));
            }
            (Op::NewInstance(_), _) => return self.new_instance(value, at),
            (Op::NewArray { class, .. }, &[length]) => {
                let component =
                    self.class(dex.type_descriptor(class.0).ok().and_then(|array| array.get(1..)))?;
                component.new_array(self.index(length, value)?)?.into()
            }
            (Op::Load(access), &[array, index]) if access.place == Place::Element => {
                let index = self.index(index, value)?;
                self.object(array, Use::read_by(value))?.get(index)?
            }
            (Op::Load(_), &[holder]) => match self.stored_here(value, at)? {
                Some(stored) => return Ok(stored),
                None => {
                    let field = known(
                        self.code.field(value).and_then(|field| self.code.members.constant_field(&field)),
                    )?;
                    let holder =
                        (!field.is_static()).then(|| self.object(holder, Use::read_by(value))).transpose()?;
                    field.get(holder.as_ref())?
                }
            },
            (Op::Call(_), _) => self.repeat_call(value, None)?,
            _ if op.is_pure() => {
                let inputs =
                    inputs.iter().map(|&input| self.number(input, value)).collect::<Known<Vec<_>>>()?;
                return self.constant(known(ir::evaluate(op, ty, &inputs))?);
            }
            _ => return Err(Unknown::Varies),
        };
        match first {
            Java::Object(object) => self.bring_up_to_date(object, value, at),
            other => Ok(other),
        }
    }

    fn constant(&self, constant: Constant) -> Known<Java> {
        let (dex, members) = (self.code.dex, &self.code.members);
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
                Literal::Class(index) => self.class(dex.type_descriptor(index).ok())?.object()?.into(),
                Literal::Other => return Err(Unknown::Varies),
            },
            Constant::Class(_) => return Err(Unknown::Varies),
        })
    }

    /// In a class's initializer, what has just been put in a static final is known without running all of it.
    fn stored_here(&mut self, load: Value, at: Use) -> Known<Option<Java>> {
        let code = &self.code;
        let stores: Vec<_> =
            code.accesses_like(load).iter().filter(|&&each| code.graph.ty(each) == Type::Void).collect();
        match stores[..] {
            [] => Ok(None),
            [&store] if code.always_precedes(store, load) => {
                known(code.field(load).and_then(|field| code.members.constant_field(&field)))?;
                match self.value(code.graph.input(store, 1), at) {
                    Err(Unknown::Varies) => Ok(None),
                    stored => stored.map(Some),
                }
            }
            _ => Err(Unknown::Varies),
        }
    }

    /// Follows the branches from above a merge down to it. They may test what the builder could not know.
    fn chosen_input(&mut self, phi: Value) -> Known<Value> {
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
                    let key = known(self.number(key, end)?.integer())?;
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
        match (self.value(x, Use::read_by(user))?, self.value(y, Use::read_by(user))?) {
            (Java::Object(_), Java::Null) | (Java::Null, Java::Object(_)) => {
                Ok(condition == ir::Condition::NotEqual)
            }
            (x, y) => Ok(ir::holds(condition, known(as_constant(&x))?, known(as_constant(&y))?)),
        }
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
