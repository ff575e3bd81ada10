//! Each fault is tested beside the nearest code that is right.

use super::*;
use crate::code::{BinaryOp, Condition, InvokeKind, Kind, Number, Op, Register, Storage};
use crate::model::{
    self, Class, Code, FieldRef, Handler, Item, Label, Member, MethodRef, Operand, Text, Try, Value,
};
use crate::{AccessFlags, write::write_file};

const OBJECT: &str = "Ljava/lang/Object;";
const RETURN_VOID: (Op, &[Register]) = (Op::ReturnVoid, &[]);

/// `Cat` and `Dog` extend `Animal`, which has the field `age`. `Pet` is an interface.
fn world() -> Vec<Class> {
    let class =
        |name: &str, superclass: &str| Class::new(name.into(), AccessFlags::PUBLIC, Some(superclass.into()));
    let mut animal = class("LAnimal;", OBJECT);
    animal.fields.push(model::Field::new("age".into(), "I".into(), AccessFlags::PUBLIC));
    let pet = Class { access: AccessFlags::INTERFACE | AccessFlags::ABSTRACT, ..class("LPet;", OBJECT) };
    let object = Class::new(OBJECT.into(), AccessFlags::PUBLIC, None);
    vec![
        object,
        class("Ljava/lang/Throwable;", OBJECT),
        animal,
        pet,
        class("LCat;", "LAnimal;"),
        class("LDog;", "LAnimal;"),
    ]
}

/// A method of `Cat` with 8 registers, of which the arguments are the last.
#[derive(Clone)]
struct Draft(model::Method);

impl Draft {
    fn new(proto: &str) -> Draft {
        let code = Code { registers: 8, ..Code::default() };
        Draft(model::Method::new("run".into(), proto.into(), AccessFlags::STATIC, Some(code)))
    }

    fn constructor() -> Draft {
        Draft(model::Method { name: "<init>".into(), access: AccessFlags::PUBLIC, ..Draft::new("()V").0 })
    }

    fn edit(mut self, change: impl FnOnce(&mut Code)) -> Draft {
        change(self.0.code.as_mut().unwrap());
        self
    }

    fn with(self, op: Op, registers: &[Register], operand: Operand) -> Draft {
        self.edit(|code| {
            code.items.push(Item::Instruction(model::SymbolicInstruction::new(op, registers, operand)))
        })
    }

    fn op(self, (op, registers): (Op, &[Register])) -> Draft {
        self.with(op, registers, Operand::None)
    }

    fn typed(self, op: Op, registers: &[Register], class: &str) -> Draft {
        self.with(op, registers, Operand::Type(class.into()))
    }

    fn constant(self, register: Register, value: i64) -> Draft {
        self.with(Op::Const, &[register], Operand::Literal(value))
    }

    fn call(self, kind: InvokeKind, registers: &[Register], class: &str, name: &str, proto: &str) -> Draft {
        self.with(Op::Invoke(kind), registers, Operand::Method(MethodRef::new(class, name, proto).into()))
    }

    fn pass(self, registers: &[Register], proto: &str) -> Draft {
        self.call(InvokeKind::Static, registers, "LElsewhere;", "take", proto)
    }

    fn init(self, register: Register, class: &str) -> Draft {
        self.call(InvokeKind::Direct, &[register], class, "<init>", "()V")
    }

    fn if_zero(self, register: Register, label: u32) -> Draft {
        self.with(Op::IfZero(Condition::Eq), &[register], Operand::Target(Label(label)))
    }

    fn label(self, label: u32) -> Draft {
        self.edit(|code| code.items.push(Item::Label(Label(label))))
    }

    /// Catches everything from label 0 to label 1 at label 2.
    fn catching(self) -> Draft {
        let handlers = vec![Handler { exception: None, target: Label(2) }];
        self.edit(|code| code.tries.push(Try { start: Label(0), end: Label(1), handlers }))
    }

    fn file(self) -> DexFile {
        let mut classes = world();
        classes.iter_mut().find(|class| class.descriptor == "LCat;").unwrap().methods.push(self.0);
        DexFile::open(write_file(&classes).unwrap(), "test.dex").unwrap()
    }

    fn verdict(self) -> Result<(), Box<VerifyError>> {
        let dex = self.file();
        verdict(&dex, &ClassPath::new([&dex]).unwrap())
    }

