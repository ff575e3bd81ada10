//! Finds the accesses to `boolean[]`, for which the JVM uses the opcodes of `byte[]`.
//!
//! In valid code an access sees arrays of one of the two types only, so it is enough to follow arrays of
//! booleans from where they appear. No class is needed, and null may count as either.

use dalvik_dex::code::{Kind, Op, Storage};
use dalvik_dex::model::Operand;

use super::graph::{Graph, Instr, Value, call_proto};

pub fn retype(graph: &mut Graph, arguments: &[&[u8]]) {
    if !graph
        .instrs()
        .any(|instr| matches!(instr.op, Op::ArrayGet(Storage::Byte) | Op::ArrayPut(Storage::Byte)))
    {
        return;
    }
    let declared = graph.arguments.iter().copied().zip(arguments.iter().copied());
    let mut work: Vec<(Value, usize)> = declared
        .chain(graph.instrs().filter_map(typed_value))
        .filter_map(|(value, descriptor)| Some((value, dimensions_of_booleans(descriptor)?)))
        .collect();
    if work.is_empty() {
        return;
    }
    let successors = successors(graph);
    let mut dimensions = vec![0; graph.kinds.len()];
    while let Some((value, count)) = work.pop() {
        if count > 0 && dimensions[value] == 0 {
            dimensions[value] = count;
            work.extend(successors[value].iter().map(|&(next, lost)| (next, count - lost)));
        }
    }
    for instr in graph.blocks.iter_mut().flat_map(|block| &mut block.instrs) {
        instr.op = match instr.op {
            Op::ArrayGet(Storage::Byte) if dimensions[instr.inputs[0]] == 1 => Op::ArrayGet(Storage::Boolean),
            Op::ArrayPut(Storage::Byte) if dimensions[instr.inputs[1]] == 1 => Op::ArrayPut(Storage::Boolean),
            other => other,
        };
    }
}

fn dimensions_of_booleans(descriptor: &[u8]) -> Option<usize> {
    descriptor.strip_suffix(b"[Z").map(|outer| outer.len() + 1)
}

/// The value whose type the instruction states, and that type.
fn typed_value(instr: &Instr) -> Option<(Value, &[u8])> {
    match (instr.op, &instr.operand) {
        (Op::CheckCast, Operand::Type(class)) => Some((instr.inputs[0], class)),
        (Op::NewArray | Op::FilledNewArray, Operand::Type(array)) => Some((instr.result?, array)),
        (_, Operand::Field(field)) => Some((instr.result?, &field.descriptor)),
        (_, operand) => Some((instr.result?, call_proto(operand)?.return_type())),
    }
}

/// For each value, those that it becomes, and how many dimensions it loses on the way.
fn successors(graph: &Graph) -> Vec<Vec<(Value, usize)>> {
    let mut successors = vec![Vec::new(); graph.kinds.len()];
    graph.flows.iter().for_each(|&(from, to)| successors[from].push((to, 0)));
    for (instr, next) in graph.instrs().zip(graph.instrs().skip(1)) {
        let Some(result) = instr.result else { continue };
        match instr.op {
            // A cast's operand is a copy made just before it, and has the cast's type from then on.
            Op::Move(Kind::Reference) if next.op != Op::CheckCast => {
                successors[instr.inputs[0]].push((result, 0))
            }
            Op::ArrayGet(Storage::Reference) => successors[instr.inputs[0]].push((result, 1)),
            _ => {}
        }
    }
    successors
}
