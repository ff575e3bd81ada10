//! Prints a graph.

use std::fmt::{self, Write};

use super::words::{constant_word, op_words, storage_word};
use crate::Program;
use crate::ir::*;

pub struct Printer<'a> {
    graph: &'a Graph,
    program: Option<&'a dyn Program>,
    /// The number to print for each value, where that is not its index.
    numbers: EntityMap<Value, Option<usize>>,
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Printer::new(self).fmt(f)
    }
}

impl fmt::Display for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for &block in self.graph.cfg().order() {
            writeln!(f, "{}", self.heading(block))?;
            for value in self.graph.instructions(block).filter(|&value| !self.is_parameter(value)) {
                writeln!(f, "  {}", self.instruction(value))?;
            }
        }
        Ok(())
    }
}

fn joined(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}

impl<'a> Printer<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, program: None, numbers: EntityMap::default() }
    }

    /// Adds comments with the names of classes and methods, and the frequencies of blocks.
    pub fn commented(self, program: &'a dyn Program) -> Self {
        Self { program: Some(program), ..self }
    }

    /// Numbers the values from index `first` up in the order that they are printed, with no gaps.
    #[cfg(test)]
    pub fn renumbered_from(mut self, first: usize) -> Self {
        let cfg = self.graph.cfg();
        let results = cfg
            .order()
            .iter()
            .flat_map(|&block| self.graph.instructions(block))
            .filter(|&value| self.graph.ty(value) != Type::Void);
        for (number, value) in (first..).zip(results.filter(|value| value.index() >= first)) {
            self.numbers[value] = Some(number);
        }
        self
    }

    fn is_parameter(&self, value: Value) -> bool {
        matches!(self.graph.op(value), Op::Parameter(_))
    }

    pub fn name(&self, value: Value) -> String {
        match self.graph.as_constant(value) {
            Some(constant) => constant_word(constant),
            None => format!("v{}", self.numbers[value].unwrap_or(value.index())),
        }
    }

    pub fn heading(&self, block: Block) -> String {
        let graph = self.graph;
        let mut text = block.to_string();
        if block == graph.entry() {
            let parameters = graph.body(block).filter(|&value| self.is_parameter(value));
            text += &format!("({})", joined(parameters.map(|value| self.definition(value)), ", "));
        } else if graph.predecessors(block).len() > 1 {
            text += &format!(" <- {}", joined(graph.predecessors(block).iter().map(Block::to_string), ", "));
        }
        match self.program {
            Some(_) => format!("{text}:  // frequency {:.3}", graph.cfg().frequency(block)),
            None => text + ":",
        }
    }

    /// The value's name, with its type and facts where the parser could not work them out.
    fn definition(&self, value: Value) -> String {
        let graph = self.graph;
        let (facts, inferred) = (graph.facts(value), graph.inferred_facts(value));
        let mut words = Vec::new();
        if !inferred.range.is_within(facts.range) {
            words.push(format!("{}..{}", facts.range.min, facts.range.max));
        }
        if facts.is_non_null && !inferred.is_non_null {
            words.push("non_null".into());
        }
        if let Some(class) = facts
            .class
            .filter(|_| inferred.and(facts).class != inferred.class || facts.is_exact && !inferred.is_exact)
        {
            words.push(format!("{}c{}", if facts.is_exact { "exact " } else { "" }, class.0));
        }
        match (graph.implied_type(value), words.is_empty()) {
            (Some(_), true) => self.name(value),
            (None, true) => format!("{}: {}", self.name(value), graph.ty(value)),
            (_, false) => format!("{}: {}{{{}}}", self.name(value), graph.ty(value), words.join(" ")),
        }
    }

    pub fn instruction(&self, value: Value) -> String {
        let graph = self.graph;
        let mut text = op_words(graph.op(value));
        if graph.ty(value) != Type::Void {
            text = format!("{} = {text}", self.definition(value));
        }
        if !graph.inputs(value).is_empty() {
            text += &format!(" {}", joined(graph.inputs(value).iter().map(|&input| self.name(input)), ", "));
        }
        if let Some(state) = graph.state(value) {
            let mut removed = Vec::new();
            text += &format!(
                " [{}]",
                joined(graph.frames(state).map(|frame| self.frame(frame, &mut removed)), " | ")
            );
        }
        if let Some(block) = graph.block_of(value).filter(|_| graph.op(value).is_terminator()) {
            for position in 0..graph.successors(block).len() {
                text += if position == 0 { " -> " } else { ", " };
                text += &self.successor(block, position);
            }
        }
        match self.comment(value) {
            Some(comment) => format!("{text}  // {comment}"),
            None => text,
        }
    }

    fn successor(&self, block: Block, position: usize) -> String {
        let graph = self.graph;
        let successor = graph.successors(block)[position];
        let mut text = successor.to_string();
        if let Op::Switch(id) = graph.op(graph.terminator(block)) {
            let Switch { cases, default } = graph.switch(id);
            let keys = cases.iter().filter(|case| case.1 as usize == position).map(|case| case.0.to_string());
            let default = (*default as usize == position).then(|| "default".to_owned());
            text += &format!(" ({})", joined(keys.chain(default), " "));
        }
        if graph.successors(block).len() > 1 && graph.weight(successor) != 1.0 {
            text += &format!(" @{}", graph.weight(successor));
        }
        text
    }

    fn frame(&self, state: Value, removed: &mut Vec<Value>) -> String {
        let FrameShape { position, registers, arguments_only, is_in_try } = self.graph.frame(state);
        let mut text = String::new();
        if position.method != self.graph.method {
            _ = write!(text, "m{} ", position.method.0);
        }
        _ = write!(text, "pc {}{}", position.pc, if is_in_try { " try" } else { "" });
        let mut expected = 0;
        for (index, (&register, &value)) in registers.iter().zip(self.graph.inputs(state)).enumerate() {
            text += match (index == 0, index == registers.len() - usize::from(arguments_only)) {
                (true, true) => ": ; ",
                (true, false) => ": ",
                (false, true) => "; ",
                (false, false) => ", ",
            };
            if register != expected {
                _ = write!(text, "r{register}=");
            }
            expected = register.wrapping_add(1);
            text += &self.state_value(value, removed);
        }
        text
    }

    /// A removed object is spelt out where it first appears in a state.
    fn state_value(&self, value: Value, removed: &mut Vec<Value>) -> String {
        let Op::Removed(id) = self.graph.op(value) else { return self.name(value) };
        if let Some(number) = removed.iter().position(|&seen| seen == value) {
            return format!("removed{number}");
        }
        let shape = self.graph.removed_shape(id);
        let mut text = format!("removed{}(c{}", removed.len(), shape.class.0);
        removed.push(value);
        if let Some(length) = shape.length {
            _ = write!(text, " length{length}");
        }
        if shape.lock_count > 0 {
            _ = write!(text, " locks{}", shape.lock_count);
        }
        if shape.is_cached_box {
            text += " box";
        }
        for (&(offset, storage), &field) in shape.fields.iter().zip(self.graph.inputs(value)) {
            _ = write!(text, ", +{offset} {} {}", storage_word(storage), self.state_value(field, removed));
        }
        text + ")"
    }

    fn comment(&self, value: Value) -> Option<String> {
        let program = self.program?;
        match self.graph.op(value) {
            Op::Call(callee) => Some(program.method_name(callee.method)),
            Op::NewInstance(Instance { class, .. })
            | Op::NewArray { class, .. }
            | Op::InitializeClass(class)
            | Op::InstanceOf(TypeTest { class, .. })
            | Op::Check(Check::Class(class) | Check::Cast(TypeTest { class, .. }), _) => {
                Some(program.class_name(class))
            }
            _ => {
                let method = self.graph.position(value)?.method;
                (method != self.graph.method).then(|| format!("in {}", program.method_name(method)))
            }
        }
    }
}
