//! Fuses `new StringBuilder().append(a).append(b).toString()` into one array of the right size.
//!
//! ```text
//!   sb = new StringBuilder          x = …
//!   sb.append("n=")                 if s is Latin-1 and not null:
//!   x = …                     =>      bytes = new byte[2 + s.length + digits(x)]; fill; new String(bytes)
//!   sb.append(s).append(x)          else:
//!   sb.toString()                     the chain as it was
//! ```
//!
//! What stands between the calls moves above them. It has no side effects, so its checks can deoptimize to
//! the `new`, and the builder is in no frame state of the fast path.

use dalvik_abi::{ClassWord, Storage};
use smallvec::SmallVec;

use super::math::decimal_length;
use super::strings::{Layout, constant_bytes, in_pieces};
use crate::builder::{Cursor, Exit, Exits};
use crate::ir::{
    Access, At, Binary, Condition, Constant, Facts, Graph, Instance, Kernel, Op, Place, Type, Value, Values,
};
use crate::opt::Pass;
use crate::{Context, Failures, Program};

pub const PASS: Pass = Pass::new("concatenation", run);

/// The weight of each way that a part may be unfit for the fast path.
const UNFIT: f32 = 0.002;
const LONGEST_INLINE_TEXT: u32 = 32;
/// Each costs a walk over the whole method.
const MOST_CHAINS: usize = 64;

#[derive(Clone, Copy)]
enum Part {
    String(Value),
    Char(Value),
    Boolean(Value),
    /// An `int` or a `long`.
    Number(Value),
}

struct Chain {
    /// The `new`, the constructor, each `append`, and `toString`.
    steps: Values,
    /// The other instructions among them.
    between: Values,
    parts: SmallVec<[Part; 8]>,
}

/// The inliner leaves the calls of this class's methods for its last round.
fn is_string_builder(program: &dyn Program, class: ClassWord) -> bool {
    let class = program.class(class);
    class.is_library && class.descriptor == b"Ljava/lang/StringBuilder;"
}

fn run(graph: &mut Graph, cx: &Context) {
    let is_builder = |value: &Value| matches!(graph.op(*value), Op::NewInstance(new) if is_string_builder(cx.program, new.class));
    let builders: Values = graph.blocks().flat_map(|block| graph.body(block)).filter(is_builder).collect();
    for &builder in builders.iter().take(MOST_CHAINS) {
        if !graph.is_removed(builder)
            && let Some(chain) = find_chain(graph, cx.program, builder)
            && fuse(graph, cx, &chain).is_some()
        {
            cx.fired("fused-concatenation");
        }
    }
}

fn find_chain(graph: &Graph, program: &dyn Program, builder: Value) -> Option<Chain> {
    let mut chain =
        Chain { steps: Values::from_slice(&[builder]), between: Values::new(), parts: SmallVec::new() };
    let is_builder = |chain: &Chain, value| chain.steps.contains(&graph.origin(value));
    let mut value = builder;
    loop {
        value = next_in_line(graph, value)?;
        match (graph.op(value), graph.inputs(value)) {
            (Op::Call(callee), &[receiver, ref arguments @ ..]) if is_builder(&chain, receiver) => {
                (!graph.is_settled(value) && !graph.is_caught(value)).then_some(())?;
                chain.steps.push(value);
                let method = program.method(callee.method);
                let is_string = |part| {
                    let known = graph.facts(part).class.map(|class| program.class(class));
                    method.descriptor.starts_with(b"(Ljava/lang/String;)")
                        || known.is_some_and(|class| {
                            class.is_library && class.descriptor == b"Ljava/lang/String;"
                        })
                };
                chain.parts.push(match (method.name, method.descriptor[1], arguments) {
                    (b"<init>", _, []) => continue,
                    (b"toString", _, []) => break,
                    (b"<init>" | b"append", _, &[part]) if is_string(part) => Part::String(part),
                    (b"append", b'C', &[part]) => Part::Char(part),
                    (b"append", b'Z', &[part]) => Part::Boolean(part),
                    (b"append", b'I' | b'J', &[part]) => Part::Number(part),
                    _ => return None,
                });
            }
            (Op::Jump, _) => {}
            (_, inputs) if inputs.iter().any(|&input| is_builder(&chain, input)) => return None,
            (Op::Check(..) | Op::Checkpoint, _) => chain.between.push(value),
            (op, _) if op.is_removable() && !op.needs_state() => chain.between.push(value),
            _ => return None,
        }
    }
    // A check that has failed from the state of the `new` was recorded there, and would go on failing.
    let can_restart = program.failures(graph.position(builder)?) == Failures::default()
        || chain.between.iter().all(|&value| !matches!(graph.op(value), Op::Check(..)));
    (can_restart && !chain.parts.is_empty() && !is_seen_later(graph, &chain)).then_some(chain)
}

