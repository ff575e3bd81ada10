//! Writes a graph for people and viewers: as text, for Graphviz, and for c1visualizer.

use std::fmt::{Result, Write};

use crate::ir::{Block, Entity, Graph, Printer, Type};
use crate::{DumpFormat, Program};

/// Adds the graph, as it is after `step`, to the dump of a compilation.
pub fn append(dump: &mut String, format: DumpFormat, step: &str, graph: &Graph, program: &dyn Program) {
    let (method, printer) = (program.method_name(graph.method), Printer::new(graph).commented(program));
    let written = match format {
        DumpFormat::Text => writeln!(dump, "// {method} after {step}\n{printer}"),
        DumpFormat::Graphviz => graphviz(dump, &format!("{method} after {step}"), graph, &printer),
        DumpFormat::Cfg => c1visualizer(dump, &method, step, graph, &printer),
    };
    written.expect("a string takes any text");
}

fn graphviz(out: &mut String, title: &str, graph: &Graph, printer: &Printer) -> Result {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(out, "digraph \"{0}\" {{\n  label=\"{0}\" labelloc=t", escape(title))?;
    writeln!(out, "  node [shape=box fontname=monospace]")?;
    for &block in graph.cfg().order() {
        write!(out, "  {block} [label=\"{}\\l", escape(&printer.heading(block)))?;
        for value in graph.instructions(block) {
            write!(out, "  {}\\l", escape(&printer.instruction(value)))?;
        }
        writeln!(out, "\"]")?;
        graph.successors(block).iter().try_for_each(|successor| writeln!(out, "  {block} -> {successor}"))?;
    }
    writeln!(out, "}}")
}

fn c1visualizer(out: &mut String, method: &str, step: &str, graph: &Graph, printer: &Printer) -> Result {
    if out.is_empty() {
        writeln!(
            out,
            "begin_compilation\n  name \"{method}\"\n  method \"{method}\"\n  date 0\nend_compilation"
        )?;
    }
    let cfg = graph.cfg();
    let list =
        |blocks: &[Block]| blocks.iter().map(|block| format!(" \"B{}\"", block.index())).collect::<String>();
    writeln!(out, "begin_cfg\n  name \"{step}\"")?;
    for &block in cfg.order() {
        writeln!(out, "  begin_block\n    name{}\n    from_bci -1\n    to_bci -1", list(&[block]))?;
        writeln!(out, "    predecessors{}", list(graph.predecessors(block)))?;
        writeln!(out, "    successors{}\n    xhandlers\n    flags", list(graph.successors(block)))?;
        if let Some(dominator) = cfg.dominator(block) {
            writeln!(out, "    dominator{}", list(&[dominator]))?;
        }
        writeln!(out, "    loop_depth {}", cfg.loop_depth(block))?;
        writeln!(out, "    begin_states\n      begin_locals\n        size 0\n        method \"None\"")?;
        writeln!(out, "      end_locals\n    end_states\n    begin_HIR")?;
        for value in graph.instructions(block) {
            let text = printer.instruction(value);
            let text = text
                .split_once(" = ")
                .filter(|_| graph.ty(value) != Type::Void)
                .map_or(&*text, |parts| parts.1);
            let pc = graph.position(value).map_or(0, |position| position.pc);
            writeln!(out, "      {pc} {} {value} {text} <|@", graph.users(value).count())?;
        }
        writeln!(out, "    end_HIR\n  end_block")?;
    }
    writeln!(out, "end_cfg")
}
