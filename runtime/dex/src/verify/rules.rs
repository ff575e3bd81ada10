//! What each instruction demands of the registers that it reads, and leaves in the one that it writes.

use rustc_hash::FxHashMap;

use super::classes::{ClassId, Classes, Hierarchy, OBJECT};
use super::error::{Rule, require};
use super::names;
use super::registers::Registers;
use super::types::Type;
use crate::code::{Access, Bytecode, Instruction, Kind, Number, Op, OperandType, Pc, Register, Storage};
use crate::flow::TypeFlow;
use crate::model::Member;
use crate::read::{CodeItem, EncodedMethod, TryItem};
use crate::{DexFile, descriptor, mutf8};

const THROWABLE: &[u8] = b"Ljava/lang/Throwable;";
const INT: Type = Type::Number(Number::Int);

pub(super) struct Checker<'a> {
    pub dex: &'a DexFile,
    pub flow: &'a TypeFlow,
    pub hierarchy: Hierarchy<'a>,
    pub registers: Registers,
    pub own_class: ClassId,
    code: Bytecode<'a>,
    /// `None` for `void`.
    return_type: Option<Type>,
    /// By type index.
    declared: FxHashMap<u32, Option<Type>>,
    /// The types that lead to each handler; `None` catches everything.
    caught: FxHashMap<Pc, Vec<Option<u32>>>,
}

impl<'a> Checker<'a> {
    /// With the registers as they are on entry.
    pub fn new(
        dex: &'a DexFile,
        method: &EncodedMethod,
        code: &CodeItem<'a>,
        flow: &'a TypeFlow,
        tries: &[TryItem],
        classes: &'a dyn Classes,
    ) -> Result<Self, Rule> {
        let id = dex.method_id(method.index)?;
        let (mut hierarchy, own_descriptor) = (Hierarchy::new(classes), dex.type_descriptor(id.class)?);
        let own_class = hierarchy.id(own_descriptor);
        let mut checker = Checker {
            dex,
            flow,
            hierarchy,
            registers: Registers::new(code.registers),
            own_class,
            code: code.bytecode,
            return_type: None,
            declared: FxHashMap::default(),
            caught: caught_types(tries),
        };
        let mut signature = checker.signature(id.proto)?;
        checker.return_type = signature.result;
        if !method.access.is_static() {
            let constructs = dex.string(id.name)? == b"<init>" && own_descriptor != OBJECT;
            checker.registers.this_is_uninitialized = constructs;
            let this = if constructs { Type::UninitializedThis } else { Type::Reference };
            signature.parameters.insert(0, this(own_class));
        }
        let mut register = code.registers - code.ins;
        for parameter in signature.parameters {
            checker.registers.set(register, parameter);
            register += 1 + u16::from(parameter.is_wide());
        }
        Ok(checker)
    }

    pub fn check(&mut self, index: usize) -> Result<(), Rule> {
        let instruction = &self.flow.instructions()[index];
        let &Instruction { op, a, b, .. } = instruction;
        if let Op::Move(kind) = op {
            return self.copy(kind, a, b);
        }
        for (register, access) in instruction.operands() {
            if let Access::Read(operand) = access {
                self.read(register, operand)?;
            }
        }
        if let Some(result) = self.result(index, instruction)? {
            self.registers.set(a, result);
        }
        Ok(())
    }

