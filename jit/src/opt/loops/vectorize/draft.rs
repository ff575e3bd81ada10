//! The instructions of a vector loop, held outside the blocks until it is sure that all of it can be had.

use dalvik_abi::Storage;
use rustc_hash::FxHashMap;

use crate::ir::{At, Binary, Block, Constant, Graph, Lanes, Op, Type, Value, Values, Vector};
use crate::opt::loops::shape::jump_with;
use crate::x64::Features;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Before,
    Body,
    /// The end of the body, where counters step once nothing needs their old values.
    Steps,
    After,
}

#[derive(Default)]
pub struct Plan {
    instructions: Vec<(Part, Value)>,
    /// Each phi, with its initial and its next value.
    carried: Vec<[Value; 3]>,
    /// With those that were never completed.
    phis: Values,
}

impl Plan {
    /// How many instructions each trip takes.
    pub fn size(&self) -> usize {
        self.instructions.iter().filter(|(part, _)| matches!(part, Part::Body | Part::Steps)).count()
    }

    pub fn discard(&mut self, graph: &mut Graph) {
        let all = self.instructions.drain(..).map(|(_, value)| value).chain(self.phis.drain(..));
        all.for_each(|value| graph.remove(value));
    }

    pub fn place(&self, graph: &mut Graph, part: Part, block: Block) {
        let values = self.instructions.iter().filter(|instruction| instruction.0 == part);
        values.for_each(|&(_, value)| graph.place(value, At::End(block)));
    }

    /// Makes the loop's block, entered from `entry`. Returns it, and the next values of its phis.
    pub fn open_loop(&self, graph: &mut Graph, entry: Block) -> (Block, Values) {
        let header = graph.add_block();
        let [phis, initial, next] =
            [0, 1, 2].map(|column| self.carried.iter().map(|row| row[column]).collect::<Values>());
        phis.into_iter().for_each(|phi| graph.place(phi, At::Start(header)));
        jump_with(graph, entry, header, &initial);
        self.place(graph, Part::Body, header);
        self.place(graph, Part::Steps, header);
        (header, next)
    }
}

pub struct Draft<'a> {
    pub graph: &'a mut Graph,
    pub features: Features,
    pub plan: Plan,
    /// Where vector operations go.
    pub part: Part,
    splats: FxHashMap<(Value, Lanes), Value>,
}

impl<'a> Draft<'a> {
    pub fn new(graph: &'a mut Graph, features: Features) -> Self {
        Self { graph, features, plan: Plan::default(), part: Part::Body, splats: FxHashMap::default() }
    }

    pub fn add(&mut self, part: Part, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.graph.create(op, ty, inputs, None);
        self.plan.instructions.push((part, value));
        value
    }

    /// An operation that gives the type of its first input.
    pub fn scalar(&mut self, part: Part, op: Op, inputs: &[Value]) -> Value {
        self.add(part, op, self.graph.ty(inputs[0]), inputs)
    }

    pub fn vector(&mut self, op: Vector, lanes: Lanes, inputs: &[Value]) -> Value {
        self.add(self.part, Op::Vector(op, lanes), op.result(lanes), inputs)
    }

    /// Has `make` put its vector operations in another part.
    pub fn within<T>(&mut self, part: Part, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.part, part);
        let made = make(self);
        self.part = outer;
        made
    }

    pub fn phi(&mut self, ty: Type) -> Value {
        let phi = self.graph.create(Op::Phi, ty, &[], None);
        self.plan.phis.push(phi);
        phi
    }

    pub fn carry(&mut self, phi: Value, initial: Value, next: Value) {
        self.plan.carried.push([phi, initial, next]);
    }

    /// A number from before the loop, or its low bits, in every lane.
    pub fn splat(&mut self, number: Value, lanes: Lanes) -> Value {
        if let Some(&known) = self.splats.get(&(number, lanes)) {
            return known;
        }
        let (mut word, mut words) = (number, lanes);
        if lanes.element.size() < 4 {
            let mask = (1 << (8 * lanes.element.size())) - 1;
            for (op, operand) in [(Binary::And, mask), (Binary::Mul, u32::MAX / mask)] {
                let operand = self.graph.int(operand as i32);
                word = self.scalar(Part::Before, Op::Binary(op), &[word, operand]);
            }
            words = lanes.seen_as(Storage::Int);
        }
        let splat = self.add(Part::Before, Op::Vector(Vector::Splat, words), lanes.ty(), &[word]);
        *self.splats.entry((number, lanes)).or_insert(splat)
    }

    /// These low bits in every lane.
    pub fn constant(&mut self, bits: i64, lanes: Lanes) -> Value {
        let number = self.graph.constant(Constant::from_bits(lanes.element.into(), bits as u64));
        self.splat(number, lanes)
    }
}
