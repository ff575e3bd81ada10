//! Builds SSA from DEX, for the method being compiled and for each method that is inlined into it.
//!
//! Blocks are parsed in reverse postorder, each with the values that its predecessors left in the registers.
//! Instructions are simplified as they are made, so a branch on a constant never has its other side parsed.

mod branches;
pub mod calls;
mod checks;
mod cursor;
mod edges;
mod instructions;
mod objects;
mod parser;
mod shape;
#[cfg(test)]
mod tests;

pub use cursor::{Cursor, Exit, Exits, Invocation, RARELY, SOMETIMES};
use dalvik_abi::Storage;
use dalvik_dex::descriptor;
use parser::Parser;

use crate::ir::{At, Facts, Graph, Op, Type, Values};
use crate::{Context, Declined, MethodInfo, Request};

/// Longer methods stay in the interpreter.
pub const MOST_CODE_UNITS: u32 = 200_000;

/// The path being built goes no further: its block has been given a terminator, or left for later.
#[derive(Clone, Copy, Debug)]
pub struct Ended;

pub type Flow<T = ()> = Result<T, Ended>;

pub fn build(cx: &Context, request: Request) -> Result<Graph, Declined> {
    let body = cx.program.body(request.method).ok_or(Declined::NoCode)?;
    if body.bytecode.len() > MOST_CODE_UNITS {
        return Err(Declined::TooLarge);
    }
    let header = request.loop_entry.map(|pc| {
        let header = body.flow.block_at(pc).filter(|&header| body.flow.block(header).is_reachable);
        header.ok_or(Declined::NoSuchLoop { pc })
    });
    let header = header.transpose()?;

    let mut graph = Graph::new(request.method);
    graph.loop_entry = request.loop_entry;
    if cx.options.source_map {
        graph.keep_sources();
    }
    let start = At::End(graph.entry());
    let mut cursor = Cursor::new(&mut graph, cx, start);
    let arguments = if header.is_none() { parameters(&mut cursor) } else { Values::new() };
    let mut parser = Parser::new(&mut cursor, request.method, body, header, None);
    match header {
        Some(_) => parser.read_interpreter_frame(),
        None => parser.receive(&arguments),
    }
    _ = parser.run();
    graph.attribute_to(None);
    Ok(graph)
}

fn parameters(cursor: &mut Cursor) -> Values {
    let program = cursor.cx.program;
    let MethodInfo { holder, descriptor, flags, .. } = program.method(cursor.method);
    let receiver = (Type::Reference, program.declared_facts(Some(holder)).and(Facts::NON_NULL));
    let declared =
        descriptor::parameters(descriptor).map(|each| (type_of(each), cursor.cx.facts_of(holder, each)));
    let all: Vec<(Type, Facts)> =
        (!flags.is_static()).then_some(receiver).into_iter().chain(declared).collect();
    let add = |(position, (ty, facts))| {
        let parameter = cursor.append(Op::Parameter(position), ty, &[]);
        cursor.narrow_facts(parameter, facts);
        parameter
    };
    (0..).zip(all).map(add).collect()
}

/// The type of a value with this descriptor.
pub(crate) fn type_of(descriptor: &[u8]) -> Type {
    descriptor.first().and_then(|&letter| Storage::from_descriptor(letter)).map_or(Type::Void, Type::from)
}