/// The instruction that is sure to come next, and only after this one.
fn next_in_line(graph: &Graph, value: Value) -> Option<Value> {
    graph.next(value).or_else(|| {
        let &[successor] = graph.successors(graph.block_of(value)?) else { return None };
        let is_plain = graph.predecessors(successor).len() == 1 && graph.phis(successor).next().is_none();
        graph.first(successor).filter(|_| is_plain)
    })
}

/// Whether anything outside the chain uses the builder, or has it in its frame state.
fn is_seen_later(graph: &Graph, chain: &Chain) -> bool {
    let is_inside = |value: Value| chain.steps.contains(&value) || chain.between.contains(&value);
    let aliases = &chain.steps[..chain.steps.len() - 1];
    let mut states = Values::new();
    for user in aliases.iter().flat_map(|&alias| graph.users(alias)) {
        match graph.op(user) {
            Op::State(_) => states.push(user),
            _ if is_inside(user) => {}
            _ => return true,
        }
    }
    let outside = graph.blocks().flat_map(|block| graph.body(block)).filter(|&value| !is_inside(value));
    outside
        .filter_map(|value| graph.state(value))
        .any(|state| graph.frames(state).any(|frame| states.contains(&frame)))
}

fn fuse(graph: &mut Graph, cx: &Context, chain: &Chain) -> Option<()> {
    let (builder, result) = (chain.steps[0], *chain.steps.last()?);
    let Op::NewInstance(Instance { class, .. }) = graph.op(builder) else { return None };
    let string = cx.program.find_class(class, b"Ljava/lang/String;")?;
    let (layout, state) = (Layout::of(cx.program, string)?, graph.state(builder)?);

    for &value in &chain.between {
        graph.place(value, At::Before(builder));
        graph.set_state(value, graph.state(value).and(Some(state)));
    }
    let rest = graph.split_before(graph.next(result)?);
    let slow_end = graph.block_of(result)?;
    let head = graph.block_of(builder)?;
    let slow_start = graph.split_before(builder);
    let slow_end = if slow_end == head { slow_start } else { slow_end };
    chain.steps[1..].iter().for_each(|&call| graph.settle(call));

    let mut fast = FastPath { cursor: Cursor::new(graph, cx, At::End(head)), layout, unfit: Exits::new() };
    let fused = fast.build(&chain.parts, state);
    let (fast_end, unfit) = (fast.cursor.leave(), fast.unfit);
    unfit.iter().for_each(|exit| graph.jump(exit.block, slow_start));
    graph.jump(fast_end, rest);
    graph.jump(slow_end, rest);
    graph.narrow_facts(result, Facts::exactly(string));
    let merged = graph.add_phi(rest, Type::Reference, &[fused, result]);
    graph.replace_uses_where(result, merged, |user| user != merged);
    graph.remove_unreachable_blocks();
    Some(())
}

/// A part that is known to be fit.
enum Piece {
    Text(Vec<u8>),
    Bytes(Value),
    Char(Value),
    Boolean(Value),
    Number(Value),
}

struct FastPath<'a> {
    cursor: Cursor<'a>,
    layout: Layout,
    unfit: Exits,
}

