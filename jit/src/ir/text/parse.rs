//! Parses a graph. Values and blocks keep the numbers that the text gives them.

use dalvik_abi::MethodWord;

use super::words::{Words, numbered, parse_class, parse_constant, parse_storage};
use crate::ir::*;

/// The method of a parsed graph, and of each frame that names none.
const METHOD: MethodWord = MethodWord(8);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: cannot read `{text}`")]
pub struct ParseError {
    pub line: usize,
    pub text: String,
}

pub fn parse(text: &str) -> Result<Graph, ParseError> {
    let lines: Vec<Vec<&str>> = text.lines().map(split).collect();
    let count = |prefix| lines.iter().flatten().filter_map(|word| numbered::<u16>(prefix, word)).max();
    let mut parser =
        Parser::new(count("v").map_or(0, |last| usize::from(last) + 1), count("b").unwrap_or(0).into());
    for (index, (words, text)) in lines.iter().zip(text.lines()).enumerate() {
        let mut words = Words(words);
        if !words.0.is_empty() && (parser.line(&mut words).is_none() || !words.0.is_empty()) {
            return Err(ParseError { line: index + 1, text: text.trim().into() });
        }
    }
    Ok(parser.finish())
}

fn split(line: &str) -> Vec<&str> {
    let is_punctuation = |letter| ",:;=|()[]{}".contains(letter);
    let pieces = line.split("//").next().unwrap_or_default().split_whitespace();
    let pieces = pieces.flat_map(|piece| piece.split_inclusive(is_punctuation));
    let words = pieces
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(is_punctuation).len())));
    words.filter(|word| !word.is_empty()).collect()
}

struct Parser {
    graph: Graph,
    block: Block,
    /// Each instruction in the order of the text, with its declared type and facts.
    defined: Vec<(Value, Option<Type>, Facts)>,
    predecessor_orders: Vec<(Block, Vec<Block>)>,
    /// The removed objects of the state being read.
    removed: Vec<Value>,
}

impl Parser {
    /// Reserves the numbered values and blocks, as removed ones, so that they can be used before their lines.
    fn new(values: usize, last_block: usize) -> Self {
        let mut graph = Graph::new(METHOD);
        for _ in 0..values {
            let value = graph.create(Op::Checkpoint, Type::Void, &[], None);
            graph.remove(value);
        }
        for _ in 0..last_block {
            let block = graph.add_block();
            graph.remove_block(block);
        }
        Self {
            block: graph.entry(),
            graph,
            defined: Vec::new(),
            predecessor_orders: Vec::new(),
            removed: Vec::new(),
        }
    }

    fn line(&mut self, words: &mut Words) -> Option<()> {
        match block(words) {
            Some(block) => self.heading(block, words),
            None => self.instruction(words),
        }
    }

    fn heading(&mut self, this: Block, words: &mut Words) -> Option<()> {
        self.block = this;
        self.graph.block_mut(this).is_removed = false;
        if words.eat("(") {
            for position in 0.. {
                let Some(value) = value_name(words) else { break };
                let (ty, facts) = declaration(words)?;
                self.define(value, Op::Parameter(position), ty, facts)?;
                words.eat(",");
            }
            words.expect(")")?;
        }
        if words.eat("<-") {
            let order = std::iter::from_fn(|| block(words).inspect(|_| _ = words.eat(",")));
            self.predecessor_orders.push((this, order.collect()));
        }
        words.expect(":")
    }

    fn define(&mut self, value: Value, op: Op, ty: Option<Type>, facts: Facts) -> Option<()> {
        self.graph.block_of(value).is_none().then_some(())?;
        let node = self.graph.node_mut(value);
        (node.op, node.is_removed) = (op, false);
        self.graph.place(value, At::End(self.block));
        self.defined.push((value, ty, facts));
        Some(())
    }

    fn instruction(&mut self, words: &mut Words) -> Option<()> {
        let (value, (ty, facts)) = match value_name(words) {
            Some(value) => (value, declaration(words).filter(|_| words.eat("="))?),
            None => {
                (self.graph.create(Op::Checkpoint, Type::Void, &[], None), (Some(Type::Void), Facts::NONE))
            }
        };
        let op = words.op()?;
        self.define(value, op, ty, facts)?;
        while let Some(input) = self.value(words) {
            self.graph.push_input(value, input);
            words.eat(",");
        }
        if words.eat("[") {
            self.removed.clear();
            let state = self.state(words)?;
            self.graph.set_state(value, Some(state));
        }
        if let Some(call) = self.graph.previous(value).filter(|_| op == Op::Try) {
            self.graph.set_caught(call, matches!(self.graph.op(call), Op::Call(_)));
        }
        if words.eat("->") {
            let switch = self.successors(words)?;
            if let Op::Switch(_) = op {
                let id = self.graph.add_switch(switch);
                self.graph.set_op(value, Op::Switch(id));
            }
        }
        Some(())
    }

