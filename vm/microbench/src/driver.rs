//! Writes the DEX file that a fork runs: the measuring loop, and `Blackhole`.
//!
//! ```java
//! static volatile long calls;
//! static volatile int given0;
//! static long run(long count) {
//!     calls = count;
//!     long start = System.nanoTime();
//!     for (long done = 0; done < calls; done++) blackhole.consume(method(given0));
//!     return System.nanoTime() - start;
//! }
//! ```
//!
//! The JIT can fold nothing that it reads from a volatile field, nor move the method's own loads out of the loop.
//! `consume` is empty but never inlined, so its argument has to be computed, and escapes.

use std::sync::Arc;

use dalvik_dex::code::{BinaryOp, Comparison, Condition, InvokeKind, Kind, Number, Op, Register, Storage};
use dalvik_dex::model::{
    Annotation, Class, Code, EncodedAnnotation, Field, FieldRef, Item, Label, Method, MethodRef, Operand,
    Proto, SymbolicInstruction, Text, Value, Visibility,
};
use dalvik_dex::write::{WriteError, write_file};
use dalvik_dex::{AccessFlags, descriptor};
use dalvik_engine::names::descriptor_for;

use super::plan::{Benchmark, Call, Edge, Level, Source};

pub const BLACKHOLE: &str = "org.openjdk.jmh.infra.Blackhole";
const OBJECT: &str = "Ljava/lang/Object;";

/// The registers of the loop; each long takes two. The arguments of its calls come last.
const DONE: Register = 0;
const START: Register = 2;
const TOTAL: Register = 4;
const SCRATCH: Register = 6;
const SINK: Register = 8;
const RESULT: Register = 9;
const ARGUMENTS: Register = 11;

/// It is in the benchmark's package and nest, and so can call a method that is not public.
pub fn class_name(benchmark: &Benchmark) -> String {
    descriptor::java_name(&benchmark.call.method.class) + "$$Benchmark"
}

/// The static field in which the loop finds an argument.
pub fn field_name(source: Source) -> String {
    match source {
        Source::Blackhole => "blackhole".to_owned(),
        Source::State(index) => format!("state{index}"),
        Source::Given(index) => format!("given{index}"),
    }
}

pub fn generate(benchmark: &Benchmark) -> Result<Vec<u8>, WriteError> {
    write_file(&[blackhole(), Driver { benchmark, class: type_named(&class_name(benchmark)) }.class()])
}

fn type_named(name: &str) -> Text {
    Text::from_mutf8(&descriptor_for(name))
}

fn final_class(descriptor: Text) -> Class {
    Class::new(descriptor, AccessFlags::PUBLIC | AccessFlags::FINAL, Some(OBJECT.into()))
}

struct Driver<'a> {
    benchmark: &'a Benchmark,
    class: Text,
}

