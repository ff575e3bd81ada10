//! Loads and stores. Every load of the host's acquires, so those that do are decoded as plain ones.

use super::{Word, data, destination, require, source};
use crate::insn::{
    Address, Atomic, AtomicOp, Indexing, Insn, Layout, Operand, Structure, Transfer, TransferKind,
};
use crate::registers::Reg;

pub fn decode(word: Word, pc: u64) -> Option<Insn> {
    match (word.bits(29, 28), word.bit(26), word.bit(24)) {
        (0, false, false) => exclusive(word),
        (0, true, _) if !word.bit(31) => structures(word),
        (1, _, false) => literal(word, pc),
        (1, false, true) if !word.bit(21) && word.bits(11, 10) == 0 => {
            let (kind, size) = kind_and_size(word)?;
            let kind = if kind == TransferKind::Store { TransferKind::StoreRelease } else { kind };
            Some(transfer(
                kind,
                size,
                &[word.vector(0)],
                indexed(word, word.signed(20, 12), Indexing::Offset),
            ))
        }
        (2, _, _) => pair(word),
        (3, _, _) => single(word),
        _ => None,
    }
}

fn indexed(word: Word, offset: i64, indexing: Indexing) -> Address {
    Address { base: word.reg_or_sp(5), offset: Operand::Value(offset), indexing }
}

fn transfer(kind: TransferKind, size: u8, numbers: &[u8], address: Address) -> Insn {
    let mut registers = [0; 4];
    for (register, &number) in registers.iter_mut().zip(numbers) {
        *register = match kind {
            TransferKind::LoadVector | TransferKind::StoreVector => number,
            TransferKind::Load | TransferKind::LoadSigned { .. } => destination(number).0,
            TransferKind::Store | TransferKind::StoreRelease => source(number).0,
        };
    }
    Insn::Transfer(Transfer { kind, size, count: numbers.len() as u8, registers, address })
}

fn vector_kind(load: bool) -> TransferKind {
    if load { TransferKind::LoadVector } else { TransferKind::StoreVector }
}

fn kind_and_size(word: Word) -> Option<(TransferKind, u8)> {
    let size = word.small(31, 30);
    match (word.bit(26), word.bits(23, 22), size) {
        (true, 0 | 1, _) => Some((vector_kind(word.bit(22)), size)),
        (true, _, 0) => Some((vector_kind(word.bit(22)), 4)),
        (false, 0, _) => Some((TransferKind::Store, size)),
        (false, 1, _) => Some((TransferKind::Load, size)),
        (false, 2, 0..=2) => Some((TransferKind::LoadSigned { wide: true }, size)),
        (false, 3, 0..=1) => Some((TransferKind::LoadSigned { wide: false }, size)),
        _ => None,
    }
}

fn single(word: Word) -> Option<Insn> {
    let (vector, t) = (word.bit(26), [word.vector(0)]);
    let form = (word.bit(24), word.bit(21), word.bits(11, 10));
    match form {
        (false, true, 0) if !vector => return read_modify_write(word),
        // `ldraa` and `ldrab`
        (false, true, 1 | 3) if !vector && word.bits(31, 30) == 3 => {
            let offset = (word.signed(22, 22) << 9 | i64::from(word.bits(20, 12))) * 8;
            let indexing = if word.bit(11) { Indexing::Before } else { Indexing::Offset };
            return Some(transfer(TransferKind::Load, 3, &t, indexed(word, offset, indexing)));
        }
        _ => {}
    }
    if !vector && word.bits(31, 30) == 3 && word.bits(23, 22) == 2 {
        let prefetch =
            matches!(form, (true, _, _) | (_, false, 0)) || form == (false, true, 2) && word.bit(14);
        return prefetch.then_some(Insn::Nop);
    }
    let (kind, size) = kind_and_size(word)?;
    let address = match form {
        (true, _, _) => indexed(word, (word.bits(21, 10) << size).into(), Indexing::Offset),
        (_, false, 0) => indexed(word, word.signed(20, 12), Indexing::Offset),
        (_, false, 1) => indexed(word, word.signed(20, 12), Indexing::After),
        (_, false, 2) if !vector => indexed(word, word.signed(20, 12), Indexing::Offset),
        (_, false, 3) => indexed(word, word.signed(20, 12), Indexing::Before),
        (_, true, 2) if word.bit(14) => {
            let offset = data::extended(word, if word.bit(12) { size } else { 0 });
            Address { base: word.reg_or_sp(5), offset, indexing: Indexing::Offset }
        }
        _ => return None,
    };
    Some(transfer(kind, size, &t, address))
}

fn literal(word: Word, pc: u64) -> Option<Insn> {
    let (kind, size) = match (word.bit(26), word.small(31, 30)) {
        (true, 3) => return None,
        (true, code) => (TransferKind::LoadVector, code + 2),
        (false, 3) => return Some(Insn::Nop),
        (false, 2) => (TransferKind::LoadSigned { wide: true }, 2),
        (false, code) => (TransferKind::Load, code + 2),
    };
    let offset = Operand::Value((pc as i64).wrapping_add(word.signed(23, 5) * 4));
    Some(transfer(
        kind,
        size,
        &[word.vector(0)],
        Address { base: Reg::ZERO, offset, indexing: Indexing::Offset },
    ))
}

