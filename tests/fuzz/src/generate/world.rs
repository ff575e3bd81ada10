//! The classes of a program, and the methods that have been made for them so far.

use std::sync::Arc;

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{Class, Field, FieldRef, Method, MethodRef, Operand, Proto};

use super::body::{Body, Variable};
use super::families::{self, Ways};
use super::types::*;
use crate::program::ENTRY;
use crate::random::Random;

/// The static int in which the entry point leaves the number of the call.
pub const PHASE: &str = "phase";
/// The static long into which methods mix what they have computed.
pub const HASH: &str = "hash";
/// The static final [`NODE`].
pub const SINGLETON: &str = "SINGLETON";
/// The static final int.
pub const CONSTANT: &str = "CONSTANT";
/// The volatile long of [`NODE`].
pub const VOLATILE: &str = "shared";
/// The final int of [`NODE`] and of the [`HOLDERS`].
pub const FINAL: &str = "fixed";
/// The constructor of [`NODE`] and its subclasses, whose argument goes to [`FINAL`] and to the int field.
pub const CONSTRUCTOR: &str = "(I)V";
/// The virtual method `()I` to which [`NODE`] and each of its subclasses gives a different answer.
pub const KIND: &str = "kind";
/// The method `(I)V` of the [`HOLDERS`] that stores in [`FINAL`].
pub const REWRITE: &str = "rewrite";

/// A method's owner, name and types.
#[derive(Clone)]
pub struct Signature {
    pub class: Type,
    pub name: String,
    pub access: AccessFlags,
    /// Without the receiver.
    pub parameters: Vec<Type>,
    pub returned: Type,
}

impl Signature {
    pub fn new(class: Type, name: &str, access: AccessFlags, proto: &'static str) -> Signature {
        Signature {
            class,
            name: name.into(),
            access,
            parameters: parameters(proto).collect(),
            returned: returned(proto),
        }
    }

    pub fn proto(&self) -> Proto {
        Proto::new(self.parameters.iter().map(|parameter| parameter.as_bytes()), self.returned.as_bytes())
    }

    pub fn reference(&self) -> MethodRef {
        MethodRef::new(self.class, &*self.name, self.proto())
    }

    pub fn operand(&self) -> Operand {
        Operand::Method(Arc::new(self.reference()))
    }
}

/// A finished method, with its overriders.
#[derive(Clone)]
pub struct Callable {
    pub kind: InvokeKind,
    pub signature: Signature,
    /// At most about this many statements run in one call.
    pub cost: u32,
}

pub struct World {
    pub random: Random,
    pub ways: Ways,
    pub callables: Vec<Callable>,
    /// How many more methods may be made.
    pub methods_left: u32,
    classes: Vec<Class>,
    /// The methods that give the static finals of their own names their values.
    makers: Vec<Signature>,
    names: u32,
}

/// The name of the field of a type in [`STORED`].
pub fn field_name(ty: Type) -> &'static str {
    match ty {
        NODE => "node",
        OBJECT => "object",
        "[I" => "ints",
        primitive => primitive,
    }
}

/// The name of the static final that holds an object of one of the [`HOLDERS`].
pub fn singleton_name(class: Type) -> &'static str {
    &class[1..class.len() - 1]
}

pub fn field(class: Type, name: &str, ty: Type) -> Operand {
    Operand::Field(Arc::new(FieldRef::new(class, name, ty)))
}

impl World {
    pub fn new(seed: u64) -> World {
        let mut random = Random::new(seed);
        let ways = families::choose(&mut random);
        let (callables, makers) = (Vec::new(), Vec::new());
        World { random, ways, callables, methods_left: 6, classes: classes(), makers, names: 0 }
    }

    pub fn into_program(mut self) -> Vec<Class> {
        self.define_constructors();
        self.define_holders();
        let entry = Signature::new(MAIN, ENTRY, AccessFlags::PUBLIC | AccessFlags::STATIC, "(IIIJFD)J");
        let size = self.random.pick(&[20, 40, 60, 90, 160]);
        self.define(&entry, 1, |body, arguments| {
            body.code.emit(Op::StaticPut(storage(INT)), &[arguments[0].register], field(MAIN, PHASE, INT));
            body.fill(size);
        });
        self.define_kinds();
        self.define_initializer();
        self.classes
    }

    /// Adds a method that may be called `repeats` times in one call of the entry point, and gives its cost.
    pub fn define(
        &mut self,
        signature: &Signature,
        repeats: u32,
        write: impl FnOnce(&mut Body, &[Variable]),
    ) -> u32 {
        let (code, cost) = Body::write(self, signature, repeats, write);
        self.add(
            signature,
            Method::new(signature.name.as_str().into(), signature.proto(), signature.access, Some(code)),
        );
        cost
    }

    pub fn declare_abstract(&mut self, signature: &Signature) {
        let access = signature.access | AccessFlags::ABSTRACT;
        self.add(signature, Method::new(signature.name.as_str().into(), signature.proto(), access, None));
    }

    /// A name that no member has yet.
    pub fn new_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Adds a field to [`MAIN`] for the result of `maker`, under its name. The initializer sets a final one.
    pub fn add_static(&mut self, maker: &Signature, is_final: bool) {
        let mut access = AccessFlags::PUBLIC | AccessFlags::STATIC;
        access.set(AccessFlags::FINAL, is_final);
        self.class(MAIN).fields.push(Field::new(maker.name.as_str().into(), maker.returned.into(), access));
        self.makers.extend(is_final.then(|| maker.clone()));
    }