impl Driver<'_> {
    fn class(&self) -> Class {
        let (states, given) = (0..self.benchmark.states.len(), 0..self.benchmark.given.len());
        let sources = states.map(Source::State).chain(given.map(Source::Given)).chain([Source::Blackhole]);
        let fields = sources.map(|source| self.field(source)).chain([self.calls()]);
        let nest = EncodedAnnotation {
            descriptor: "Ldalvik/annotation/NestHost;".into(),
            elements: vec![("host".into(), Value::Type(self.benchmark.nest_host.clone()))],
        };
        Class {
            annotations: vec![Annotation { visibility: Visibility::System, value: nest }],
            fields: fields
                .map(|field| {
                    Field::new(field.name, field.descriptor, AccessFlags::STATIC | AccessFlags::VOLATILE)
                })
                .collect(),
            methods: vec![self.run()],
            ..final_class(self.class.clone())
        }
    }

    fn calls(&self) -> FieldRef {
        FieldRef::new(self.class.clone(), "calls", "J")
    }

    fn field(&self, source: Source) -> FieldRef {
        let type_name = match source {
            Source::Blackhole => BLACKHOLE,
            Source::State(index) => &self.benchmark.states[index].class,
            Source::Given(index) => &self.benchmark.given[index].0,
        };
        FieldRef::new(self.class.clone(), field_name(source), type_named(type_name))
    }

    /// With fixtures around each call, the clock is read around each call too, to leave them out.
    fn run(&self) -> Method {
        let [before, after] =
            [Edge::Before, Edge::After].map(|edge| self.benchmark.fixtures(edge, Level::Invocation));
        let times_each_call = !before.is_empty() || !after.is_empty();
        let all_calls = before.iter().chain(&after).copied().chain([&self.benchmark.call]);
        let count =
            ARGUMENTS + 1 + all_calls.map(|call| call.method.proto.parameter_registers()).max().unwrap_or(0);

        let mut code = Assembler::default();
        code.emit(Op::StaticPut(Storage::Wide), &[count], Operand::Field(Arc::new(self.calls())));
        code.constant(TOTAL, 0);
        code.read_clock(START);
        code.counted_loop(
            |code| code.load(SCRATCH, self.calls()),
            |code| {
                before.iter().for_each(|fixture| self.call(code, fixture));
                if times_each_call {
                    code.read_clock(START);
                }
                self.call(code, &self.benchmark.call);
                self.consume_result(code);
                if times_each_call {
                    code.add_time_since_start();
                }
                after.iter().for_each(|fixture| self.call(code, fixture));
            },
        );
        if !times_each_call {
            code.add_time_since_start();
        }
        code.emit(Op::Return(Kind::Wide), &[TOTAL], Operand::None);
        code.into_method("run", "(J)J", AccessFlags::STATIC, count + 2)
    }

    fn call(&self, code: &mut Assembler, call: &Call) {
        let end = call.arguments.iter().fold(ARGUMENTS, |register, &source| {
            let field = self.field(source);
            let next = register + Storage::of(&field.descriptor).kind().width();
            code.load(register, field);
            next
        });
        code.invoke(call.kind, call.method.clone(), &Vec::from_iter(ARGUMENTS..end));
    }

    fn consume_result(&self, code: &mut Assembler) {
        let result = self.benchmark.call.method.proto.return_type();
        let Some(kind) = descriptor::kind(result) else { return };
        code.emit(Op::MoveResult(kind), &[RESULT], Operand::None);
        code.load(SINK, self.field(Source::Blackhole));
        let proto = Proto::new([if kind == Kind::Reference { OBJECT.as_bytes() } else { result }], b"V");
        code.invoke(
            InvokeKind::Virtual,
            MethodRef::new(type_named(BLACKHOLE), "consume", proto),
            &Vec::from_iter(SINK..RESULT + kind.width()),
        );
    }
}

/// It has the public methods of JMH's class.
fn blackhole() -> Class {
    let empty = |mut code: Assembler, name: &str, parameter: &str| {
        code.emit(Op::ReturnVoid, &[], Operand::None);
        code.into_method(
            name,
            &format!("({parameter})V"),
            AccessFlags::empty(),
            1 + Storage::of(parameter.as_bytes()).kind().width(),
        )
    };
    let mut constructor = Assembler::default();
    constructor.invoke(InvokeKind::Direct, MethodRef::new(OBJECT, "<init>", "()V"), &[0]);
    let mut methods = Vec::from(
        ["Z", "B", "C", "S", "I", "J", "F", "D", OBJECT]
            .map(|value| empty(Assembler::default(), "consume", value)),
    );
    methods.push(empty(Assembler::default(), "evaporate", "Ljava/lang/String;"));
    methods.push(empty(constructor, "<init>", "Ljava/lang/String;"));

    let seed = FieldRef::new(type_named(BLACKHOLE), "seed", "J");
    methods.push(consume_cpu(&seed));
    Class {
        fields: vec![Field::new(seed.name, seed.descriptor, AccessFlags::STATIC)],
        methods,
        ..final_class(seed.class)
    }
}