    #[track_caller]
    fn passes(self) {
        assert_eq!(self.verdict(), Ok(()));
    }

    #[track_caller]
    fn fails_with(self, words: &str) {
        let message = self.verdict().expect_err("the method should be refused").to_string();
        assert!(message.contains(words), "{message}");
    }
}

fn verdict(dex: &DexFile, classes: &dyn Classes) -> Result<(), Box<VerifyError>> {
    let cat = dex.find_class(b"LCat;").unwrap().unwrap();
    method(dex, &dex.class_data(&cat).unwrap().direct_methods[0], classes)
}

#[test]
fn an_error_names_the_file_method_offset_and_rule() {
    let draft = Draft::new("(LDog;)I").constant(0, 300).op((Op::Neg(Number::Int), &[0, 7]));
    assert_eq!(
        draft.op((Op::Return(Kind::Narrow), &[0])).verdict().unwrap_err().to_string(),
        "test.dex: LCat;->run(LDog;)I: at 0x2: register v7 holds a reference to Dog, but an int is expected"
    );
}

#[test]
fn zero_is_any_narrow_type_but_another_constant_is_no_reference() {
    let used = |value| Draft::new("()V").constant(0, value).pass(&[0, 0, 0], "(IFLDog;)V").op(RETURN_VOID);
    used(0).passes();
    used(1).fails_with("holds a 32-bit constant, but a reference to Dog");
}

#[test]
fn an_int_is_no_float_but_may_be_a_boolean() {
    Draft::new("(I)V").pass(&[7], "(Z)V").op(RETURN_VOID).passes();
    Draft::new("(I)V").pass(&[7], "(F)V").op(RETURN_VOID).fails_with("but a float is expected");
}

#[test]
fn a_conflict_may_be_copied_but_not_used() {
    let merged =
        Draft::new("(ILDog;)V").if_zero(6, 0).constant(7, 1).label(0).op((Op::Move(Kind::Narrow), &[0, 7]));
    merged.clone().op(RETURN_VOID).passes();
    merged.pass(&[0], "(I)V").op(RETURN_VOID).fails_with("v0 holds nothing usable");
}

#[test]
fn writing_either_half_breaks_a_pair() {
    let used =
        |overwritten| Draft::new("(J)V").constant(overwritten, 0).pass(&[6, 7], "(J)V").op(RETURN_VOID);
    used(5).passes();
    used(6).fails_with("but a long is expected");
    used(7).fails_with("but a long is expected");
    Draft::new("(JJ)V").pass(&[4, 7], "(J)V").op(RETURN_VOID).fails_with("two consecutive registers");
}

#[test]
fn references_meet_at_their_common_superclass() {
    let used_as = |[cat, dog]: [&str; 2], class: &str| {
        let merged =
            Draft::new(&format!("({cat}{dog})V")).if_zero(6, 0).op((Op::Move(Kind::Reference), &[6, 7]));
        merged.label(0).pass(&[6], &format!("({class})V")).op(RETURN_VOID)
    };
    used_as(["LCat;", "LDog;"], "LAnimal;").passes();
    used_as(["LCat;", "LDog;"], "LPet;").passes();
    used_as(["LCat;", "LDog;"], "LCat;").fails_with("holds a reference to Animal");
    used_as(["[LCat;", "[LDog;"], "[LAnimal;").passes();
    used_as(["[I", "[F"], "[I").fails_with("holds a reference to java.lang.Object");
    used_as(["LGone;", "LDog;"], "LAnimal;").passes();
}

#[test]
fn a_loop_is_checked_again_with_the_types_of_its_back_edge() {
    let looping = |class: &str| {
        let body = Draft::new("(LCat;LDog;)V").label(0).pass(&[6], &format!("({class})V"));
        body.op((Op::Move(Kind::Reference), &[6, 7])).if_zero(7, 0).op(RETURN_VOID)
    };
    looping("LAnimal;").passes();
    looping("LCat;").fails_with("at 0x0");
}

#[test]
fn instance_of_narrows_only_where_it_held() {
    let tested = Draft::new("(LAnimal;)V").typed(Op::InstanceOf, &[0, 7], "LDog;").if_zero(0, 0);
    tested.clone().pass(&[7], "(LDog;)V").label(0).op(RETURN_VOID).passes();
    tested
        .op(RETURN_VOID)
        .label(0)
        .pass(&[7], "(LDog;)V")
        .op(RETURN_VOID)
        .fails_with("a reference to Dog is expected");
}

