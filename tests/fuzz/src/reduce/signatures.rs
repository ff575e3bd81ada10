//! Changes what methods take and return.

use std::sync::Arc;

use dalvik_dex::code::{Kind, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Class, Item, Method, MethodRef, Operand, Proto, SymbolicInstruction, Text};

use super::Finder;
use super::opportunity::{Body, Opportunity, Program, Site, instructions_mut, return_zero};

/// A method returns a value as soon as it has it. If nothing calls the method, its type may change for that.
pub(super) const EARLY_RETURNS: Finder = Finder { name: "early returns", find: early_returns };
/// A parameter goes, from all the methods of one name and descriptor and from their calls.
pub(super) const PARAMETERS: Finder = Finder { name: "parameters", find: parameters };

fn early_returns(program: &Program) -> Vec<Opportunity> {
    let in_body = |body: Body| {
        let names = |callee: &MethodRef| callee.name == body.method.name && callee.proto == body.method.proto;
        let is_called = super::members::operands(&program.classes)
            .any(|operand| matches!(operand, Operand::Method(callee) if names(callee)));
        // Unlike other finders' opportunities, the first that works does away with all that follow it.
        let at_site = |site: &Site| {
            let Some((_, kind)) = site.result else { return Vec::new() };
            let own = body.method.proto.return_type();
            let types: &[&[u8]] = match kind {
                _ if is_called || body.method.name.starts_with(b"<") => &[own],
                Kind::Narrow => &[b"I", b"F"],
                Kind::Wide => &[b"J", b"D"],
                Kind::Reference => &[b"Ljava/lang/Object;"],
            };
            let suitable = types.iter().filter(|returned| descriptor::kind(returned) == Some(kind));
            suitable.map(|returned| return_after(&body, site, Text::from_mutf8(returned))).collect()
        };
        Vec::from_iter(body.sites().iter().flat_map(at_site))
    };
    program.bodies().flat_map(in_body).collect()
}

/// Returns the result of `site` at once, and removes what is then unreachable.
fn return_after(body: &Body, site: &Site, returned: Text) -> Opportunity {
    let (original, end, result) = (body.code.items.clone(), site.items.end, site.result);
    body.edit(move |method| {
        let (Some(code), Some((register, kind))) = (&mut method.code, result) else { return };
        if code.items != original {
            return;
        }
        let following = code.items.split_off(end).into_iter();
        let keeps_type = *returned == *method.proto.return_type();
        let adapt = |item: Item| match &item {
            Item::Instruction(SymbolicInstruction { op: Op::Return(_) | Op::ReturnVoid, .. })
                if !keeps_type =>
            {
                return_zero(Some(kind)).into_iter().map(Item::Instruction).collect()
            }
            _ => vec![item],
        };
        let leave = Item::Instruction(SymbolicInstruction::new(Op::Return(kind), &[register], Operand::None));
        let earlier = std::mem::take(&mut code.items).into_iter().flat_map(adapt);
        code.items = earlier.chain([leave]).chain(following.flat_map(adapt)).collect();
        super::control::remove_unreachable(code);
        method.proto = Proto::new(method.proto.parameters(), &returned);
    })
}

fn parameters(program: &Program) -> Vec<Opportunity> {
    let in_body = |body: Body| {
        let of = |position| {
            let removal =
                Removal { name: body.method.name.clone(), proto: body.method.proto.clone(), position };
            Opportunity::new(move |classes| removal.apply(classes))
        };
        Vec::from_iter((0..body.method.proto.parameters().count()).rev().map(of))
    };
    program.bodies().flat_map(in_body).collect()
}

struct Removal {
    name: Text,
    proto: Proto,
    position: usize,
}

impl Removal {
    fn apply(&self, classes: &mut [Class]) {
        let others = self.proto.parameters().enumerate().filter(|&(position, _)| position != self.position);
        let shorter = Proto::new(others.map(|(_, parameter)| parameter), self.proto.return_type());
        let widths =
            || self.proto.parameters().filter_map(descriptor::kind).map(Kind::width).skip(self.position);
        // Counted from the end, the receiver makes no difference.
        let (width, from_end) =
            (self.proto.parameter_registers() - shorter.parameter_registers(), widths().sum());
        let own_classes: Vec<Text> = classes.iter().map(|class| class.descriptor.clone()).collect();
        for method in classes.iter_mut().flat_map(|class| &mut class.methods) {
            if method.name == self.name && method.proto == self.proto {
                make_local(method, width, from_end);
                method.proto = shorter.clone();
            }
            for call in method.code.iter_mut().flat_map(|code| instructions_mut(&mut code.items)) {
                if let Operand::Method(callee) = &mut call.operand
                    && (callee.name == self.name
                        && callee.proto == self.proto
                        && own_classes.contains(&callee.class))
                    && let Some(first) = call.registers.len().checked_sub(from_end.into())
                {
                    call.registers.drain(first..first + usize::from(width));
                    Arc::make_mut(callee).proto = shorter.clone();
                }
            }
        }
    }
}

/// Moves a parameter's registers below those of the other arguments.
fn make_local(method: &mut Method, width: u16, from_end: u16) {
    let arguments = method.argument_registers();
    let Some(code) = &mut method.code else { return };
    let (first, removed) = (code.registers - arguments, code.registers - from_end);
    for register in instructions_mut(&mut code.items).flat_map(|instruction| &mut instruction.registers) {
        if (first..removed).contains(register) {
            *register += width;
        } else if (removed..removed + width).contains(register) {
            *register -= removed - first;
        }
    }
}
