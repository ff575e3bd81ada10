//! The tables that switches and `fill-array-data` keep among the code.

use super::{Bytecode, DecodeError, Instruction, Opcode, Pc};

/// The kinds of payload. The value is the first code unit.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum PayloadKind {
    PackedSwitch = 0x100,
    SparseSwitch = 0x200,
    ArrayData = 0x300,
}

/// The cases of a packed or sparse switch. Every target is inside the code.
#[derive(Clone, Copy, Debug)]
pub struct SwitchTable<'a> {
    pc: Pc,
    /// One key if the switch is packed, else one for each case.
    keys: &'a [[u8; 4]],
    offsets: &'a [[u8; 4]],
    packed: bool,
}

impl<'a> SwitchTable<'a> {
    pub fn len(self) -> usize {
        self.offsets.len()
    }

    pub fn is_empty(self) -> bool {
        self.offsets.is_empty()
    }

    /// The first key of a packed switch, whose keys are consecutive.
    pub fn first_packed_key(self) -> Option<i32> {
        self.packed.then(|| i32::from_le_bytes(self.keys[0]))
    }

    /// Each key with its target, in the order of the file: ascending in verified code.
    pub fn cases(self) -> impl DoubleEndedIterator<Item = (i32, Pc)> + ExactSizeIterator + Clone + 'a {
        self.offsets.iter().enumerate().map(move |(case, &offset)| {
            let key = match self.first_packed_key() {
                Some(first) => first.wrapping_add(case as i32),
                None => i32::from_le_bytes(self.keys[case]),
            };
            (key, self.pc.wrapping_add_signed(i32::from_le_bytes(offset)))
        })
    }
}

/// The elements of `fill-array-data`.
#[derive(Clone, Copy, Debug)]
pub struct ArrayData<'a> {
    /// The size of an element in bytes: 1, 2, 4 or 8.
    pub width: u16,
    pub count: u32,
    /// `width * count` bytes, little-endian.
    pub bytes: &'a [u8],
}

impl<'a> Bytecode<'a> {
    fn payload_kind(self, pc: Pc) -> Option<PayloadKind> {
        match self.units.get(pc as usize)? {
            [0, 1] => Some(PayloadKind::PackedSwitch),
            [0, 2] => Some(PayloadKind::SparseSwitch),
            [0, 3] => Some(PayloadKind::ArrayData),
            _ => None,
        }
    }

    pub fn has_payload_at(self, pc: Pc) -> bool {
        self.payload_kind(pc).is_some()
    }

    fn payload_unit(self, pc: Pc, at: usize) -> Option<u64> {
        self.units.get(pc as usize + at).map(|&unit| u16::from_le_bytes(unit).into())
    }

    /// The position after the payload at `pc`, if all of it is inside the code.
    pub(super) fn payload_end(self, pc: Pc) -> Option<Pc> {
        let unit = |at| self.payload_unit(pc, at);
        let units = match self.payload_kind(pc)? {
            PayloadKind::PackedSwitch => 4 + unit(1)? * 2,
            PayloadKind::SparseSwitch => 2 + unit(1)? * 4,
            PayloadKind::ArrayData => 4 + (unit(1)? * (unit(2)? | unit(3)? << 16)).div_ceil(2),
        };
        Pc::try_from(u64::from(pc) + units).ok().filter(|&end| end <= self.len())
    }

    /// The bytes of the payload that `user` refers to, after its first unit.
    fn payload(self, user: &Instruction, kind: PayloadKind) -> Result<&'a [u8], DecodeError> {
        let end = self.payload_end(user.target).filter(|_| self.payload_kind(user.target) == Some(kind));
        let end = end.ok_or(DecodeError::BadPayload { pc: user.pc })?;
        Ok(self.units[user.target as usize + 1..end as usize].as_flattened())
    }

    /// The cases of an [`Op::Switch`](super::Op::Switch).
    pub fn switch_table(self, switch: &Instruction) -> Result<SwitchTable<'a>, DecodeError> {
        let packed = switch.opcode == Opcode::PackedSwitch;
        let kind = if packed { PayloadKind::PackedSwitch } else { PayloadKind::SparseSwitch };
        let words = self.payload(switch, kind)?[2..].as_chunks().0;
        let (keys, offsets) = words.split_at(if packed { 1 } else { words.len() / 2 });
        let table = SwitchTable { pc: switch.pc, keys, offsets, packed };
        if table.cases().any(|(_, target)| target >= self.len()) {
            return Err(DecodeError::TargetOutside { pc: switch.pc });
        }
        Ok(table)
    }

    /// The elements of an [`Op::FillArrayData`](super::Op::FillArrayData).
    pub fn array_data(self, fill: &Instruction) -> Result<ArrayData<'a>, DecodeError> {
        match *self.payload(fill, PayloadKind::ArrayData)? {
            [width @ (1 | 2 | 4 | 8), 0, a, b, c, d, ref bytes @ ..] => {
                let count = u32::from_le_bytes([a, b, c, d]);
                Ok(ArrayData {
                    width: width.into(),
                    count,
                    bytes: &bytes[..usize::from(width) * count as usize],
                })
            }
            _ => Err(DecodeError::BadPayload { pc: fill.pc }),
        }
    }
}
