//! Threads that run beside the entry point, with results that no schedule changes.
//!
//! Each computes on objects of its own, and adds what it finds to one shared [`NODE`]: under its lock, with an
//! atomic addition, and in its turn. The code that starts them runs on meanwhile, and reads the node once they
//! have ended.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Comparison, Condition, InvokeKind, Op};
use dalvik_dex::model::{Class, Field, Handler, Operand};

use super::locks::{finally, synchronized};
use super::loops::Count;
use super::{Family, confined};
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{CONSTRUCTOR, Signature, VOLATILE, World, field, field_name};

pub(super) const FAMILY: Family = Family { statements: &[in_parallel], values: &[] };

const THREAD: Type = "Ljava/lang/Thread;";
const TASK: Type = "LTask;";
const ATOMIC: Type = "Ljava/util/concurrent/atomic/AtomicLong;";
/// The fields of [`TASK`], in the order of its constructor's parameters.
const FIELDS: [(&str, Type); 4] = [("node", NODE), ("total", ATOMIC), ("turn", LONG), ("input", INT)];
const TASK_CONSTRUCTOR: &str = "(LNode;Ljava/util/concurrent/atomic/AtomicLong;JI)V";
/// How many times a thread computes.
const ROUNDS: u32 = 6;

fn in_parallel(body: &mut Body) -> Option<()> {
    (body.repeats == 1 && !body.world.has_class(TASK)).then(|| define_task(body.world))?;
    let (zero, input) = (body.int(0), body.value(INT));
    let (node, total) = (body.construct(NODE, CONSTRUCTOR, &[zero]), body.construct(ATOMIC, "()V", &[]));
    let tasks = Vec::from_iter((0..body.between(2, 3)).map(|turn| {
        let turn = body.constant(LONG, turn.into());
        body.construct(TASK, TASK_CONSTRUCTOR, &[node, total, turn, input])
    }));
    let each =
        |body: &mut Body, name| tasks.iter().for_each(|&task| _ = body.call_virtual(name, "()V", &[task]));
    let meanwhile = |body: &mut Body| {
        each(body, "start");
        body.block();
    };
    finally(body, meanwhile, |body| each(body, "join"));
    let sums = [
        body.get_field(node, field_name(LONG), LONG),
        body.get_field(node, field_name(INT), INT),
        body.call_virtual("get", "()J", &[total]),
    ];
    sums.into_iter().for_each(|sum| body.observe(sum));
    Some(())
}

fn define_task(world: &mut World) {
    let fields = FIELDS.map(|(name, ty)| Field::new(name.into(), ty.into(), AccessFlags::FINAL)).into();
    world.add_class(Class { fields, ..Class::new(TASK.into(), AccessFlags::PUBLIC, Some(THREAD.into())) });
    let method = |class, name, proto| Signature::new(class, name, AccessFlags::PUBLIC, proto);
    world.define(&method(TASK, "<init>", TASK_CONSTRUCTOR), 1, |body, arguments| {
        body.call(InvokeKind::Direct, &method(THREAD, "<init>", "()V"), &arguments[..1]);
        for ((name, ty), &value) in FIELDS.into_iter().zip(&arguments[1..]) {
            body.act(Op::InstancePut(storage(ty)), &[value, arguments[0]], field(TASK, name, ty));
        }
        body.leave(None);
    });
    let work = Signature::new(TASK, "work", AccessFlags::STATIC, "(IIJ)J");
    let size = world.random.pick(&[10, 30, 60]);
    let ways = confined(&mut world.random);
    let outer = std::mem::replace(&mut world.ways, ways);
    world.define(&work, ROUNDS, |body, _| body.fill(size));
    world.ways = outer;
    world.define(&method(TASK, "run", "()V"), 1, |body, arguments| {
        let [node, total, turn, input] = FIELDS.map(|(name, ty)| {
            body.compute(Op::InstanceGet(storage(ty)), ty, &arguments[..1], field(TASK, name, ty))
        });
        let (start, limit) = (body.int(0), body.int(ROUNDS as i32));
        Count { start, condition: Condition::Lt, limit, step: 1, trips: ROUNDS }.emit(body, |body, round| {
            let result = result_or_zero(body, &work, &[round, input, turn]);
            body.call_virtual("addAndGet", "(J)J", &[total, result]);
            synchronized(body, node, |body| {
                let sum = body.get_field(node, field_name(LONG), LONG);
                body.update(BinaryOp::Add, sum, result);
                body.put_field(node, field_name(LONG), LONG, sum);
            });
        });
        take_turn(body, node, turn);
        body.leave(None);
    });
}

fn result_or_zero(body: &mut Body, work: &Signature, arguments: &[Variable]) -> Variable {
    let (result, end) = (body.constant(LONG, 0), body.code.label());
    body.code.enter_try(&[Handler { exception: Some(RUNTIME_EXCEPTION.into()), target: end }]);
    let returned = body.call(InvokeKind::Static, work, arguments);
    body.assign(result, returned);
    body.code.leave_try(1);
    body.code.place(end);
    result
}

/// Waits until the node's volatile field holds `turn`. That alone orders the plain accesses that follow.
fn take_turn(body: &mut Body, node: Variable, turn: Variable) {
    let (again, end) = (body.code.label_here(), body.code.label());
    let present = body.get_field(node, VOLATILE, LONG);
    let ordering = body.compute(Op::Compare(Comparison::Long), INT, &[present, turn], Operand::None);
    body.branch_on_zero(Condition::Eq, ordering, end);
    body.call_static(THREAD, "yield", "()V", &[]);
    body.code.goto(again);
    body.code.place(end);
    let (history, own) = (body.get_field(node, field_name(INT), INT), body.convert(turn, INT));
    let history = body.with_literal(BinaryOp::Mul, history, 31);
    body.update(BinaryOp::Add, history, own);
    body.put_field(node, field_name(INT), INT, history);
    let one = body.constant(LONG, 1);
    let next = body.binary(BinaryOp::Add, turn, one);
    body.put_field(node, VOLATILE, LONG, next);
}
