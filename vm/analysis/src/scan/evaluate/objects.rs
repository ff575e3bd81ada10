//! An object that can change is made afresh for each use, by repeating the changes that always come before it.

use dalvik_jit::ir::{Op, Place, Type, Value};
use dalvik_run::{Error, Object, Value as Java};

use super::{Evaluator, Known, Unknown, Use, as_declared, known};
use crate::cli::scan::library;

impl Evaluator<'_> {
    /// Takes the object as `source` gave it, and returns it as it is at a use.
    pub(super) fn bring_up_to_date(&mut self, mut object: Object, source: Value, at: Use) -> Known<Java> {
        let class = object.class();
        if library::is_constant(&class) {
            return Ok(object.into());
        }
        let (is_array, changes) = (class.component().is_some(), self.made_before(source, at)?);
        // The array may be one that the program keeps, which one site must not spoil for the next.
        if is_array
            && !matches!(self.code.graph.op(source), Op::NewArray { .. })
            && !(at.only_reads && changes.is_empty())
        {
            object = known(self.code.members.clone.call(&[object.into()])?.into_object())?;
        }
        self.repeat(&changes, source, object, at)
    }

    pub(super) fn new_instance(&mut self, source: Value, at: Use) -> Known<Java> {
        let (code, Op::NewInstance(instance)) = (&self.code, self.code.graph.op(source)) else {
            return Err(Unknown::Varies);
        };
        let class = known(code.dex.type_descriptor(instance.class.0).ok())?;
        let constructs = |&user: &Value| {
            code.callee(user).is_some_and(|callee| {
                callee.name == "<init>" && *callee.class == *class && code.graph.input(user, 0) == source
            })
        };
        let calls: Vec<_> = code
            .graph
            .users(source)
            .filter(|&user| code.graph.block_of(user).is_some())
            .filter(constructs)
            .collect();
        let &[constructor] = &calls[..] else { return Err(Unknown::Varies) };
        let object = known(self.repeat_call(constructor, None)?.into_object())?;
        let mut changes =
            if library::is_immutable(class) { Vec::new() } else { self.made_before(source, at)? };
        changes.retain(|&change| change != constructor);
        self.repeat(&changes, source, object, at)
    }

    fn made_before(&mut self, source: Value, at: Use) -> Known<Vec<Value>> {
        // Every load of a static field has the same changes.
        let key = self.code.accesses_like(source).first().copied().unwrap_or(source);
        let all = self.changes.entry(key).or_insert_with(|| self.code.changes(source, 0));
        self.steps += all.len();
        let others: Vec<_> = all.iter().copied().filter(|&change| Some(change) != at.storing).collect();
        known(self.code.made_before(source, &others, at.user))
    }

    /// Makes each of `changes` to the object that stands for `source`, and returns it.
    fn repeat(&mut self, changes: &[Value], source: Value, object: Object, at: Use) -> Known<Java> {
        for &change in changes {
            let (op, inputs) = (self.code.graph.op(change), self.code.graph.inputs(change).to_vec());
            match (op, &inputs[..]) {
                (Op::Store(access), &[array, index, element])
                    if access.place == Place::Element && self.is(array, source) =>
                {
                    let element =
                        self.value(element, Use { storing: Some(change), only_reads: false, ..at })?;
                    let element = as_declared(element, &object.class().runtime_class().descriptor[1..]);
                    object.set(self.index(index, change)?, element)?;
                }
                (Op::LeafCall(_), &[array, start, size]) if self.is(array, source) => {
                    // The builder gives the address of a long `fill-array-data`'s payload.
                    let (start, size) = (self.index(start, change)?, self.index(size, change)?);
                    let file = self.code.dex.bytes();
                    fill(
                        &object,
                        known(
                            start
                                .checked_sub(file.as_ptr().addr())
                                .and_then(|start| file.get(start..start + size)),
                        )?,
                    )?;
                }
                (Op::Call(_), _)
                    if let Some(&input) = inputs.iter().find(|&&input| self.is(input, source)) =>
                {
                    self.repeat_call(change, Some((self.code.source(input), &object)))?;
                }
                _ => return Err(Unknown::Varies),
            }
        }
        Ok(object.into())
    }

    /// Whether a value is surely the object that `source` gave.
    fn is(&self, value: Value, source: Value) -> bool {
        let (code, own) = (&self.code, self.code.source(value));
        let holds_source = |&access: &Value| match code.graph.ty(access) {
            Type::Void => code.source(code.graph.input(access, 1)) == source,
            _ => access == source,
        };
        own == source || code.accesses_like(own).iter().any(holds_source)
    }
}

/// What `fill-array-data` does.
fn fill(array: &Object, payload: &[u8]) -> Result<(), Error> {
    fn write<T: dalvik_run::Element, const N: usize>(
        array: &Object,
        payload: &[u8],
        read: fn([u8; N]) -> T,
    ) -> Result<(), Error> {
        array.write(0, &payload.as_chunks().0.iter().copied().map(read).collect::<Vec<_>>())
    }
    match array.class().runtime_class().descriptor {
        b"[Z" => write(array, payload, |[byte]| byte != 0),
        b"[B" => array.write(0, payload),
        b"[C" => write(array, payload, u16::from_le_bytes),
        b"[S" => write(array, payload, i16::from_le_bytes),
        b"[I" => write(array, payload, i32::from_le_bytes),
        b"[J" => write(array, payload, i64::from_le_bytes),
        b"[F" => write(array, payload, f32::from_le_bytes),
        _ => write(array, payload, f64::from_le_bytes),
    }
}