    pub fn has_class(&self, name: Type) -> bool {
        self.classes.iter().any(|class| class.descriptor == name)
    }

    pub fn add_class(&mut self, class: Class) {
        self.classes.push(class);
    }

    fn class(&mut self, name: Type) -> &mut Class {
        let class = self.classes.iter_mut().find(|class| class.descriptor == name);
        class.expect("members are made only for the program's classes")
    }

    fn add(&mut self, signature: &Signature, method: Method) {
        self.class(signature.class).methods.push(method);
    }

    fn define_holders(&mut self) {
        for (class, superclass) in [(LAMBDA, OBJECT), (RECORD, "Ljava/lang/Record;")] {
            let method = |class, name, proto| Signature::new(class, name, AccessFlags::PUBLIC, proto);
            let mut access = AccessFlags::PUBLIC | AccessFlags::FINAL;
            let fields = vec![Field::new(FINAL.into(), INT.into(), access)];
            access.set(AccessFlags::SYNTHETIC, class == LAMBDA);
            self.add_class(Class { fields, ..Class::new(class.into(), access, Some(superclass.into())) });
            for name in ["<init>", REWRITE] {
                self.define(&method(class, name, CONSTRUCTOR), 1, |body, arguments| {
                    if name != REWRITE {
                        body.call(InvokeKind::Direct, &method(superclass, name, "()V"), &arguments[..1]);
                    }
                    body.act(
                        Op::InstancePut(storage(INT)),
                        &[arguments[1], arguments[0]],
                        field(class, FINAL, INT),
                    );
                    body.leave(None);
                });
            }
        }
    }

    fn define_constructors(&mut self) {
        let constructor = |class, proto| Signature::new(class, "<init>", AccessFlags::PUBLIC, proto);
        self.define(&constructor(NODE, CONSTRUCTOR), 1, |body, arguments| {
            body.call(InvokeKind::Direct, &constructor(OBJECT, "()V"), &arguments[..1]);
            for name in [FINAL, field_name(INT)] {
                body.put_field(arguments[0], name, INT, arguments[1]);
            }
            body.leave(None);
        });
        let of_nodes = SUBCLASSES.map(|pair| (pair, CONSTRUCTOR));
        let others = [((STRANGER, OBJECT), "()V"), ((FAULT, RUNTIME_EXCEPTION), "()V")];
        for ((class, superclass), proto) in of_nodes.into_iter().chain(others) {
            self.define(&constructor(class, proto), 1, |body, arguments| {
                body.call(InvokeKind::Direct, &constructor(superclass, proto), arguments);
                body.leave(None);
            });
        }
    }

    fn define_kinds(&mut self) {
        for (kind, class) in [(0, NODE), (1, LEFT), (2, RIGHT), (3, DEEP)] {
            self.define(&Signature::new(class, KIND, AccessFlags::PUBLIC, "()I"), 1, |body, _| {
                let answer = body.int(kind);
                body.leave(Some(answer));
            });
        }
    }

    fn define_initializer(&mut self) {
        self.define(&Signature::new(MAIN, "<clinit>", AccessFlags::STATIC, "()V"), 1, |body, _| {
            for (name, ty) in
                [(SINGLETON, NODE), (CONSTANT, INT), (field_name(NODE), NODE), (field_name("[I"), "[I")]
            {
                let value = body.literal(ty);
                body.put_static(name, ty, value);
            }
            for &class in HOLDERS {
                let captured = body.literal(INT);
                let holder = body.construct(class, CONSTRUCTOR, &[captured]);
                body.put_static(singleton_name(class), class, holder);
            }
            for maker in std::mem::take(&mut body.world.makers) {
                let value = body.call(InvokeKind::Static, &maker, &[]);
                body.put_static(&maker.name, maker.returned, value);
            }
            body.leave(None);
        });
    }
}

/// The classes, with their fields.
fn classes() -> Vec<Class> {
    let class =
        |name: Type, superclass: Type| Class::new(name.into(), AccessFlags::PUBLIC, Some(superclass.into()));
    let fields = |access: AccessFlags, special: &[(&str, Type, AccessFlags)]| {
        let plain = STORED.iter().map(|&ty| (field_name(ty), ty, AccessFlags::empty()));
        let all = plain.chain(special.iter().copied());
        all.map(|(name, ty, flags)| Field::new(name.into(), ty.into(), access | flags)).collect()
    };
    let (plain, constant) = (AccessFlags::empty(), AccessFlags::FINAL);
    let mut statics = vec![
        (PHASE, INT, plain),
        (HASH, LONG, plain),
        (SINGLETON, NODE, constant),
        (CONSTANT, INT, constant),
    ];
    statics.extend(HOLDERS.iter().map(|&class| (singleton_name(class), class, constant)));
    let of_node = [(VOLATILE, LONG, AccessFlags::VOLATILE), (FINAL, INT, constant)];
    let interface = AccessFlags::PUBLIC | AccessFlags::INTERFACE | AccessFlags::ABSTRACT;
    let shape = |name| Class { interfaces: vec![SHAPE.into()], ..class(name, OBJECT) };
    let mut classes = vec![
        Class { fields: fields(AccessFlags::PUBLIC | AccessFlags::STATIC, &statics), ..class(MAIN, OBJECT) },
        Class { access: interface, ..class(SHAPE, OBJECT) },
        Class { fields: fields(AccessFlags::PUBLIC, &of_node), ..shape(NODE) },
        shape(STRANGER),
        class(FAULT, RUNTIME_EXCEPTION),
    ];
    classes.extend(SUBCLASSES.map(|(name, superclass)| class(name, superclass)));
    classes
}
