//! What an instruction does with the flags and the general registers.

use crate::insn::{Address, Branch, Fill, Indexing, Insn, Operand, Simd, System, SystemRegister, Test};
use crate::registers::Reg;

impl Insn {
    /// Whether the flags before this matter, given whether those after it do.
    pub(super) fn needs_flags(&self, needed_after: bool) -> bool {
        match *self {
            Insn::WithCarry { .. }
            | Insn::Select { .. }
            | Insn::CompareIf { .. }
            | Insn::Simd(Simd::Select { .. })
            | Insn::System(System::Read(SystemRegister::Nzcv, _))
            | Insn::Branch(Branch::If { test: Test::Flags(_), .. }) => true,
            Insn::Simd(Simd::Compare { condition, .. }) => !condition.is_always(),
            Insn::Alu { sets_flags: true, .. } => false,
            _ => needed_after,
        }
    }

    /// Visits the registers that compiled code reads, and with `true` those that it writes. Only speed depends on it.
    pub(super) fn registers(&self, mut visit: impl FnMut(Reg, bool)) {
        let none = Reg::ZERO;
        let of = |operand| match operand {
            Operand::Value(_) => none,
            Operand::Reg(m) | Operand::Shifted { m, .. } | Operand::Extended { m, .. } => m,
        };
        let addressing = |Address { base, offset, indexing }| {
            (if indexing == Indexing::Offset { none } else { base }, [base, of(offset), none])
        };
        let (written, read) = match *self {
            Insn::Constant { d, .. }
            | Insn::System(System::Read(_, d))
            | Insn::Simd(Simd::Extract { d, .. } | Simd::ToGeneral { d, .. }) => (d, [none; 3]),
            Insn::InsertConstant { d, .. } => (d, [d, none, none]),
            Insn::Alu { d, n, m, .. } => (d, [n, of(m), none]),
            Insn::Bitfield { fill: Fill::Kept, d, n, .. } => (d, [n, d, none]),
            Insn::Bitfield { d, n, .. } | Insn::Unary { d, n, .. } => (d, [n, none, none]),
            Insn::WithCarry { d, n, m, .. }
            | Insn::Extract { d, n, m, .. }
            | Insn::Select { d, n, m, .. }
            | Insn::Binary { d, n, m, .. } => (d, [n, m, none]),
            Insn::CompareIf { n, m, .. } => (none, [n, of(m), none]),
            Insn::MultiplyAdd { d, n, m, a, .. } => (d, [n, m, a]),
            Insn::Transfer(transfer) => {
                if !transfer.is_vector() {
                    transfer.registers().iter().for_each(|&number| visit(Reg(number), transfer.is_load()));
                }
                addressing(transfer.address)
            }
            Insn::Atomic(atomic) => (atomic.old[0], [atomic.n, atomic.operand[0], none]),
            Insn::Structure(structure) => addressing(structure.address),
            Insn::Simd(Simd::Duplicate { n, .. } | Simd::Insert { n, .. } | Simd::FromGeneral { n, .. })
            | Insn::Branch(Branch::Indirect { n, .. } | Branch::If { test: Test::Bits { n, .. }, .. }) => {
                (none, [n, none, none])
            }
            _ => return,
        };
        read.into_iter().for_each(|reg| visit(reg, false));
        visit(written, true);
    }
}