    fn successors(&mut self, words: &mut Words) -> Option<Switch> {
        let mut switch = Switch { cases: Vec::new(), default: 0 };
        for position in 0.. {
            let Some(successor) = block(words) else { break };
            self.graph.add_edge(self.block, successor);
            if words.eat("(") {
                switch.cases.extend(std::iter::from_fn(|| words.number("")).map(|key| (key, position)));
                if words.eat("default") {
                    switch.default = position;
                }
                words.expect(")")?;
            }
            if let Some(weight) = words.number("@") {
                self.graph.set_weight(successor, weight);
            }
            words.eat(",");
        }
        switch.cases.sort_unstable();
        Some(switch)
    }

    fn value(&mut self, words: &mut Words) -> Option<Value> {
        value_name(words).or_else(|| Some(self.graph.constant(words.take(parse_constant)?)))
    }

    fn state(&mut self, words: &mut Words) -> Option<Value> {
        let method = words.number("m").map_or(METHOD, MethodWord);
        words.expect("pc")?;
        let (position, is_in_try) = (Position { method, pc: words.number("")? }, words.eat("try"));
        let (mut registers, mut values, mut first_argument) = (Vec::<u16>::new(), Vec::new(), None);
        words.eat(":");
        while !matches!(*words.0.first()?, "]" | "|") {
            if words.eat(";") {
                first_argument = Some(values.len());
            }
            let named = words.number("r").inspect(|_| _ = words.eat("="));
            registers.push(named.unwrap_or(registers.last().map_or(0, |last| last.wrapping_add(1))));
            values.push(self.state_value(words)?);
            words.eat(",");
        }
        let caller =
            if words.eat("|") { Some(self.state(words)?) } else { words.expect("]").map(|()| None)? };
        let arguments_only = first_argument.map_or(0, |first| (values.len() - first) as u16);
        Some(self.graph.add_state(
            FrameShape { position, registers: &registers, arguments_only, is_in_try },
            &values,
            caller,
        ))
    }

    fn state_value(&mut self, words: &mut Words) -> Option<Value> {
        let Some(number) = words.number::<usize>("removed") else { return self.value(words) };
        if !words.eat("(") {
            return self.removed.get(number).copied();
        }
        let mut shape = RemovedShape {
            class: words.take(parse_class)?,
            length: words.number("length"),
            lock_count: words.number("locks").unwrap_or(0),
            is_cached_box: words.eat("box"),
            fields: Default::default(),
        };
        let (id, object) = (self.graph.removed_shapes.len(), self.graph.add_removed(shape.clone(), &[]));
        self.removed.push(object);
        while words.eat(",") {
            shape.fields.push((words.number("+")?, words.take(parse_storage)?));
            let field = self.state_value(words)?;
            self.graph.push_input(object, field);
        }
        self.graph.removed_shapes[id] = shape;
        words.expect(")").map(|()| object)
    }

    fn finish(mut self) -> Graph {
        let graph = &mut self.graph;
        for (block, order) in self.predecessor_orders {
            graph.block_mut(block).predecessors = order.into();
        }
        // A second round types what comes before its inputs in the text.
        for &(value, ty, _) in self.defined.iter().chain(&self.defined) {
            let ty = ty.or_else(|| graph.implied_type(value)).unwrap_or(Type::Void);
            graph.node_mut(value).ty = ty;
            graph.set_facts(value, Facts::any(ty));
        }
        for (value, _, facts) in self.defined {
            if graph.has_right_inputs(value) {
                graph.set_facts(value, graph.inferred_facts(value).and(facts));
            }
        }
        self.graph
    }
}

fn block(words: &mut Words) -> Option<Block> {
    words.number::<u16>("b").map(|index| Block::new(index.into()))
}

fn value_name(words: &mut Words) -> Option<Value> {
    words.number::<u16>("v").map(|index| Value::new(index.into()))
}

/// An optional `: type{facts}`.
fn declaration(words: &mut Words) -> Option<(Option<Type>, Facts)> {
    let ty = if words.eat(":") { Some(words.take(Type::from_name)?) } else { None };
    let mut facts = Facts::NONE;
    if words.eat("{") {
        let range = words.take(|word| {
            let (min, max) = word.split_once("..")?;
            Some(Range::new(min.parse().ok()?, max.parse().ok()?))
        });
        facts = Facts {
            range: range.unwrap_or(Range::LONG),
            is_non_null: words.eat("non_null"),
            is_exact: words.eat("exact"),
            class: words.take(parse_class),
        };
        words.expect("}")?;
    }
    Some((ty, facts))
}
