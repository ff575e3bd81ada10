//! Arguments and results, where the procedure call standard (AAPCS64) puts them.

use dalvik_arm64::{Fault, Memory, Registers};

/// How many arguments of each kind go in registers.
const IN_REGISTERS: usize = 8;

/// An argument or a result. A narrow integer is extended as its type demands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Integer(u64),
    Float(f32),
    Double(f64),
}

impl Value {
    fn bits(self) -> u64 {
        match self {
            Value::Integer(bits) => bits,
            Value::Float(value) => value.to_bits().into(),
            Value::Double(value) => value.to_bits(),
        }
    }

    pub(crate) fn set_as_result(self, regs: &mut Registers) {
        match self {
            Value::Integer(bits) => regs.set_x(0, bits),
            _ => regs.v[0] = self.bits().into(),
        }
    }
}

/// The registers that may hold a function's result. Of a narrow integer, only the low bits count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Returned {
    pub integer: u64,
    vector: u64,
}

impl Returned {
    pub(crate) fn of(regs: &Registers) -> Returned {
        Returned { integer: regs.x(0), vector: regs.v[0] as u64 }
    }

    pub fn float(self) -> f32 {
        f32::from_bits(self.vector as u32)
    }

    pub fn double(self) -> f64 {
        f64::from_bits(self.vector)
    }
}

/// Puts the arguments of a call in the registers, and the rest of them on the stack.
pub(crate) fn pass(values: &[Value], regs: &mut Registers, memory: &Memory) -> Result<(), Fault> {
    let (mut integers, mut vectors, mut spilled) = (0, 0, Vec::new());
    for value in values {
        match value {
            Value::Integer(bits) if integers < IN_REGISTERS => {
                regs.set_x(integers, *bits);
                integers += 1;
            }
            Value::Float(_) | Value::Double(_) if vectors < IN_REGISTERS => {
                regs.v[vectors] = value.bits().into();
                vectors += 1;
            }
            _ => spilled.extend(value.bits().to_le_bytes()),
        }
    }
    if !spilled.is_empty() {
        regs.set_sp(regs.sp().wrapping_sub(spilled.len() as u64) & !15);
        memory.write_bytes(regs.sp(), &spilled)?;
    }
    Ok(())
}

/// Reads the arguments of a call in order. Those after `...` come the same way, with each `float` as a `double`.
#[derive(Clone)]
pub struct Arguments<'a> {
    memory: &'a Memory,
    integers: [u64; IN_REGISTERS],
    vectors: [u128; IN_REGISTERS],
    next_integer: usize,
    next_vector: usize,
    stack: u64,
}

impl<'a> Arguments<'a> {
    /// Those of the call that is being made, after so many integers.
    pub(crate) fn of_call(regs: &Registers, memory: &'a Memory, next_integer: usize) -> Self {
        let (integers, vectors) = (std::array::from_fn(|n| regs.x(n)), std::array::from_fn(|n| regs.v[n]));
        Arguments { memory, integers, vectors, next_integer, next_vector: 0, stack: regs.sp() }
    }

    /// Those of the `va_list` at an address. A function that takes a `va_list` is given the address of a copy.
    pub fn of_va_list(memory: &'a Memory, address: u64) -> Result<Self, Fault> {
        let stack = memory.read(address)?;
        let (integers, next_integer) = saved_registers(memory, address + 8, address + 24)?;
        let (vectors, next_vector) = saved_registers(memory, address + 16, address + 28)?;
        Ok(Arguments { memory, integers, vectors, next_integer, next_vector, stack })
    }

    /// An integer or a pointer. Of a narrow integer, only the low bits count.
    pub fn integer(&mut self) -> Result<u64, Fault> {
        let Some(&value) = self.integers.get(self.next_integer) else { return self.pop() };
        self.next_integer += 1;
        Ok(value)
    }

    pub fn double(&mut self) -> Result<f64, Fault> {
        self.vector().map_or_else(|| self.pop(), |bits| Ok(bits as u64)).map(f64::from_bits)
    }

    pub fn float(&mut self) -> Result<f32, Fault> {
        Ok(f32::from_bits(self.double()?.to_bits() as u32))
    }

    pub(crate) fn long_double(&mut self) -> Result<u128, Fault> {
        if let Some(bits) = self.vector() {
            return Ok(bits);
        }
        self.stack = self.stack.wrapping_add(15) & !15;
        Ok(u128::from(self.pop()?) | u128::from(self.pop()?) << 64)
    }

    fn vector(&mut self) -> Option<u128> {
        let bits = *self.vectors.get(self.next_vector)?;
        self.next_vector += 1;
        Some(bits)
    }

    fn pop(&mut self) -> Result<u64, Fault> {
        let value = self.memory.read(self.stack)?;
        self.stack += 8;
        Ok(value)
    }
}

/// A `va_list` holds where the saved registers of a kind end, and how far before that the next one lies.
fn saved_registers<T: dalvik_arm64::Scalar + Default>(
    memory: &Memory,
    end_field: u64,
    distance_field: u64,
) -> Result<([T; IN_REGISTERS], usize), Fault> {
    let (end, distance) = (memory.read::<u64>(end_field)?, memory.read::<i32>(distance_field)?);
    let left = (distance.min(0).unsigned_abs() as usize / size_of::<T>()).min(IN_REGISTERS);
    let mut registers = [T::default(); IN_REGISTERS];
    for (back, register) in registers.iter_mut().rev().take(left).enumerate() {
        *register = memory.read(end.wrapping_sub(((back + 1) * size_of::<T>()) as u64))?;
    }
    Ok((registers, IN_REGISTERS - left))
}
