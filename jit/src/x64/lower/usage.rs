//! Who uses each value, looking through checks, and so which values may become part of their users.

use crate::ir::{Binary, BitSet, Cfg, Check, EntityMap, Graph, Op, Unary, Value};

/// A load moves down by no more than this many instructions, since its address lives on meanwhile.
const FARTHEST_LOAD: u32 = 12;

#[derive(Clone, Copy, Debug, Default)]
struct Uses {
    count: u32,
    last_user: Option<Value>,
    /// A phi, a frame state or another block has it.
    outlives_block: bool,
    /// Of the value itself, among all instructions.
    position: u32,
}

pub struct Usage(EntityMap<Value, Uses>);

impl Usage {
    pub fn of(graph: &Graph, cfg: &Cfg) -> Self {
        let mut uses: EntityMap<Value, Uses> = EntityMap::with_capacity(graph.value_count());
        let (mut seen, mut holders) = (BitSet::default(), Vec::new());
        let instructions = cfg.order().iter().flat_map(|&block| graph.instructions(block));
        for (user, position) in instructions.zip(0..) {
            uses[user].position = position;
            for &input in graph.inputs(user) {
                let input = graph.origin(input);
                let entry = &mut uses[input];
                entry.count += 1;
                entry.last_user = Some(user);
                entry.outlives_block |=
                    graph.op(user).is_phi() || graph.block_of(input) != graph.block_of(user);
            }
            holders.extend(graph.state(user));
            while let Some(holder) = holders.pop() {
                if seen.insert(holder) {
                    holders.extend(graph.state(holder));
                    for &input in graph.inputs(holder) {
                        let input = graph.origin(input);
                        holders.extend(matches!(graph.op(input), Op::Removed(_)).then_some(input));
                        uses[input].outlives_block = true;
                    }
                }
            }
        }
        Self(uses)
    }

    pub fn outlives_block(&self, value: Value) -> bool {
        self.0[value].outlives_block
    }

    /// The instruction of its own block that alone uses `value`, once.
    pub fn sole_user(&self, value: Value) -> Option<Value> {
        let uses = self.0[value];
        uses.last_user.filter(|_| uses.count == 1 && !uses.outlives_block)
    }

    pub fn is_worth_deferring(&self, graph: &Graph, value: Value) -> bool {
        let op = graph.op(value);
        let is_integer = graph.ty(value).is_integer();
        // It may fit in an address. If not, it is best done late, when its input may have no other use.
        if op == Op::Binary(Binary::Add) && is_integer && graph.as_integer(graph.input(value, 1)).is_some() {
            return true;
        }
        let Some(user) = self.sole_user(value) else { return false };
        let user_op = graph.op(user);
        let is_near = self.0[user].position - self.0[value].position <= FARTHEST_LOAD;
        let is_test = matches!(user_op, Op::Branch(_) | Op::Check(Check::Holds(_), _));
        let is_comparison =
            is_test || matches!(user_op, Op::Compare(_) | Op::Select(_) | Op::ThreeWay { .. });
        let reads_memory = is_comparison
            || matches!(
                user_op,
                Op::Binary(_) | Op::Convert | Op::FusedMultiplyAdd | Op::Check(Check::Bounds, _)
            );
        match op {
            Op::Load(access) => !access.is_ordered() && reads_memory && is_near,
            Op::ClassOf | Op::ArrayLength => reads_memory && is_near,
            Op::InstanceOf(_) => is_test,
            Op::Convert if is_integer && graph.ty(graph.input(value, 0)).is_integer() => {
                is_near && matches!(user_op, Op::Binary(Binary::Sub | Binary::And | Binary::Mul))
            }
            Op::Unary(Unary::Not) => user_op == Op::Binary(Binary::And) && is_near,
            Op::Binary(Binary::And) if is_comparison => is_near,
            Op::Binary(Binary::Shl) => user_op == Op::Binary(Binary::Add) && is_near,
            Op::Binary(_) => is_integer && matches!(user_op, Op::Store(_)) && is_near,
            _ => false,
        }
    }
}
