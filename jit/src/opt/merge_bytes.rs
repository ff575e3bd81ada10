//! Makes one access of those that put a number together from the elements of a `byte[]`, or take it apart there.

use dalvik_abi::Storage;
use smallvec::SmallVec;

use super::Pass;
use super::aliasing::Offset;
use crate::Context;
use crate::ir::{Access, At, Binary, Block, Graph, Memory, Op, Place, Type, Unary, Value};

pub const PASS: Pass = Pass::new("merge-bytes", run);

const MOST_DEPTH: u32 = 12;
/// The most instructions among which the loads of one number may lie.
const FARTHEST: usize = 64;

fn run(graph: &mut Graph, cx: &Context) {
    let is_byte_access = |op| op == Op::Load(bytes()) || op == Op::Store(bytes());
    let has_several =
        |&block: &Block| graph.body(block).filter(|&it| is_byte_access(graph.op(it))).count() > 1;
    for block in graph.blocks().filter(has_several).collect::<Vec<_>>() {
        // From the last, so that a whole number comes before its parts.
        for value in graph.body_reversed(block).collect::<Vec<_>>() {
            if graph.op(value).is_pure() && !graph.is_used(value) {
                graph.remove(value);
            } else if merge_loads(graph, value).is_some() {
                cx.fired("merged-byte-loads");
            }
        }
        for run in runs_of_stores(graph, block) {
            let mut rest = &run[..];
            while rest.len() > 1 {
                let mut sizes = [8, 4, 2].into_iter();
                let merged =
                    sizes.find(|&size| rest.get(..size).and_then(|it| merge_stores(graph, it)).is_some());
                merged.inspect(|_| cx.fired("merged-byte-stores"));
                rest = &rest[merged.unwrap_or(1)..];
            }
        }
    }
}

fn bytes() -> Access {
    Access::element(Storage::Byte)
}

/// Accesses to neighbouring elements, which hold the bytes of one number.
struct Span {
    /// The access with the lowest index.
    lowest: Value,
    storage: Storage,
    is_big_endian: bool,
}

impl Span {
    /// `accesses` are for the bytes of the number, the least significant first.
    fn of(graph: &Graph, accesses: &[Value]) -> Option<Self> {
        let sizes = [Storage::Char, Storage::Int, Storage::Long];
        let storage = sizes.into_iter().find(|storage| storage.size() as usize == accesses.len())?;
        let place =
            |access| (graph.origin(graph.input(access, 0)), Offset::of(graph, graph.input(access, 1)));
        let steps_by = |step: i32| {
            accesses.windows(2).all(|pair| {
                let ((array, index), next) = (place(pair[0]), place(pair[1]));
                next == (array, Offset { constant: index.constant.wrapping_add(step), ..index })
            })
        };
        let is_big_endian = !steps_by(1);
        let lowest = if is_big_endian { accesses.last().filter(|_| steps_by(-1))? } else { &accesses[0] };
        Some(Self { lowest: *lowest, storage, is_big_endian })
    }

    fn access(&self) -> Access {
        Access::plain(Place::Bytes, self.storage)
    }

    /// Turns the number round if it lies the other way in memory.
    fn ordered(&self, graph: &mut Graph, at: At, number: Value) -> Value {
        if !self.is_big_endian {
            return number;
        }
        let reversed = graph.insert(at, Op::Unary(Unary::ReverseBytes), graph.ty(number), &[number]);
        if self.storage == Storage::Char { shifted_down(graph, at, reversed, 2) } else { reversed }
    }
}

fn shifted_down(graph: &mut Graph, at: At, number: Value, bytes: usize) -> Value {
    let distance = graph.int(8 * bytes as i32);
    if bytes == 0 {
        number
    } else {
        graph.insert(at, Op::Binary(Binary::Ushr), graph.ty(number), &[number, distance])
    }
}

fn converted(graph: &mut Graph, at: At, number: Value, ty: Type) -> Value {
    if graph.ty(number) == ty { number } else { graph.insert(at, Op::Convert, ty, &[number]) }
}

/// The whole bytes that a shift by `distance` moves a value of type `ty`.
fn bytes_shifted(graph: &Graph, ty: Type, distance: Value) -> Option<usize> {
    let bits = graph.as_integer(distance)? as usize % ty.bits() as usize;
    bits.is_multiple_of(8).then_some(bits / 8)
}

#[derive(Clone, Copy, PartialEq)]
enum Byte {
    Zero,
    Loaded(Value),
    Unknown,
}

