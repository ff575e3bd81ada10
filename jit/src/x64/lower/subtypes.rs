//! Subtype tests, each in constant time: see `ClassTable`.

use dalvik_abi::class::offsets;
use dalvik_abi::code::Failure;
use dalvik_abi::object::CLASS_OFFSET;

use super::conditions::{Flags, Setter, Test};
use super::{Lowering, Operand};
use crate::ir::{SubtypeStrategy, TypeTest, Value};
use crate::x64::asm::{Alu, Cc, Gpr, Mem, Rmi, Width};
use crate::x64::emit::Emitter;

/// A test of an object against a class that is known.
#[derive(Clone, Copy, Debug)]
pub struct ClassTest {
    pub object: Operand,
    test: TypeTest,
    /// Two temporaries, as far as the strategy needs them; the object stands in for the rest.
    class: Operand,
    entry: Operand,
}

impl ClassTest {
    /// Sets the flags to "equal" if the object passes. Null does not, since its class and that class's table read as zeros.
    pub fn compare(self, e: &mut Emitter) {
        let (header, class) = (Mem::field(e.gpr(self.object), CLASS_OFFSET), e.gpr(self.class));
        let found = match self.test.strategy {
            SubtypeStrategy::Exact => header,
            SubtypeStrategy::Display { offset } => {
                e.asm.mov(Width::Dword, class, header);
                Mem::metadata(class, offset as i32)
            }
            SubtypeStrategy::Hashed { key } => {
                e.asm.mov(Width::Dword, class, header);
                find_supertype(e, e.gpr(self.entry), class, (key as i32).into())
            }
        };
        e.asm.cmp(Width::Dword, found, self.test.class.0 as i32);
    }
}

/// Makes `entry` the distance to the `Supertype` that `class` has for `key`, and gives its address.
pub fn find_supertype(e: &mut Emitter, entry: Gpr, class: Gpr, key: Rmi) -> Mem {
    e.asm.mov(Width::Dword, entry, key);
    e.asm.alu(Alu::And, Width::Dword, entry, Mem::metadata(class, offsets::SUPERTYPE_MASK));
    e.asm.alu(Alu::Add, Width::Dword, entry, Mem::metadata(class, offsets::SUPERTYPES));
    Mem::metadata(entry, 0)
}

/// Sets the flags to "equal" if `class` is a subtype of `target`, neither of which is known.
fn compare_classes(e: &mut Emitter, class: Gpr, target: Gpr, entry: Gpr) {
    let found = e.asm.label();
    let key = Mem::metadata(target, offsets::SUPERTYPE_KEY);
    let hashed = e.detour(found, move |e| _ = find_supertype(e, entry, class, key.into()));
    e.asm.mov(Width::Dword, entry, Mem::metadata(target, offsets::DISPLAY_OFFSET));
    e.asm.cmp(Width::Dword, entry, 0);
    e.asm.jump_if(Cc::EQUAL, hashed);
    e.asm.alu(Alu::Add, Width::Dword, entry, class);
    e.asm.bind(found);
    e.asm.cmp(Width::Dword, target, Mem::metadata(entry, 0));
}

impl Lowering<'_> {
    pub(super) fn class_test(&mut self, object: Value, test: TypeTest) -> Test {
        let object = self.register(object);
        let class = if test.strategy == SubtypeStrategy::Exact { object } else { self.temporary() };
        let entry =
            if let SubtypeStrategy::Hashed { .. } = test.strategy { self.temporary() } else { object };
        let setter = Setter::Class(ClassTest { object, test, class, entry });
        Test { setter, holds_if: Flags::Are(Cc::EQUAL) }
    }

    pub(super) fn instance_of(&mut self, value: Value, test: TypeTest) {
        let test = self.class_test(self.graph.input(value, 0), test);
        self.boolean(value, test);
    }

    pub(super) fn is_subtype(&mut self, value: Value) {
        let [class, target] = self.graph.operands(value).map(|class| self.register(class));
        let (entry, result) = (self.temporary(), self.early_result(value));
        self.emit(move |e| {
            e.asm.mov_bits(e.gpr(result), 0);
            compare_classes(e, e.gpr(class), e.gpr(target), e.gpr(entry));
            e.asm.set(Cc::EQUAL, e.gpr(result));
        });
    }

    pub(super) fn check_store(&mut self, check: Value, reason: Failure) {
        let may_be_null = self.may_be_null(self.graph.input(check, 0));
        let [stored, array] = self.graph.operands(check).map(|object| self.register(object));
        let temporaries = [(); 3].map(|()| self.temporary());
        let state = self.exit_state(check);
        self.emit(move |e| {
            let [class, component, entry] = temporaries.map(|temporary| e.gpr(temporary));
            let (fits, exit) = (e.asm.label(), e.exit(reason, state));
            if may_be_null {
                e.asm.cmp(Width::Dword, e.gpr(stored), 0);
                e.asm.jump_if(Cc::EQUAL, fits);
            }
            e.asm.mov(Width::Dword, class, Mem::field(e.gpr(stored), CLASS_OFFSET));
            e.asm.mov(Width::Dword, component, Mem::field(e.gpr(array), CLASS_OFFSET));
            e.asm.mov(Width::Dword, component, Mem::metadata(component, offsets::COMPONENT));
            compare_classes(e, class, component, entry);
            e.asm.jump_if(Cc::NOT_EQUAL, exit);
            e.asm.bind(fits);
        });
    }
}
