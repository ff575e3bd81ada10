//! Gives an instruction's result some simpler value.

use dalvik_dex::code::{Access, Kind, Op};
use dalvik_dex::flow::Held;
use dalvik_dex::model::{Operand, SymbolicInstruction};

use super::Finder;
use super::opportunity::{Opportunity, Program, constant};

/// A result is 0, 1 or -1.
pub(super) const CONSTANTS: Finder = Finder { name: "constants", find: constants };
/// A result is one of the instruction's own operands, or an argument of the method.
pub(super) const SHORTCUTS: Finder = Finder { name: "shortcuts", find: shortcuts };

fn constants(program: &Program) -> Vec<Opportunity> {
    let with = |literal| {
        program.at_each_site(|body, site| {
            let result = site.result.filter(|&(_, kind)| literal == 0 || kind != Kind::Reference);
            Vec::from_iter(
                result.map(|result| body.replace(site.items.clone(), vec![constant(result, literal)])),
            )
        })
    };
    [0, 1, -1].into_iter().flat_map(with).collect()
}

fn shortcuts(program: &Program) -> Vec<Opportunity> {
    program.at_each_site(|body, site| {
        let Some((result, kind)) = site.result.filter(|_| !matches!(site.instruction.op, Op::Move(_))) else {
            return Vec::new();
        };
        let read =
            site.decoded.operands().into_iter().filter(|(_, access)| matches!(access, Access::Read(_)));
        let operands = read.map(|(register, _)| register).chain(site.decoded.arguments.iter());
        let live = body.flow.before(site.decoded.pc);
        let operands = operands.filter(|&register| live.get(register) == Some(Held::from(kind)));
        // Those of the wrong type, or that have been overwritten with one, make the file invalid.
        let arguments = body.code.registers - body.method.argument_registers()..body.code.registers;
        let copy = |source| vec![SymbolicInstruction::new(Op::Move(kind), &[result, source], Operand::None)];
        operands
            .chain(arguments.take(10))
            .map(|source| body.replace(site.items.clone(), copy(source)))
            .collect()
    })
}