fn pair(word: Word) -> Option<Insn> {
    let (load, form) = (word.bit(22), word.bits(24, 23));
    let (kind, size) = match (word.bit(26), word.small(31, 30)) {
        (_, 3) => return None,
        (true, code) => (vector_kind(load), code + 2),
        (false, 1) => (load && form != 0).then_some((TransferKind::LoadSigned { wide: true }, 2))?,
        (false, code) => (if load { TransferKind::Load } else { TransferKind::Store }, code / 2 + 2),
    };
    let indexing = [Indexing::Offset, Indexing::After, Indexing::Offset, Indexing::Before][form as usize];
    let address = indexed(word, word.signed(21, 15) << size, indexing);
    Some(transfer(kind, size, &[word.vector(0), word.vector(10)], address))
}

fn exclusive(word: Word) -> Option<Insn> {
    let (size, load, n) = (word.small(31, 30), word.bit(22), word.reg_or_sp(5));
    let (s, t, t2) = (word.vector(16), word.vector(0), word.vector(10));
    let swap = |size, pair| {
        let [expected, new] = [s, t].map(|first| [first, first | 1]);
        let op = AtomicOp::CompareAndSwap { expected: expected.map(source) };
        Atomic { op, size, pair, n, old: expected.map(destination), operand: new.map(source) }
    };
    let atomic = match (word.bit(23), word.bit(21)) {
        (true, false) => {
            let kind = if load { TransferKind::Load } else { TransferKind::StoreRelease };
            return Some(transfer(kind, size, &[t], indexed(word, 0, Indexing::Offset)));
        }
        (true, true) => (t2 == 31).then(|| swap(size, false))?,
        (false, true) if size < 2 => (t2 == 31 && (s | t) & 1 == 0).then(|| swap(size + 2, true))?,
        (false, pair) if load => Atomic {
            op: AtomicOp::LoadExclusive,
            size,
            pair,
            n,
            old: [t, t2].map(destination),
            operand: [Reg::ZERO; 2],
        },
        (false, pair) => {
            let op = AtomicOp::StoreExclusive { status: destination(s) };
            Atomic { op, size, pair, n, old: [Reg::DISCARD; 2], operand: [t, t2].map(source) }
        }
    };
    Some(Insn::Atomic(atomic))
}

fn read_modify_write(word: Word) -> Option<Insn> {
    let size = word.small(31, 30);
    let op = match word.bits(15, 12) {
        0 => AtomicOp::Add,
        1 => AtomicOp::Clear,
        2 => AtomicOp::Xor,
        3 => AtomicOp::Set,
        4 | 6 => AtomicOp::Max { signed: !word.bit(13) },
        5 | 7 => AtomicOp::Min { signed: !word.bit(13) },
        8 => AtomicOp::Swap,
        // `ldapr`
        12 if word.bits(23, 16) == 0b1011_1111 => {
            return Some(transfer(
                TransferKind::Load,
                size,
                &[word.vector(0)],
                indexed(word, 0, Indexing::Offset),
            ));
        }
        _ => return None,
    };
    let (old, operand) = ([word.destination(0), Reg::DISCARD], [word.source(16), Reg::ZERO]);
    Some(Insn::Atomic(Atomic { op, size, pair: false, n: word.reg_or_sp(5), old, operand }))
}

fn structures(word: Word) -> Option<Insn> {
    let (load, first, register_size) = (word.bit(22), word.vector(0), 3 + word.small(30, 30));
    let address = |bytes: u64| match (word.bit(23), word.vector(16)) {
        (false, 0) => Some(indexed(word, 0, Indexing::Offset)),
        (false, _) => None,
        (true, 31) => Some(indexed(word, bytes as i64, Indexing::After)),
        (true, m) => Some(Address { offset: Operand::Reg(Reg(m)), ..indexed(word, 0, Indexing::After) }),
    };
    let (size, count, layout) = if word.bit(24) {
        let (size, layout) = one_structure(word)?;
        (size, (word.small(13, 13) << 1 | word.small(21, 21)) + 1, layout)
    } else {
        require(!word.bit(21))?;
        let (count, interleaved) = match word.bits(15, 12) {
            code @ (0 | 2) => (4, code == 0),
            code @ (4 | 6) => (3, code == 4),
            code @ (8 | 10) => (2, code == 8),
            7 => (1, false),
            _ => return None,
        };
        if !interleaved {
            let numbers = [0, 1, 2, 3].map(|next| (first + next) % 32);
            let address = address(u64::from(count) << register_size)?;
            return Some(transfer(vector_kind(load), register_size, &numbers[..usize::from(count)], address));
        }
        let size = word.small(11, 10);
        require(size < register_size)?;
        (size, count, Layout::Interleaved { lanes: 1 << (register_size - size) })
    };
    let structure = Structure { load, size, count, first, layout, address: address(0)? };
    Some(Insn::Structure(Structure { address: address(structure.bytes())?, ..structure }))
}

fn one_structure(word: Word) -> Option<(u8, Layout)> {
    let byte = word.small(30, 30) << 3 | word.small(12, 10);
    match (word.bits(15, 14), word.small(12, 10)) {
        (0, _) => Some((0, Layout::Lane(byte))),
        (1, 0 | 2 | 4 | 6) => Some((1, Layout::Lane(byte >> 1))),
        (2, 0 | 4) => Some((2, Layout::Lane(byte >> 2))),
        (2, 1) => Some((3, Layout::Lane(byte >> 3))),
        (3, size @ 0..=3) if word.bit(22) => {
            Some((size, Layout::Replicated { lanes: 8 << word.small(30, 30) >> size }))
        }
        _ => None,
    }
}
