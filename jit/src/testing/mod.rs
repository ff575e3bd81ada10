//! What golden tests are written with: IR as text, and a [`TestProgram`] in place of a VM.

mod assembler;
mod declarations;
mod program;

use dalvik_abi::MethodWord;
pub use program::TestProgram;
use similar::{ChangeTag, TextDiff};

use crate::ir::{self, Entity, Graph, Printer, Type};
use crate::opt::{Pass, dead_code, finish, merge_blocks};
use crate::{Context, Options, Request, Tier, builder};

/// The graph's lines, marked `-` where the pass took them away and `+` where it added them.
pub fn diff_after(pass: Pass, before: &str) -> String {
    diff_in("", &[pass], before)
}

/// The same for several passes, in a program with these [`declarations`].
pub fn diff_in(declarations: &str, passes: &[Pass], before: &str) -> String {
    let (program, options) = (TestProgram::new(declarations), Options { check: true, ..Options::default() });
    let mut graph = program.parse(before);
    let (before, first_new) = (graph.to_string(), first_unnamed(&graph));
    let cx = Context::new(&program, &options, Tier::Full);
    passes.iter().for_each(|&pass| cx.run(pass, &mut graph));
    let after = Printer::new(&graph).renumbered_from(first_new).to_string();
    let diff = TextDiff::from_lines(&before, &after);
    let lines = diff.iter_all_changes().map(|line| match line.tag() {
        ChangeTag::Equal => format!("  {line}"),
        ChangeTag::Delete => format!("- {line}"),
        ChangeTag::Insert => format!("+ {line}"),
    });
    lines.collect()
}

/// Asserts that the pass leaves the graph as it is.
#[track_caller]
pub fn assert_unchanged(declarations: &str, pass: Pass, before: &str) {
    let diff = diff_in(declarations, &[pass], before);
    assert!(diff.lines().all(|line| line.starts_with(' ')), "{} changed the graph:\n{diff}", pass.name);
}

/// The graph of a method as the builder and then these passes leave it, without its dead code.
pub fn built(declarations: &str, request: Request, passes: &[Pass]) -> String {
    let (program, options) = (TestProgram::new(declarations), Options { check: true, ..Options::default() });
    let cx = Context::for_request(&program, &options, request);
    let mut graph = builder::build(&cx, request).unwrap();
    cx.inspect("build", &graph);
    let tidy = [finish::DROP_CHECKPOINTS, merge_blocks::PASS, dead_code::PASS];
    passes.iter().chain(&tidy).for_each(|&pass| cx.run(pass, &mut graph));
    Printer::new(&graph).renumbered_from(0).to_string()
}

/// A full compilation of the method with this word.
pub fn full(method: u32) -> Request {
    Request { method: MethodWord(method), loop_entry: None, tier: Tier::Full }
}

fn first_unnamed(graph: &Graph) -> usize {
    let results = graph.all_instructions().into_iter().filter(|&value| graph.ty(value) != Type::Void);
    results.map(|value| value.index() + 1).max().unwrap_or(0)
}

impl TestProgram {
    /// Parses and checks a graph, and gives its constant objects their classes.
    pub fn parse(&self, text: &str) -> Graph {
        let mut graph = ir::parse(text).unwrap_or_else(|error| panic!("{error}"));
        for value in (0..graph.value_count()).map(ir::Value::new) {
            if let Some(ir::Constant::Object(object)) = graph.as_constant(value) {
                graph.object(object, crate::Program::class_of(self, object));
            }
        }
        ir::check(&graph).unwrap_or_else(|fault| panic!("the test's own graph is malformed: {fault}"));
        graph
    }
}