    /// Checks what the opcode alone does not say of the operands, and gives the new type of register `a`.
    fn result(&mut self, index: usize, instruction: &Instruction) -> Result<Option<Type>, Rule> {
        let &Instruction { op, a, b, .. } = instruction;
        match op {
            Op::Const => {
                return Ok(Some(if instruction.literal == 0 { Type::Zero } else { Type::NarrowConstant }));
            }
            Op::ConstWide => return Ok(Some(Type::WideConstant)),
            Op::ConstString => return Ok(Some(self.reference(b"Ljava/lang/String;"))),
            Op::ConstClass => return Ok(Some(self.reference(b"Ljava/lang/Class;"))),
            Op::ConstMethodHandle => return Ok(Some(self.reference(b"Ljava/lang/invoke/MethodHandle;"))),
            Op::ConstMethodType => return Ok(Some(self.reference(b"Ljava/lang/invoke/MethodType;"))),
            Op::MoveResult(kind) => return self.call_result(index, kind).map(Some),
            Op::MoveException => return self.exception(instruction.pc).map(Some),
            Op::NewInstance => return self.new_instance(instruction).map(Some),
            Op::NewArray => return Ok(Some(Type::Reference(self.array_class(instruction.index)?))),
            Op::CheckCast => {
                self.expect_initialized(a)?;
                return Ok(Some(Type::Reference(self.class(instruction.index)?)));
            }
            Op::ArrayGet(storage) => return self.element(instruction, storage).map(Some),
            Op::InstanceGet(storage) | Op::StaticGet(storage) => {
                return self.field(instruction, storage).map(Some);
            }
            Op::ArrayPut(storage) => match self.element(instruction, storage)? {
                // The array checks its class as the code runs.
                Type::Null | Type::Reference(_) => self.expect_initialized(a)?,
                Type::NarrowConstant | Type::WideConstant => {}
                element => self.expect(a, element)?,
            },
            Op::InstancePut(storage) | Op::StaticPut(storage) => {
                let field = self.field(instruction, storage)?;
                self.expect(a, field)?;
            }
            Op::InstanceOf => self.class(instruction.index).and_then(|_| self.expect_initialized(b))?,
            Op::ArrayLength => drop(self.array(b)?),
            Op::FillArrayData => self.fill_array(instruction)?,
            Op::FilledNewArray => self.filled_new_array(instruction)?,
            Op::Invoke(kind) => self.invoke(kind, instruction)?,
            Op::ReturnVoid | Op::Return(_) => self.leave(instruction)?,
            Op::Throw => {
                let throwable = self.reference(THROWABLE);
                self.expect(a, throwable)?;
            }
            Op::If(_) => self.compare(a, b)?,
            _ => {}
        }
        Ok(match op.destination() {
            Some(OperandType::Number(number)) => Some(Type::Number(number)),
            _ => None,
        })
    }

    fn read(&self, register: Register, operand: OperandType) -> Result<(), Rule> {
        let held = self.registers.get(register);
        let (fits, expected) = match operand {
            OperandType::Number(number) if held.can_be(number) => return Ok(()),
            OperandType::Number(number) => return Err(self.mismatch(register, Type::Number(number))),
            OperandType::Any(kind @ Kind::Narrow) => (held.has_kind(kind), "an int or a float"),
            OperandType::Any(kind @ Kind::Wide) => (held.has_kind(kind), "a long or a double"),
            OperandType::Any(kind @ Kind::Reference) => (held.has_kind(kind), "a reference"),
            OperandType::IntOrReference => {
                (held.can_be(Number::Int) || held.has_kind(Kind::Reference), "an int or a reference")
            }
        };
        if fits { Ok(()) } else { Err(self.wrong_type(register, expected)) }
    }

    fn copy(&mut self, kind: Kind, to: Register, from: Register) -> Result<(), Rule> {
        let held = self.registers.get(from);
        if held != Type::Unusable || kind == Kind::Wide {
            self.read(from, OperandType::Any(kind))?;
        }
        self.registers.set(to, held);
        Ok(())
    }

    fn compare(&self, left: Register, right: Register) -> Result<(), Rule> {
        let shares = |kind| [left, right].into_iter().all(|each| self.registers.get(each).has_kind(kind));
        if shares(Kind::Narrow) || shares(Kind::Reference) {
            return Ok(());
        }
        Err(self.mismatch(right, self.registers.get(left)))
    }

    fn leave(&mut self, instruction: &Instruction) -> Result<(), Rule> {
        require(!self.registers.this_is_uninitialized, Rule::NeverInitialized)?;
        match (instruction.op, self.return_type) {
            (Op::ReturnVoid, None) => Ok(()),
            (Op::Return(kind), Some(declared)) if declared.has_kind(kind) => {
                self.expect(instruction.a, declared)
            }
            (_, declared) => Err(self.wrong_opcode(instruction, "a method's result", declared)),
        }
    }

    fn new_instance(&mut self, instruction: &Instruction) -> Result<Type, Rule> {
        let class = self.class(instruction.index)?;
        if self.hierarchy.descriptor(class).starts_with(b"[") {
            return Err(self.bad_type(instruction.index));
        }
        // An object from an earlier round of a loop would otherwise count as constructed along with this one.
        let object = Type::Uninitialized(class, instruction.pc);
        self.registers.replace(object, Type::Unusable);
        Ok(object)
    }

