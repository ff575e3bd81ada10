//! Moves a method's code into its caller.

use dalvik_dex::code::{Kind, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Code, Item, Label, Method, Operand, SymbolicInstruction};

use super::Finder;
use super::opportunity::{Opportunity, Program, Site, instructions_mut};

/// A call gives way to the code of any one method that it might reach, and that method goes.
pub(super) const INLINING: Finder = Finder { name: "inlining", find: inlining };

fn inlining(program: &Program) -> Vec<Opportunity> {
    program.at_each_site(|body, site| {
        let Operand::Method(named) = &site.instruction.operand else { return Vec::new() };
        let mut found = Vec::new();
        for (class, owner) in program.classes.iter().enumerate() {
            let is_named = |method: &&Method| method.name == named.name && method.proto == named.proto;
            let Some(callee) = owner.methods.iter().find(is_named).cloned() else { continue };
            let Some(inlined) = inline(body.code, site, &callee) else { continue };
            let (caller, original) = (body.position, body.method.clone());
            found.push(Opportunity::new(move |classes| {
                let method = classes[caller.0].methods.get_mut(caller.1);
                if let Some(method) = method.filter(|method| **method == original && original != callee) {
                    method.code = Some(inlined.clone());
                    classes[class].methods.retain(|method| *method != callee);
                }
            }));
        }
        found
    })
}

/// The callee's registers go below the caller's, and its labels above.
fn inline(caller: &Code, site: &Site, callee: &Method) -> Option<Code> {
    let (mut code, mut inner) = (caller.clone(), callee.code.clone()?);
    let shift = inner.registers;
    code.registers = code.registers.checked_add(shift)?;
    instructions_mut(&mut code.items)
        .flat_map(|each| &mut each.registers)
        .for_each(|register| *register += shift);
    let labels = caller
        .items
        .iter()
        .filter_map(|item| if let Item::Label(label) = item { Some(label.0) } else { None });
    let end = Label(labels.max().map_or(0, |last| last + 1));
    raise_labels(&mut inner, end.0 + 1);

    let copy = |kind, to, from| {
        Item::Instruction(SymbolicInstruction::new(Op::Move(kind), &[to, from], Operand::None))
    };
    let receiver = (!callee.access.is_static()).then_some(Kind::Reference);
    let (mut items, mut position) = (Vec::new(), 0);
    for kind in receiver.into_iter().chain(callee.proto.parameters().filter_map(descriptor::kind)) {
        let parameter = shift - callee.argument_registers() + position;
        items.push(copy(kind, parameter, site.instruction.registers.get(usize::from(position))? + shift));
        position += kind.width();
    }
    for item in inner.items {
        match &item {
            Item::Instruction(SymbolicInstruction {
                op: Op::Return(_) | Op::ReturnVoid, registers, ..
            }) => {
                items.extend(
                    site.result
                        .zip(registers.first())
                        .map(|((to, kind), &from)| copy(kind, to + shift, from)),
                );
                items.push(Item::Instruction(SymbolicInstruction::new(Op::Goto, &[], Operand::Target(end))));
            }
            _ => items.push(item),
        }
    }
    items.push(Item::Label(end));
    code.items.splice(site.items.clone(), items);
    code.tries.extend(inner.tries);
    Some(code)
}

fn raise_labels(code: &mut Code, by: u32) {
    for item in &mut code.items {
        match item {
            Item::Label(label)
            | Item::Instruction(SymbolicInstruction { operand: Operand::Target(label), .. }) => label.0 += by,
            Item::Instruction(SymbolicInstruction { operand: Operand::Switch(cases), .. }) => {
                cases.iter_mut().for_each(|(_, label)| label.0 += by);
            }
            _ => {}
        }
    }
    for range in &mut code.tries {
        let targets = range.handlers.iter_mut().map(|handler| &mut handler.target);
        targets.chain([&mut range.start, &mut range.end]).for_each(|label| label.0 += by);
    }
}