impl FastPath<'_> {
    fn build(&mut self, parts: &[Part], state: Value) -> Value {
        let pieces: Vec<(Piece, Value)> = parts.iter().map(|&part| self.measure(part)).collect();
        let cursor = &mut self.cursor;
        let mut total = cursor.zero(Type::Long);
        for &(_, length) in &pieces {
            let length = cursor.emit(Op::Convert, Type::Long, &[length]);
            total = cursor.binary(Binary::Add, total, length);
        }
        // The library has one empty string, and its own error for a length near the limit.
        self.require(Condition::Greater, total, Constant::Long(0));
        self.require(Condition::Less, total, Constant::Long(1 << 30));

        let (cursor, layout) = (&mut self.cursor, self.layout);
        let length = cursor.emit(Op::Convert, Type::Int, &[total]);
        let new_array = Op::NewArray { class: layout.bytes, element: Storage::Byte };
        let bytes = cursor.emit_with_state(new_array, Type::Reference, &[length], state);
        let mut position = cursor.int(0);
        for (piece, length) in pieces {
            self.write(piece, bytes, position, length);
            position = self.cursor.binary(Binary::Add, position, length);
        }
        layout.new_latin1(&mut self.cursor, bytes, state)
    }

    fn require(&mut self, condition: Condition, x: Value, y: Constant) {
        let y = self.cursor.constant(y);
        if self.cursor.decide(condition, x, y) != Some(true) {
            let [fit, unfit] = self.cursor.branch(condition, x, y, [1.0, UNFIT]);
            self.unfit.push(Exit { block: unfit, value: None });
            self.cursor.enter(fit);
        }
    }

    fn require_non_null(&mut self, object: Value) -> Value {
        self.require(Condition::NotEqual, object, Constant::Null);
        if self.cursor.is_non_null(object) { object } else { self.cursor.refined(object, Facts::NON_NULL) }
    }

    /// Requires the part to be in Latin-1, and gives its length.
    fn measure(&mut self, part: Part) -> (Piece, Value) {
        match part {
            Part::String(string) => {
                let string = self.require_non_null(string);
                let [bytes, coder] = self.layout.load(&mut self.cursor, string);
                let bytes = self.require_non_null(bytes);
                self.require(Condition::Equal, coder, Constant::Int(0));
                let text = constant_bytes(&self.cursor, bytes, LONGEST_INLINE_TEXT);
                (
                    text.map_or(Piece::Bytes(bytes), Piece::Text),
                    self.cursor.emit(Op::ArrayLength, Type::Int, &[bytes]),
                )
            }
            Part::Char(char) => {
                self.require(Condition::BelowOrEqual, char, Constant::Int(0xff));
                (Piece::Char(char), self.cursor.int(1))
            }
            Part::Boolean(flag) => (Piece::Boolean(flag), self.choose(flag, 4, 5)),
            Part::Number(number) => (Piece::Number(number), decimal_length(&mut self.cursor, number)),
        }
    }

    fn choose(&mut self, flag: Value, if_true: i32, if_false: i32) -> Value {
        let [zero, if_true, if_false] = [0, if_true, if_false].map(|number| self.cursor.int(number));
        self.cursor.emit(Op::Select(Condition::NotEqual), Type::Int, &[flag, zero, if_true, if_false])
    }

    fn write(&mut self, piece: Piece, bytes: Value, position: Value, length: Value) {
        let zero = self.cursor.int(0);
        match piece {
            Piece::Text(text) => {
                for (index, storage, bits) in in_pieces(&text) {
                    let bits = self.cursor.constant(bits);
                    self.store(bytes, position, index, storage, bits);
                }
            }
            Piece::Bytes(source) => self.kernel(Kernel::Copy, &[source, zero, bytes, position, length]),
            Piece::Char(char) => self.store(bytes, position, 0, Storage::Byte, char),
            Piece::Boolean(flag) => {
                let start = self.choose(flag, i32::from_le_bytes(*b"true"), i32::from_le_bytes(*b"fals"));
                self.store(bytes, position, 0, Storage::Int, start);
                let (end, last) =
                    (self.cursor.binary(Binary::Add, position, length), self.cursor.int(b'e'.into()));
                self.store(bytes, end, -1, Storage::Byte, last);
            }
            Piece::Number(mut number) => {
                if self.cursor.ty(number) == Type::Int {
                    number = self.cursor.emit(Op::Convert, Type::Long, &[number]);
                }
                self.kernel(Kernel::PutDecimal, &[bytes, position, length, number]);
            }
        }
    }

    fn store(&mut self, bytes: Value, position: Value, distance: i32, storage: Storage, value: Value) {
        let distance = self.cursor.int(distance);
        let index = self.cursor.binary(Binary::Add, position, distance);
        self.cursor.emit(Op::Store(Access::plain(Place::Bytes, storage)), Type::Void, &[bytes, index, value]);
    }

    fn kernel(&mut self, kernel: Kernel, inputs: &[Value]) {
        self.cursor.emit(Op::Kernel(kernel, Storage::Byte), Type::Void, inputs);
    }
}