    fn exception(&mut self, pc: Pc) -> Result<Type, Rule> {
        let flow = self.flow;
        let handler = flow.block_at(pc).filter(|_| pc > 0).ok_or(Rule::StrayMoveException)?;
        let mut sources = flow.block(handler).predecessors.iter().map(|&id| flow.block(id));
        require(!sources.any(|source| source.successors.contains(&handler)), Rule::StrayMoveException)?;
        let throwable = self.hierarchy.id(THROWABLE);
        let mut joined = None;
        for index in self.caught.get(&pc).cloned().unwrap_or_default() {
            let class = index.map_or(Ok(throwable), |index| self.class(index))?;
            joined = Some(joined.map_or(class, |joined| self.hierarchy.join(joined, class)));
            self.registers.steps += 1;
        }
        joined.map(Type::Reference).ok_or(Rule::StrayMoveException)
    }

    /// The type of the elements of the array in the register; `None` if it is null.
    fn array(&mut self, register: Register) -> Result<Option<(Storage, Type)>, Rule> {
        match self.registers.get(register) {
            Type::Zero | Type::Null => Ok(None),
            Type::Reference(class) if self.hierarchy.descriptor(class).starts_with(b"[") => {
                Ok(Some(self.elements(class)))
            }
            _ => Err(self.wrong_type(register, "an array")),
        }
    }

    pub fn elements(&mut self, array: ClassId) -> (Storage, Type) {
        let descriptor = self.hierarchy.descriptor(array).clone();
        (Storage::of(&descriptor[1..]), self.value_type(&descriptor[1..]))
    }

    fn element(&mut self, access: &Instruction, storage: Storage) -> Result<Type, Rule> {
        match (self.array(access.b)?, storage) {
            (Some((stored, element)), _) if stored == storage => Ok(element),
            (Some(_), _) => Err(self.wrong_opcode(access, "an array", Some(self.registers.get(access.b)))),
            (None, Storage::Reference) => Ok(Type::Null),
            (None, Storage::Narrow) => Ok(Type::NarrowConstant),
            (None, Storage::Wide) => Ok(Type::WideConstant),
            (None, _) => Ok(INT),
        }
    }

    fn fill_array(&mut self, fill: &Instruction) -> Result<(), Rule> {
        match (self.code.array_data(fill)?.width, self.array(fill.a)?.map(|(storage, _)| storage)) {
            (_, None)
            | (1, Some(Storage::Boolean | Storage::Byte))
            | (2, Some(Storage::Char | Storage::Short))
            | (4, Some(Storage::Narrow))
            | (8, Some(Storage::Wide)) => Ok(()),
            (width, _) => Err(self.wrong_type(fill.a, &format!("an array of {width}-byte numbers"))),
        }
    }

    /// Checks the object, if there is one, and gives the field's type.
    fn field(&mut self, access: &Instruction, storage: Storage) -> Result<Type, Rule> {
        let (dex, id) = (self.dex, self.dex.field_id(access.index)?);
        let declared = self.declared(id.field_type)?.ok_or_else(|| self.bad_type(id.field_type))?;
        let descriptor = dex.type_descriptor(id.field_type)?;
        if Storage::of(descriptor) != storage {
            let (opcode, found) = (access.opcode.name(), descriptor::java_name(descriptor));
            return Err(Rule::WrongOpcode { opcode, subject: "a field", found });
        }
        let holder = self.class(id.class)?;
        if matches!(access.op, Op::InstanceGet(_) | Op::InstancePut(_))
            && self.registers.get(access.b) != Type::UninitializedThis(holder)
        {
            self.expect_holder(access.b, holder, || Ok(Member::Field(dex.field_ref(access.index)?)))?;
        }
        Ok(declared)
    }

    /// The object must have the member, which the class that is named may have inherited.
    pub fn expect_holder(
        &mut self,
        register: Register,
        named: ClassId,
        member: impl FnOnce() -> Result<Member, Rule>,
    ) -> Result<(), Rule> {
        self.expect_initialized(register)?;
        if self.holds(register, Type::Reference(named)) {
            return Ok(());
        }
        let Some(declaring) = self.hierarchy.classes.declaring_class(&member()?) else { return Ok(()) };
        let declaring = self.reference(&declaring);
        self.expect(register, declaring)
    }

