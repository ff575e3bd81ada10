//! Allocation, fields, elements, casts and locks.

use dalvik_abi::code::Failure;
use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_abi::{ClassWord, RuntimeCheck, Storage};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{self, Instruction, Number, Register};
use dalvik_dex::flow::ValueType;

use super::Flow;
use super::parser::Parser;
use crate::ir::*;
use crate::profile::Receivers;
use crate::{FieldInfo, Hints};

/// `fill-array-data` copies a longer payload instead of storing each element.
const MOST_STORED_ELEMENTS: u32 = 32;

impl Parser<'_, '_> {
    pub fn named_class(&mut self, instruction: &Instruction) -> Flow<ClassWord> {
        self.resolved(self.program.resolve_class(self.method, instruction.index))
    }

    pub fn mirror(&mut self, class: ClassWord) -> Value {
        self.cursor.known(Constant::Object(self.program.mirror(class)))
    }

    /// A static method runs only once its own class has passed this check.
    pub fn initialize(&mut self, class: ClassWord) {
        let is_own = class == self.info.holder && self.info.flags.is_static();
        if !is_own && !self.program.class(class).is_initialized {
            self.emit_with_state(Op::InitializeClass(class), Type::Void, &[]);
        }
    }

    pub fn new_instance(&mut self, instruction: &Instruction) -> Flow<Value> {
        let class = self.named_class(instruction)?;
        let info = self.program.class(class);
        let is_mirror = info.is_library && info.descriptor == b"Ljava/lang/Class;";
        if is_mirror || info.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE) {
            return Err(self.deoptimize(Failure::RareError));
        }
        self.initialize(class);
        let instance = Instance { class, size: info.instance_size, is_slow: info.slow_allocation };
        Ok(self.emit_with_state(Op::NewInstance(instance), Type::Reference, &[]))
    }

    pub fn new_array(&mut self, instruction: &Instruction) -> Flow<Value> {
        let (class, element) = self.array_class(instruction)?;
        let mut length = self.read(instruction.b, Type::Int);
        if self.cursor.range(length).min < 0 {
            let (check, zero) = (Check::Holds(Condition::GreaterOrEqual), self.cursor.int(0));
            length = self.emit_with_state(Op::Check(check, Failure::RareError), Type::Int, &[length, zero]);
        }
        Ok(self.emit_with_state(Op::NewArray { class, element }, Type::Reference, &[length]))
    }

    fn array_class(&mut self, instruction: &Instruction) -> Flow<(ClassWord, Storage)> {
        let class = self.named_class(instruction)?;
        let element = self.program.class(class).element.ok_or_else(|| self.deoptimize(Failure::RareError))?;
        Ok((class, element))
    }

    pub fn filled_new_array(&mut self, instruction: &Instruction) -> Flow<Value> {
        let (class, element) = self.array_class(instruction)?;
        let length = self.cursor.int(instruction.arguments.len() as i32);
        let array = self.emit_with_state(Op::NewArray { class, element }, Type::Reference, &[length]);
        for (index, register) in (0..).zip(instruction.arguments.iter()) {
            let (index, value) = (self.cursor.int(index), self.read(register, element.into()));
            self.cursor.emit(Op::Store(Access::element(element)), Type::Void, &[array, index, value]);
        }
        Ok(array)
    }

    pub fn fill_array(&mut self, instruction: &Instruction) -> Flow {
        let data =
            self.body.bytecode.array_data(instruction).map_err(|_| self.deoptimize(Failure::RareError))?;
        let array = self.non_null(instruction.a)?;
        let (length, count) =
            (self.cursor.emit(Op::ArrayLength, Type::Int, &[array]), self.cursor.int(data.count as i32));
        let fits = Op::Check(Check::Holds(Condition::GreaterOrEqual), Failure::RareError);
        self.emit_with_state(fits, Type::Int, &[length, count]);
        let element = self.cursor.facts(array).class.and_then(|class| self.program.class(class).element);
        if let Some(element) = element.filter(|_| data.count <= MOST_STORED_ELEMENTS) {
            for (index, bytes) in (0..).zip(data.bytes.chunks(data.width.into())) {
                let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let (index, value) =
                    (self.cursor.int(index), self.cursor.constant(Constant::from_bits(element.into(), bits)));
                self.cursor.emit(Op::Store(Access::element(element)), Type::Void, &[array, index, value]);
            }
        } else {
            let [payload, size] = [data.bytes.as_ptr().expose_provenance(), data.bytes.len()];
            let [payload, size] =
                [payload, size].map(|number| self.cursor.integer(Type::Long, number as i64));
            let leaf = Leaf { address: copy_payload as *const () as u64, effect: LeafEffect::WritesArrays };
            self.cursor.emit(Op::LeafCall(leaf), Type::Void, &[array, payload, size]);
        }
        Ok(())
    }

    /// The checked array and index of a get or put, and how the elements are stored.
    fn element(
        &mut self,
        instruction: &Instruction,
        storage: code::Storage,
    ) -> Flow<(Value, Value, Storage)> {
        let array = self.non_null(instruction.b)?;
        let (index, length) =
            (self.read(instruction.c, Type::Int), self.cursor.emit(Op::ArrayLength, Type::Int, &[array]));
        let index = self.check(Check::Bounds, &[index, length])?;
        let element = self.body.types.element_at(self.pc);
        let is = |number| element == ValueType::Number(number);
        let storage = match storage {
            code::Storage::Narrow | code::Storage::Wide if element == ValueType::Unusable => {
                return Err(self.deoptimize(Failure::RareError));
            }
            code::Storage::Narrow if is(Number::Float) => Storage::Float,
            code::Storage::Narrow => Storage::Int,
            code::Storage::Wide if is(Number::Double) => Storage::Double,
            code::Storage::Wide => Storage::Long,
            code::Storage::Reference => Storage::Reference,
            code::Storage::Boolean => Storage::Boolean,
            code::Storage::Byte => Storage::Byte,
            code::Storage::Char => Storage::Char,
            code::Storage::Short => Storage::Short,
        };
        Ok((array, index, storage))
    }

    fn component(&self, array: Value) -> Option<ClassWord> {
        self.program.class(self.cursor.facts(array).class?).component
    }

    pub fn array_get(&mut self, instruction: &Instruction, storage: code::Storage) -> Flow<Value> {
        let (array, index, storage) = self.element(instruction, storage)?;
        let class = (storage == Storage::Reference).then(|| self.component(array)).flatten();
        Ok(self.load(Access::element(storage), &[array, index], class))
    }

    pub fn array_put(&mut self, instruction: &Instruction, storage: code::Storage) -> Flow {
        let (mut array, index, storage) = self.element(instruction, storage)?;
        let mut value = self.read(instruction.a, storage.into());
        if storage == Storage::Reference && !self.cursor.is_null(value) {
            if let Some(class) = self.likely_class_to_hold(array, value) {
                let exact = Op::Check(Check::Class(class), Failure::ReceiverClass);
                array = self.emit_with_state(exact, Type::Reference, &[array]);
            } else {
                value = self.check(Check::Store, &[value, array])?;
            }
        }
        self.store(Access::element(storage), &[array, index, value]);
        Ok(())
    }

    /// The array's declared class, if the value fits that. Most arrays have just their declared class, and
    /// a check for it is cheaper than a store check and can leave a loop.
    fn likely_class_to_hold(&self, array: Value, value: Value) -> Option<ClassWord> {
        let (known, component) = (self.cursor.facts(array), self.component(array)?);
        let fits = match self.cursor.facts(value).class {
            Some(class) => self.program.is_subtype(class, component),
            None => self.program.class(component).descriptor == b"Ljava/lang/Object;",
        };
        known.class.filter(|_| {
            fits && (known.is_exact || self.speculates() && !self.has_failed(Failure::ReceiverClass))
        })
    }

    /// The object that holds the field of a get or put, checked, and the access.
    fn field(&mut self, instruction: &Instruction) -> Flow<(Value, Access, FieldInfo)> {
        let field = self.resolved(self.program.resolve_field(self.position()))?;
        let (object, is_settled) =
            if matches!(instruction.op, code::Op::StaticGet(_) | code::Op::StaticPut(_)) {
                // Asked first: a class that finishes in between has been initialized at run time too.
                let is_initialized = self.program.class(field.holder).is_initialized;
                self.initialize(field.holder);
                (self.mirror(field.holder), is_initialized)
            } else {
                (self.non_null(instruction.b)?, self.info.name != b"<init>")
            };
        let semantics = match field {
            FieldInfo { is_volatile: true, .. } => Semantics::Volatile,
            FieldInfo { is_trusted_final: true, .. } if is_settled => Semantics::Immutable,
            FieldInfo { is_stable: true, .. } if is_settled => Semantics::Stable,
            _ => Semantics::Plain,
        };
        let place = Place::Field { holder: field.holder, offset: field.offset };
        Ok((object, Access { place, storage: field.storage, semantics }, field))
    }

    pub fn field_get(&mut self, instruction: &Instruction) -> Flow<Value> {
        let (object, access, field) = self.field(instruction)?;
        Ok(self.load(access, &[object], field.class))
    }

    pub fn field_put(&mut self, instruction: &Instruction) -> Flow {
        let (object, access, field) = self.field(instruction)?;
        let value = self.read(instruction.a, field.storage.into());
        self.store(access, &[object, value]);
        Ok(())
    }

    fn load(&mut self, access: Access, address: &[Value], class: Option<ClassWord>) -> Value {
        let value = self.cursor.emit(Op::Load(access), access.storage.into(), address);
        if class.is_some() && self.cursor.op(value) == Op::Load(access) {
            self.cursor.narrow_facts(value, self.program.declared_facts(class));
        }
        value
    }

    fn store(&mut self, access: Access, inputs: &[Value]) {
        let stored = self.cursor.op(self.cursor.origin(inputs[inputs.len() - 1]));
        if access.storage == Storage::Reference && !matches!(stored, Op::Constant(_) | Op::Parameter(_)) {
            self.checkpoint();
        }
        self.cursor.emit(Op::Store(access), Type::Void, inputs);
    }

    pub fn monitor(&mut self, op: Op, register: Register) -> Flow {
        let object = self.non_null(register)?;
        self.emit_with_state(op, Type::Void, &[object]);
        Ok(())
    }

    /// A class with no subclass yet is tested by one comparison.
    fn type_test(&self, class: ClassWord) -> TypeTest {
        let test = self.program.type_test(class);
        let may_assume = self.speculates()
            && test.strategy != SubtypeStrategy::Exact
            && self.program.class(class).element.is_none();
        match may_assume.then(|| self.program.assume_sole_class(class)).flatten() {
            Some(class) => TypeTest { class, strategy: SubtypeStrategy::Exact },
            None => test,
        }
    }

    fn is_known_to_be(&self, object: Value, class: ClassWord) -> bool {
        self.cursor.facts(object).class.is_some_and(|known| self.program.is_subtype(known, class))
    }

    /// The class that `object` is tested for, or `None` if the code goes on without it, and so only for null.
    fn tested_class(&mut self, instruction: &Instruction, object: Value) -> Flow<Option<ClassWord>> {
        let class = self.program.resolve_class(self.method, instruction.index);
        let may_be_null = !self.cursor.is_non_null(object);
        if class.is_some() || !(may_be_null && self.info.hints.contains(Hints::TESTS_NULL_UNRESOLVED)) {
            return self.resolved(class).map(Some);
        }
        if !self.cursor.is_null(object) {
            let null = self.cursor.zero(Type::Reference);
            let [is_null, is_object] = self.cursor.branch(Condition::Equal, object, null, [1.0, 0.0]);
            self.cursor.enter(is_object);
            let _ended = self.resolved(class);
            self.cursor.enter(is_null);
        }
        Ok(None)
    }

    pub fn instance_of(&mut self, instruction: &Instruction) -> Flow<Value> {
        let object = self.read(instruction.b, Type::Reference);
        let Some(class) = self.tested_class(instruction, object)? else { return Ok(self.cursor.int(0)) };
        let test = if self.is_known_to_be(object, class) {
            self.program.type_test(class)
        } else {
            self.type_test(class)
        };
        Ok(self.cursor.emit(Op::InstanceOf(test), Type::Int, &[object]))
    }

    pub fn check_cast(&mut self, instruction: &Instruction) -> Flow {
        let object = self.read(instruction.a, Type::Reference);
        let Some(class) = self.tested_class(instruction, object)? else {
            self.registers[usize::from(instruction.a)] = Some(self.cursor.zero(Type::Reference));
            return Ok(());
        };
        if self.cursor.is_null(object) || self.is_known_to_be(object, class) {
            return Ok(());
        }
        if let Some(cell) = self.cell_to_update().filter(|_| !self.program.is_final(class)) {
            self.cursor.append(Op::ProfileReceiver { cell }, Type::Void, &[object]);
        }
        let checked = if self.has_failed(Failure::Check(RuntimeCheck::Cast)) {
            // The exception must name the class of the cast itself.
            self.check(Check::Cast(self.program.type_test(class)), &[object])?
        } else if let Some(class) = self.only_class_seen(object, class) {
            let check = Check::Cast(TypeTest { class, strategy: SubtypeStrategy::Exact });
            self.emit_with_state(Op::Check(check, Failure::ReceiverClass), Type::Reference, &[object])
        } else {
            self.emit_with_state(
                Op::Check(Check::Cast(self.type_test(class)), Failure::Check(RuntimeCheck::Cast)),
                Type::Reference,
                &[object],
            )
        };
        self.learn(checked);
        Ok(())
    }

    fn only_class_seen(&self, object: Value, of: ClassWord) -> Option<ClassWord> {
        let is_open = !self.cursor.facts(object).is_exact && !self.program.is_final(of);
        let may_speculate = self.speculates() && is_open && !self.has_failed(Failure::ReceiverClass);
        let seen = may_speculate.then(|| Receivers::read(self.program, self.position()).only())??;
        self.program.is_subtype(seen, of).then_some(seen)
    }
}

/// What compiled code calls for a long `fill-array-data`.
///
/// # Safety
/// `array` is the address of an array whose elements take at least `size` bytes, and so is `payload` of data.
unsafe extern "C" fn copy_payload(array: *mut u8, payload: *const u8, size: usize) {
    // SAFETY: the code has checked the array's length, and the payload's file outlives the method's code.
    unsafe { array.add(ARRAY_DATA_OFFSET as usize).copy_from_nonoverlapping(payload, size) }
}
