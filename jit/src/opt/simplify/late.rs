//! The rules that make instructions cheaper but harder to reason about, and so follow all other passes.

use dalvik_abi::Storage;

use super::{Rewriter, Rule, arithmetic, division};
use crate::Context;
use crate::ir::{Access, Binary, Graph, Op, Place, Type, Value};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("simplify-late", run);

/// Remainders go first, since they look for quotients and make more.
pub(super) const STAGES: [(Binary, &[Rule]); 3] = [
    (Binary::Rem, rules![arithmetic::unsigned_by_power, division::remainder_from_quotient]),
    (Binary::Div, rules![arithmetic::unsigned_by_power, division::by_power_of_two, division::by_reciprocal]),
    (Binary::And, rules![unsigned_load]),
];

fn run(graph: &mut Graph, cx: &Context) {
    for (op, rules) in STAGES {
        let all = graph.blocks().flat_map(|block| graph.body(block));
        for value in all.filter(|&value| graph.op(value) == Op::Binary(op)).collect::<Vec<_>>() {
            let (facts, mut rewriter) = (graph.facts(value), Rewriter::new(graph, cx, value, true));
            if let Some(result) = rules.iter().find_map(|rule| rewriter.try_rule(rule, value)) {
                if graph.op(result).is_pure()
                    && graph.block_of(result) == graph.block_of(value)
                    && !graph.is_used(result)
                {
                    graph.narrow_facts(result, facts);
                }
                graph.replace(value, result);
            }
        }
    }
}

/// `bytes[i] & 255` is one load that extends with zeros. It no longer says what kind of array it reads.
fn unsigned_load(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (load, mask) = cx.as_with(Binary::And, value)?;
    let Op::Load(access) = cx.op(load) else { return None };
    let access = match (access.storage, mask, access.place) {
        (Storage::Byte, 0xff, Place::Element) => {
            Access { storage: Storage::Boolean, place: Place::Bytes, ..access }
        }
        (Storage::Byte, 0xff, _) => Access { storage: Storage::Boolean, ..access },
        (Storage::Short, 0xffff, _) => Access { storage: Storage::Char, ..access },
        _ => return None,
    };
    (cx.has_one_use(load) && cx.ty(value) == Type::Int).then(|| {
        let facts = cx.facts(value);
        cx.set_op(load, Op::Load(access));
        cx.set_facts(load, facts);
        load
    })
}