    fn holds(&mut self, register: Register, declared: Type) -> bool {
        match (self.registers.get(register), declared) {
            (held, Type::Number(number)) => held.can_be(number),
            (Type::Reference(from), Type::Reference(to)) => self.hierarchy.is_assignable(from, to),
            (held, _) => matches!(held, Type::Zero | Type::Null),
        }
    }

    /// The register's value must be fit for a field, parameter or result of this type.
    pub fn expect(&mut self, register: Register, declared: Type) -> Result<(), Rule> {
        if self.holds(register, declared) { Ok(()) } else { Err(self.mismatch(register, declared)) }
    }

    pub fn expect_initialized(&self, register: Register) -> Result<(), Rule> {
        match self.registers.get(register) {
            Type::Zero | Type::Null | Type::Reference(_) => Ok(()),
            _ => Err(self.wrong_type(register, "a reference to an initialized object")),
        }
    }

    /// What a value of the type with this index is in a register; `None` for `void`.
    pub fn declared(&mut self, index: u32) -> Result<Option<Type>, Rule> {
        if let Some(&known) = self.declared.get(&index) {
            return Ok(known);
        }
        let descriptor = self.dex.type_descriptor(index)?;
        if !names::is_return_type(descriptor) {
            return Err(self.bad_type(index));
        }
        let declared = (descriptor != b"V").then(|| self.value_type(descriptor));
        self.declared.insert(index, declared);
        Ok(declared)
    }

    pub fn value_type(&mut self, descriptor: &[u8]) -> Type {
        match descriptor {
            b"J" => Type::Number(Number::Long),
            b"F" => Type::Number(Number::Float),
            b"D" => Type::Number(Number::Double),
            [_] => INT,
            _ => self.reference(descriptor),
        }
    }

    fn reference(&mut self, descriptor: &[u8]) -> Type {
        Type::Reference(self.hierarchy.id(descriptor))
    }

    pub fn class(&mut self, index: u32) -> Result<ClassId, Rule> {
        match self.declared(index)? {
            Some(Type::Reference(class)) => Ok(class),
            _ => Err(self.bad_type(index)),
        }
    }

    pub fn array_class(&mut self, index: u32) -> Result<ClassId, Rule> {
        let class = self.class(index)?;
        if self.hierarchy.descriptor(class).starts_with(b"[") { Ok(class) } else { Err(self.bad_type(index)) }
    }

    pub fn bad_type(&self, index: u32) -> Rule {
        let descriptor = self.dex.type_descriptor(index);
        descriptor.map_or_else(Rule::File, |descriptor| Rule::BadType(mutf8::decode_lossy(descriptor).into()))
    }

    pub fn mismatch(&self, register: Register, expected: Type) -> Rule {
        self.wrong_type(register, &expected.describe(&self.hierarchy))
    }

    pub fn wrong_type(&self, register: Register, expected: &str) -> Rule {
        let found = self.registers.get(register).describe(&self.hierarchy);
        Rule::WrongType { register, found, expected: expected.into() }
    }

    pub fn wrong_opcode(
        &self,
        instruction: &Instruction,
        subject: &'static str,
        found: Option<Type>,
    ) -> Rule {
        let found = match found {
            None => "void".into(),
            Some(Type::Reference(class)) => descriptor::java_name(self.hierarchy.descriptor(class)),
            Some(Type::Number(number)) => format!("{number:?}").to_lowercase(),
            Some(other) => other.describe(&self.hierarchy),
        };
        Rule::WrongOpcode { opcode: instruction.opcode.name(), subject, found }
    }
}

fn caught_types(tries: &[TryItem]) -> FxHashMap<Pc, Vec<Option<u32>>> {
    // Many ranges can share one long list.
    let lists: FxHashMap<_, _> = tries.iter().map(|item| (item.handlers.as_ptr(), &item.handlers)).collect();
    let mut caught = FxHashMap::<Pc, Vec<_>>::default();
    for handler in lists.into_values().flat_map(|list| list.iter()) {
        caught.entry(handler.target).or_default().push(handler.exception);
    }
    for types in caught.values_mut() {
        types.sort_unstable();
        types.dedup();
    }
    caught
}