#[test]
fn an_object_is_usable_once_any_copy_of_it_is_constructed() {
    let made =
        Draft::new("()V").typed(Op::NewInstance, &[0], "LDog;").op((Op::Move(Kind::Reference), &[1, 0]));
    let used = |draft: Draft| draft.pass(&[0], "(LDog;)V").op(RETURN_VOID);
    used(made.clone().init(1, "LDog;")).passes();
    used(made.clone().init(1, OBJECT)).passes();
    used(made.clone()).fails_with("an uninitialized Dog");
    used(made.clone().init(1, "LCat;")).fails_with("a reference to Cat is expected");
    used(made.init(1, "LDog;").init(0, "LDog;")).fails_with("an uninitialized object is expected");
}

#[test]
fn a_constructor_must_call_another_on_every_path() {
    Draft::constructor().init(7, "LAnimal;").op(RETURN_VOID).passes();
    let skipping = Draft::constructor().constant(0, 0).if_zero(0, 0).init(7, "LAnimal;").label(0);
    skipping.op(RETURN_VOID).fails_with("without having called another constructor");
}

#[test]
fn a_field_needs_an_instance_of_the_class_that_declares_it() {
    let read = |proto, storage| {
        let field = Operand::Field(FieldRef::new("LCat;", "age", "I").into());
        Draft::new(proto).with(Op::InstanceGet(storage), &[0, 7], field).op(RETURN_VOID)
    };
    read("(LDog;)V", Storage::Narrow).passes();
    read("(LPet;)V", Storage::Narrow).fails_with("a reference to Animal is expected");
    read("(LCat;)V", Storage::Short).fails_with("iget-short does not fit a field of type int");
}

#[test]
fn an_array_access_must_fit_the_array() {
    let read = |proto, storage| Draft::new(proto).op((Op::ArrayGet(storage), &[0, 6, 7])).op(RETURN_VOID);
    read("([ZI)V", Storage::Boolean).passes();
    read("([ZI)V", Storage::Byte).fails_with("aget-byte does not fit an array of type boolean[]");
    read("(LDog;I)V", Storage::Reference).fails_with("an array is expected");
}

#[test]
fn a_result_is_taken_straight_after_its_call() {
    let taken = |draft: Draft| draft.op((Op::MoveResult(Kind::Narrow), &[0])).op(RETURN_VOID);
    taken(Draft::new("(I)V").pass(&[], "()I")).passes();
    taken(Draft::new("(I)V").pass(&[], "()J")).fails_with("does not fit a result of type long");
    taken(Draft::new("(I)V").if_zero(7, 0).pass(&[], "()I").label(0))
        .fails_with("must directly follow a call");
}

#[test]
fn a_handler_sees_the_registers_from_before_the_throw() {
    let divided = Draft::new("(I)I")
        .catching()
        .label(0)
        .op((Op::Binary(BinaryOp::Div, Number::Int), &[0, 7, 7]))
        .label(1);
    let handled = |draft: Draft, result| {
        draft.label(2).op((Op::MoveException, &[1])).op((Op::Return(Kind::Narrow), &[result]))
    };
    let returned = divided.clone().op((Op::Return(Kind::Narrow), &[0]));
    handled(returned.clone(), 7).passes();
    handled(returned, 0).fails_with("v0 holds nothing usable");
    handled(divided, 7).fails_with("move-exception must start a handler");
}

#[test]
fn unreachable_code_is_not_typed() {
    Draft::new("(I)V").op(RETURN_VOID).op((Op::Throw, &[7])).passes();
    Draft::new("(LDog;)V").op((Op::Throw, &[7])).fails_with("java.lang.Throwable is expected");
}

#[test]
fn only_a_distrustful_host_refuses_an_object_as_an_instance_of_a_missing_class() {
    struct Distrustful<'a>(ClassPath<'a>);
    impl Classes for Distrustful<'_> {
        fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
            self.0.ancestry(descriptor)
        }
        fn declaring_class(&self, member: &Member) -> Option<Text> {
            self.0.declaring_class(member)
        }
        fn trusts_missing_classes(&self) -> bool {
            false
        }
    }
    let passed = |proto| Draft::new(proto).pass(&[7], "(LGone;)V").op(RETURN_VOID);
    let survives = |dex: DexFile| verdict(&dex, &Distrustful(ClassPath::new([&dex]).unwrap())).is_ok();
    passed("(LDog;)V").passes();
    assert!(!survives(passed("(LDog;)V").file()));
    assert!(survives(passed("(LAlsoGone;)V").file()));
}