/// The bytes of a value, the least significant first. Only as many count as its type has.
fn bytes_of(graph: &Graph, value: Value, depth: u32) -> Option<[Byte; 8]> {
    let (ty, depth) = (Some(graph.ty(value)).filter(|ty| ty.is_integer())?, depth.checked_sub(1)?);
    let mut all = [Byte::Unknown; 8];
    match (graph.op(value), graph.inputs(value)) {
        (Op::Load(access), _) if access == bytes() => all[0] = Byte::Loaded(value),
        (Op::Convert, &[x]) if ty == Type::Long => {
            all[..4].copy_from_slice(&bytes_of(graph, x, depth)?[..4]);
            let sign = if all[3] == Byte::Zero { Byte::Zero } else { Byte::Unknown };
            all[4..].fill(sign);
        }
        (Op::Binary(Binary::And), &[x, mask]) => {
            let (mask, masked) = (graph.as_integer(mask)?.to_le_bytes(), bytes_of(graph, x, depth)?);
            all = std::array::from_fn(|index| match mask[index] {
                0 => Byte::Zero,
                0xff => masked[index],
                _ => Byte::Unknown,
            });
        }
        (Op::Binary(Binary::Shl), &[x, distance]) => {
            let (distance, moved) = (bytes_shifted(graph, ty, distance)?, bytes_of(graph, x, depth)?);
            all = std::array::from_fn(|index| index.checked_sub(distance).map_or(Byte::Zero, |it| moved[it]));
        }
        (Op::Binary(Binary::Or | Binary::Add | Binary::Xor), &[x, y]) => {
            let (x, y) = (bytes_of(graph, x, depth)?, bytes_of(graph, y, depth)?);
            for index in 0..ty.bits() as usize / 8 {
                let ((Byte::Zero, byte) | (byte, Byte::Zero)) = (x[index], y[index]) else { return None };
                all[index] = byte;
            }
        }
        _ => return None,
    }
    Some(all)
}

fn merge_loads(graph: &mut Graph, value: Value) -> Option<()> {
    let Op::Binary(Binary::Or | Binary::Add | Binary::Xor) = graph.op(value) else { return None };
    let (ty, all) = (graph.ty(value), bytes_of(graph, value, MOST_DEPTH)?);
    let all = &all[..ty.bits() as usize / 8];
    let loaded = all.iter().map_while(|&byte| if let Byte::Loaded(load) = byte { Some(load) } else { None });
    let loads: SmallVec<[Value; 8]> = loaded.collect();
    let span =
        Span::of(graph, &loads).filter(|_| all[loads.len()..].iter().all(|&byte| byte == Byte::Zero))?;
    // All the checks have been made by now, and the bytes must still be what they were.
    let mut missing = loads.len();
    let earlier = std::iter::successors(graph.previous(value), |&later| graph.previous(later)).take(FARTHEST);
    earlier.take_while(|&it| !graph.op(it).effects().writes.overlaps(bytes().memory())).find(|it| {
        missing -= usize::from(loads.contains(it));
        missing == 0
    })?;
    let (at, address) = (At::Before(value), graph.operands::<2>(span.lowest));
    let number = graph.insert(at, Op::Load(span.access()), span.storage.into(), &address);
    let number = span.ordered(graph, at, number);
    let mut number = converted(graph, at, number, ty);
    if (ty, span.storage) == (Type::Long, Storage::Int) {
        let mask = graph.integer(ty, u32::MAX.into());
        number = graph.insert(at, Op::Binary(Binary::And), ty, &[number, mask]);
    }
    graph.replace(value, number);
    Some(())
}

/// The stores of bytes between which nothing can look at memory.
fn runs_of_stores(graph: &Graph, block: Block) -> Vec<Vec<Value>> {
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for value in graph.body(block) {
        let op = graph.op(value);
        let touches = |memory: Memory| memory.overlaps(bytes().memory());
        if op == Op::Store(bytes()) {
            run.push(value);
        } else if op.needs_state()
            || op.is_terminator()
            || touches(op.effects().reads)
            || touches(op.effects().writes)
        {
            runs.extend((run.len() > 1).then(|| run.clone()));
            run.clear();
        }
    }
    runs
}

/// The number that the low byte of `value` comes from, and which byte of that it is.
fn source_of_low_byte(graph: &Graph, mut value: Value) -> (Value, usize) {
    let mut position = 0;
    loop {
        let size = |value| graph.ty(value).bits() as usize / 8;
        value = match (graph.op(value), graph.inputs(value)) {
            (Op::Binary(Binary::Shr | Binary::Ushr), &[x, distance])
                if let Some(distance) = bytes_shifted(graph, graph.ty(x), distance)
                    && position + distance < size(x) =>
            {
                position += distance;
                x
            }
            (Op::Binary(Binary::And), &[x, mask])
                if graph.as_integer(mask).is_some_and(|mask| mask.to_le_bytes()[position] == 0xff) =>
            {
                x
            }
            (Op::Convert, &[x]) if graph.ty(x).is_integer() && position < size(x) => x,
            _ => return (value, position),
        };
    }
}

/// `stores` are in the order of the code.
fn merge_stores(graph: &mut Graph, stores: &[Value]) -> Option<()> {
    let source = |store| source_of_low_byte(graph, graph.input(store, 2));
    let mut sorted = SmallVec::<[Value; 8]>::from_slice(stores);
    sorted.sort_by_key(|&store| source(store).1);
    let (number, first) = source(sorted[0]);
    (first..).zip(&sorted).all(|(position, &store)| source(store) == (number, position)).then_some(())?;
    let (span, at) = (Span::of(graph, &sorted)?, At::Before(*stores.last()?));
    let number = shifted_down(graph, at, number, first);
    let number = converted(graph, at, number, span.storage.into());
    let inputs = [graph.input(span.lowest, 0), graph.input(span.lowest, 1), span.ordered(graph, at, number)];
    graph.insert(at, Op::Store(span.access()), Type::Void, &inputs);
    stores.iter().for_each(|&store| graph.remove(store));
    Some(())
}