/// `consumeCPU(tokens)` is a chain of that many steps of `seed = seed * seed + step`, which cannot be shortened.
fn consume_cpu(seed: &FieldRef) -> Method {
    let (mut code, tokens) = (Assembler::default(), ARGUMENTS);
    code.load(TOTAL, seed.clone());
    code.counted_loop(
        |code| code.emit(Op::Move(Kind::Wide), &[SCRATCH, tokens], Operand::None),
        |code| {
            code.arithmetic(BinaryOp::Mul, [TOTAL, TOTAL, TOTAL]);
            code.arithmetic(BinaryOp::Add, [TOTAL, TOTAL, DONE]);
        },
    );
    code.emit(Op::StaticPut(Storage::Wide), &[TOTAL], Operand::Field(Arc::new(seed.clone())));
    code.emit(Op::ReturnVoid, &[], Operand::None);
    code.into_method("consumeCPU", "(J)V", AccessFlags::STATIC, tokens + 2)
}

/// The code of a method that has at most one loop.
#[derive(Default)]
struct Assembler(Vec<Item>);

impl Assembler {
    fn emit(&mut self, op: Op, registers: &[Register], operand: Operand) {
        self.0.push(Item::Instruction(SymbolicInstruction::new(op, registers, operand)));
    }

    fn constant(&mut self, target: Register, value: i64) {
        self.emit(Op::ConstWide, &[target], Operand::Literal(value));
    }

    fn arithmetic(&mut self, operation: BinaryOp, registers: [Register; 3]) {
        self.emit(Op::Binary(operation, Number::Long), &registers, Operand::None);
    }

    fn load(&mut self, target: Register, field: FieldRef) {
        self.emit(Op::StaticGet(Storage::of(&field.descriptor)), &[target], Operand::Field(Arc::new(field)));
    }

    fn invoke(&mut self, kind: InvokeKind, method: MethodRef, arguments: &[Register]) {
        self.emit(Op::Invoke(kind), arguments, Operand::Method(Arc::new(method)));
    }

    fn read_clock(&mut self, target: Register) {
        self.invoke(InvokeKind::Static, MethodRef::new("Ljava/lang/System;", "nanoTime", "()J"), &[]);
        self.emit(Op::MoveResult(Kind::Wide), &[target], Operand::None);
    }

    fn add_time_since_start(&mut self) {
        self.read_clock(SCRATCH);
        self.arithmetic(BinaryOp::Sub, [SCRATCH, SCRATCH, START]);
        self.arithmetic(BinaryOp::Add, [TOTAL, TOTAL, SCRATCH]);
    }

    /// Counts in `DONE`, from 0 up to what `limit` leaves in `SCRATCH`.
    fn counted_loop(&mut self, limit: impl FnOnce(&mut Self), body: impl FnOnce(&mut Self)) {
        let (head, end) = (Label(0), Label(1));
        self.constant(DONE, 0);
        self.0.push(Item::Label(head));
        limit(self);
        self.emit(Op::Compare(Comparison::Long), &[SCRATCH, DONE, SCRATCH], Operand::None);
        self.emit(Op::IfZero(Condition::Ge), &[SCRATCH], Operand::Target(end));
        body(self);
        self.constant(SCRATCH, 1);
        self.arithmetic(BinaryOp::Add, [DONE, DONE, SCRATCH]);
        self.emit(Op::Goto, &[], Operand::Target(head));
        self.0.push(Item::Label(end));
    }

    fn into_method(self, name: &str, proto: &str, access: AccessFlags, registers: u16) -> Method {
        let code = Code { registers, items: self.0, ..Code::default() };
        Method::new(name.into(), proto.into(), access | AccessFlags::PUBLIC, Some(code))
    }
}