#[test]
fn what_a_file_lacks_is_listed_but_not_the_members_of_missing_classes() {
    let read = |name| Operand::Field(FieldRef::new("LCat;", name, "I").into());
    let get = Op::InstanceGet(Storage::Narrow);
    let draft =
        Draft::new("([LGone;LCat;)V").with(get, &[0, 7], read("age")).with(get, &[0, 7], read("lives"));
    let dex = draft.pass(&[], "()V").op(RETURN_VOID).file();
    let missing = ClassPath::new([&dex]).unwrap().missing_from(&dex).unwrap();
    assert_eq!(Vec::from_iter(missing), ["LCat;->lives:I", "LElsewhere;", "LGone;"]);
}

#[test]
fn a_class_definition_must_agree_with_itself() {
    let checked = |change: fn(&mut Class)| {
        let mut classes = world();
        change(&mut classes[2]);
        structure(&DexFile::open(write_file(&classes).unwrap(), "test.dex").unwrap())
            .map_err(|error| error.to_string())
    };
    assert_eq!(checked(|_| {}), Ok(()));
    let mistyped = checked(|animal| {
        animal.fields[0].access |= AccessFlags::STATIC;
        animal.fields[0].initial_value = Some(Value::String("old".into()));
    });
    assert_eq!(
        mistyped.unwrap_err(),
        "test.dex: corrupt: LAnimal;->age:I has an initial value of another type"
    );
    let bodiless = checked(|animal| animal.methods.push(model::Method { code: None, ..Draft::new("()V").0 }));
    assert!(bodiless.unwrap_err().contains("must have code"));
    assert!(checked(|animal| animal.superclass = Some("[I".into())).unwrap_err().contains("no class"));
    let stateful = checked(|animal| animal.access |= AccessFlags::INTERFACE);
    assert!(stateful.unwrap_err().contains("is an instance field of an interface"));
}

#[test]
fn a_native_method_needs_a_true_shorty_too() {
    let mut classes = world();
    let access = AccessFlags::STATIC | AccessFlags::NATIVE;
    classes[2].methods.push(model::Method::new("run".into(), "(JI)V".into(), access, None));
    let mut bytes = write_file(&classes).unwrap();
    let shorty = bytes.windows(4).position(|text| text == b"VJI\0").unwrap();
    bytes[shorty + 2] = b'L';
    let dex = DexFile::open(bytes, "test.dex").unwrap();
    let fault = class(&dex, &dex.find_class(b"LAnimal;").unwrap().unwrap()).unwrap_err();
    assert!(fault.to_string().contains("run(JI)V has a shorty"), "{fault}");
}

#[test]
fn no_damaged_byte_makes_the_verifier_panic() {
    let made =
        Draft::new("(J[LDog;)V").catching().label(0).typed(Op::NewInstance, &[0], "LDog;").init(0, "LDog;");
    let tested = made
        .typed(Op::InstanceOf, &[1, 0], "LCat;")
        .if_zero(1, 0)
        .op((Op::ArrayPut(Storage::Reference), &[0, 7, 1]));
    let called = tested.pass(&[5, 6], "(J)D").op((Op::MoveResult(Kind::Wide), &[2])).label(1).op(RETURN_VOID);
    let original = called.label(2).op((Op::MoveException, &[0])).op((Op::Throw, &[0])).file();
    let (mut accepted, mut refused) = (0, 0);
    for (offset, flipped) in
        (0..original.bytes().len()).flat_map(|at| [1, 2, 4, 0x10, 0x70, 0xff].map(|bits| (at, bits)))
    {
        let mut bytes = original.bytes().to_vec();
        bytes[offset] ^= flipped;
        let Ok(dex) = DexFile::open(bytes, "damaged.dex") else { continue };
        let Ok(classes) = ClassPath::new([&dex]) else { continue };
        let members = dex.class_defs().flatten().flat_map(|class| dex.class_data(&class));
        let faults =
            members.flat_map(|data| data.direct_methods).filter(|each| method(&dex, each, &classes).is_err());
        *if faults.count() == 0 && structure(&dex).is_ok() { &mut accepted } else { &mut refused } += 1;
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
