//! Which instructions set the registers that others read.
//!
//! A *web* is the settings and readings of one register that paths join. Each half of a wide value has its own.

use dalvik_dex::code::{Access, Op, Register};
use dalvik_dex::model::Operand;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::body::{Body, Node};

type Nodes = SmallVec<[usize; 2]>;

#[derive(Default)]
pub struct Web {
    pub setters: Vec<usize>,
    pub readers: Vec<usize>,
    /// Whether it may hold what the register held when the method was called.
    pub is_given: bool,
}

pub struct Webs {
    pub all: Vec<Web>,
    by_reading: FxHashMap<(usize, Register), usize>,
    /// For each node, those that go on to it.
    pub sources: Vec<Nodes>,
    /// And those that throw to it, which have then set nothing.
    throwers: Vec<Nodes>,
}

/// The registers that a node reads, or those that it sets.
fn registers(node: &Node, is_read: bool) -> SmallVec<[Register; 6]> {
    let Some(instruction) = node.instruction() else { return SmallVec::new() };
    if instruction.op.has_arguments() {
        return instruction.registers.iter().copied().filter(|_| is_read).collect();
    }
    let halves = |(&register, access): (&Register, Access)| match (access, is_read) {
        (Access::Read(operand), true) | (Access::Write(operand), false) => {
            register..register + operand.width()
        }
        _ => 0..0,
    };
    instruction.registers.iter().zip(instruction.op.operands()).flat_map(halves).collect()
}

impl Webs {
    pub fn of(body: &Body) -> Self {
        let (count, labels) = (body.nodes.len(), body.labels());
        let (mut sources, mut throwers) = (vec![Nodes::new(); count], vec![Nodes::new(); count]);
        for (at, node) in body.nodes.iter().enumerate() {
            let next = Some(at + 1).filter(|&next| next < count && node.op().can_continue());
            let targets = node.instruction().into_iter().flat_map(|it| it.operand.targets());
            next.into_iter().chain(targets.map(|label| labels[&label])).for_each(|to| sources[to].push(at));
        }
        for range in &body.tries {
            let covered = labels[&range.start]..labels[&range.end];
            for at in covered.filter(|&at| body.nodes[at].op().can_throw() && !body.nodes[at].is_uncovered) {
                range.handlers.iter().for_each(|handler| throwers[labels[&handler.target]].push(at));
            }
        }
        let mut readers = FxHashMap::<Register, Vec<usize>>::default();
        for (at, node) in body.nodes.iter().enumerate() {
            registers(node, true)
                .into_iter()
                .for_each(|register| readers.entry(register).or_default().push(at));
        }
        let mut webs = Self { all: Vec::new(), by_reading: FxHashMap::default(), sources, throwers };
        readers.into_iter().for_each(|(register, readers)| webs.add(body, register, &readers));
        webs
    }

    /// Searches backwards from each reader, and joins the webs of searches that meet.
    fn add(&mut self, body: &Body, register: Register, readers: &[usize]) {
        let mut parts: Vec<Web> =
            readers.iter().map(|&at| Web { readers: vec![at], ..Web::default() }).collect();
        let (mut leaders, mut owners): (Vec<_>, _) = ((0..parts.len()).collect(), FxHashMap::default());
        for (number, &reader) in readers.iter().enumerate() {
            let mut work = vec![reader];
            while let Some(at) = work.pop() {
                if let Some(&other) = owners.get(&at) {
                    let other = leader(&mut leaders, other);
                    leaders[other] = number;
                    continue;
                }
                owners.insert(at, number);
                parts[number].is_given |= at == 0;
                work.extend(&self.throwers[at]);
                for &source in &self.sources[at] {
                    let is_setter = registers(&body.nodes[source], false).contains(&register);
                    if is_setter { parts[number].setters.push(source) } else { work.push(source) }
                }
            }
        }
        let mut numbers = FxHashMap::default();
        for (number, mut part) in parts.into_iter().enumerate() {
            let web = *numbers.entry(leader(&mut leaders, number)).or_insert_with(|| {
                self.all.push(Web::default());
                self.all.len() - 1
            });
            self.by_reading.insert((part.readers[0], register), web);
            self.all[web].is_given |= part.is_given;
            self.all[web].setters.append(&mut part.setters);
            self.all[web].readers.append(&mut part.readers);
        }
    }

    /// The number of the web of a register that a node reads.
    pub fn number(&self, reader: usize, register: Register) -> usize {
        self.by_reading[&(reader, register)]
    }

    pub fn get(&self, reader: usize, register: Register) -> &Web {
        &self.all[self.number(reader, register)]
    }

    /// The numbers of all that a node reads.
    pub fn read_by(&self, body: &Body, reader: usize) -> SmallVec<[usize; 6]> {
        registers(&body.nodes[reader], true)
            .into_iter()
            .map(|register| self.number(reader, register))
            .collect()
    }

    /// The one number that a register can hold where a node reads it. A web would not do, as it has more paths.
    pub fn constant(&self, body: &Body, reader: usize, register: Register) -> Option<i64> {
        let (mut work, mut seen, mut found) = (vec![(reader, register)], FxHashSet::default(), None);
        while let Some((at, register)) = work.pop() {
            (at != 0).then_some(())?;
            if !seen.insert((at, register)) {
                continue;
            }
            work.extend(self.throwers[at].iter().map(|&thrower| (thrower, register)));
            for &source in &self.sources[at] {
                let node = &body.nodes[source];
                match node.instruction().filter(|_| registers(node, false).contains(&register)) {
                    None => work.push((source, register)),
                    Some(setter) => match (setter.op, &setter.operand) {
                        (Op::Move(_), _) => work.push((source, node.register(1))),
                        (Op::Const, &Operand::Literal(number)) if *found.get_or_insert(number) == number => {}
                        _ => return None,
                    },
                }
            }
        }
        found
    }
}

fn leader(leaders: &mut [usize], mut part: usize) -> usize {
    while leaders[part] != part {
        leaders[part] = leaders[leaders[part]];
        part = leaders[part];
    }
    part
}
