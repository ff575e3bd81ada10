//! A lambda or method reference becomes a class of its own, with a single instance if it captures nothing.

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::descriptor::internal_name;
use dalvik_dex::model::{Field, FieldRef, HandleKind, MethodRef, Proto, Text, Value};
use dalvik_dex::{AccessFlags, descriptor};

use super::{Host, OBJECT, STRING, add_constant_field, as_method, boxing, construct, hidden};
use crate::class_file::{HANDLE_KINDS, Method, invoke_virtual};
use crate::stack_code::{Body, Dynamic, Insn, THIS, Variable};

// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

/// What a call site says of its lambda.
struct Lambda<'a> {
    /// The functional interface first.
    interfaces: Vec<Text>,
    name: &'a Text,
    /// The erased prototype of the interface's method, then those of its bridges.
    protos: Vec<&'a Proto>,
    /// The prototype with the interface's type arguments put in.
    instantiated: &'a Proto,
    kind: HandleKind,
    implementation: &'a MethodRef,
    is_serializable: bool,
}

/// The call that a lambda's methods make.
struct Target {
    kind: InvokeKind,
    method: MethodRef,
    /// The types of the receiver and parameters, and of the result.
    shape: Proto,
    is_constructor: bool,
}

pub fn expand(host: &mut Host, site: &Dynamic) -> Option<Vec<Insn>> {
    let lambda = Lambda::read(site)?;
    let factory = site.proto();
    let shape = lambda.shape()?;
    let arity = shape.parameters().count().checked_sub(factory.parameters().count())?;
    let fits = |proto: &&Proto| {
        proto.parameters().count() == arity && (proto.return_type() == b"V" || shape.return_type() != b"V")
    };
    if !lambda.protos.iter().chain([&lambda.instantiated]).all(fits) {
        return None;
    }
    let target = lambda.target(host, shape);

    let mut file = host.next_companion();
    let class = file.class.descriptor.clone();
    let captures: Vec<FieldRef> = (1..)
        .zip(factory.parameters())
        .map(|(number, each)| FieldRef::new(class.clone(), format!("arg${number}"), Text::from_mutf8(each)))
        .collect();
    let private_final = AccessFlags::PRIVATE | AccessFlags::FINAL;
    let declare = |field: &FieldRef| Field::new(field.name.clone(), field.descriptor.clone(), private_final);
    file.class.fields = captures.iter().map(declare).collect();
    file.class.interfaces = lambda.interfaces.clone();
    file.methods.push(constructor(&captures));
    let constructor = file.methods[0].reference(&class);
    file.methods.extend(lambda.protos.iter().map(|proto| lambda.forwarder(proto, &captures, &target)));
    if lambda.is_serializable {
        file.methods.push(lambda.write_replace(&host.class.descriptor, &captures));
    }

    // Above the captured values lie two references to the new object, and the values copied so far.
    let mut insns = construct(constructor, vec![Insn::Pick(captures.len() + 1); captures.len()]);
    if captures.is_empty() {
        let instance = FieldRef::new(class.clone(), "INSTANCE", class);
        insns.push(Insn::field(Op::StaticPut, instance.clone()));
        add_constant_field(&mut file, &instance, Body::straight(insns, b"V"));
        insns = vec![Insn::field(Op::StaticGet, instance)];
    } else {
        insns.push(Insn::Slide(captures.len()));
    }
    host.companions.push(file);
    Some(insns)
}

impl<'a> Lambda<'a> {
    fn read(site: &'a Dynamic) -> Option<Self> {
        let arguments = site.plain_arguments()?;
        let [
            Value::MethodType(erased),
            Value::MethodHandle(handle),
            Value::MethodType(instantiated),
            ref extra @ ..,
        ] = arguments[..]
        else {
            return None;
        };
        let interface = Some(descriptor::return_type(&site.descriptor)).filter(|it| it.starts_with(b"L"))?;
        let (mut interfaces, mut protos) = (vec![Text::from_mutf8(interface)], vec![erased]);
        let (flags, mut extra) = if extra.is_empty() { (0, extra) } else { split_int(extra)? };
        for flag in [HAS_MARKERS, HAS_BRIDGES].into_iter().filter(|flag| flags & flag != 0) {
            let (count, rest) = split_int(extra)?;
            let items;
            (items, extra) = rest.split_at_checked(usize::try_from(count).ok()?)?;
            for &item in items {
                match item {
                    Value::Type(marker) if flag == HAS_MARKERS => add_once(&mut interfaces, marker.clone()),
                    Value::MethodType(bridge) if flag == HAS_BRIDGES => add_once(&mut protos, bridge),
                    _ => return None,
                }
            }
        }
        let is_serializable = flags & SERIALIZABLE != 0;
        if is_serializable {
            add_once(&mut interfaces, "Ljava/io/Serializable;".into());
        }
        let (kind, implementation) = (handle.kind, as_method(&handle.member)?);
        Some(Self {
            interfaces,
            name: &site.name,
            protos,
            instantiated,
            kind,
            implementation,
            is_serializable,
        })
    }

    /// The type of the implementation's handle.
    fn shape(&self) -> Option<Proto> {
        let MethodRef { class, name, proto } = self.implementation;
        let shape = match self.kind {
            HandleKind::InvokeStatic => proto.clone(),
            HandleKind::InvokeConstructor => Proto::new(proto.parameters(), class),
            _ => Proto::new([&**class].into_iter().chain(proto.parameters()), proto.return_type()),
        };
        ((*name == "<init>") == (self.kind == HandleKind::InvokeConstructor)).then_some(shape)
    }

    fn target(&self, host: &mut Host, shape: Proto) -> Target {
        let method = self.implementation.clone();
        let kind = match self.kind {
            HandleKind::InvokeStatic => InvokeKind::Static,
            HandleKind::InvokeConstructor => InvokeKind::Direct,
            _ if host.own_methods.is_private(&method) => InvokeKind::Direct,
            HandleKind::InvokeDirect => return super_bridge(host, method),
            HandleKind::InvokeInterface => InvokeKind::Interface,
            _ => InvokeKind::Virtual,
        };
        Target { kind, method, shape, is_constructor: self.kind == HandleKind::InvokeConstructor }
    }

    fn forwarder(&self, proto: &Proto, captures: &[FieldRef], target: &Target) -> Method {
        let mut insns: Vec<Insn> = captures.iter().flat_map(read_capture).collect();
        let wanted = target.shape.parameters().skip(captures.len());
        let types = proto.parameters().zip(self.instantiated.parameters()).zip(wanted);
        for (variable, ((erased, instantiated), wanted)) in parameters(proto).zip(types) {
            insns.push(Insn::Load(variable));
            boxing::convert(&mut insns, erased, instantiated);
            boxing::convert(&mut insns, instantiated, wanted);
        }
        if target.is_constructor {
            insns = construct(target.method.clone(), insns);
        } else if target.kind == InvokeKind::Virtual {
            insns.push(invoke_virtual(target.method.clone().into()));
        } else {
            insns.push(Insn::invoke(target.kind, target.method.clone()));
        }
        if proto.return_type() != b"V" {
            boxing::convert(&mut insns, target.shape.return_type(), proto.return_type());
        }
        let body = Body::straight(insns, proto.return_type());
        hidden(Method::new(self.name.clone(), proto.clone(), AccessFlags::PUBLIC, body))
    }

    /// Serialization writes what this returns, and the host's `$deserializeLambda$` reads it back.
    fn write_replace(&self, host: &Text, captures: &[FieldRef]) -> Method {
        let name_of = |class: &Text| Insn::string(Text::from_mutf8(internal_name(class)));
        let kind = HANDLE_KINDS.iter().take_while(|&&kind| kind != self.kind).count() + 1;
        let mut arguments = vec![
            Insn::typed(Op::ConstClass, host.clone()),
            name_of(&self.interfaces[0]),
            Insn::string(self.name.clone()),
            Insn::string(self.protos[0].0.clone()),
            Insn::int(kind as i32),
            name_of(&self.implementation.class),
            Insn::string(self.implementation.name.clone()),
            Insn::string(self.implementation.proto.0.clone()),
            Insn::string(self.instantiated.0.clone()),
        ];
        let captured = captures.iter().map(|field| (read_capture(field).to_vec(), &*field.descriptor));
        boxing::object_array(&mut arguments, captured.collect());
        let proto = format!("(Ljava/lang/Class;{}I{}[{OBJECT})V", STRING.repeat(3), STRING.repeat(4));
        let constructor = MethodRef::new("Ljava/lang/invoke/SerializedLambda;", "<init>", &*proto);
        let body = Body::straight(construct(constructor, arguments), OBJECT.as_bytes());
        Method::new(
            "writeReplace",
            "()Ljava/lang/Object;".into(),
            AccessFlags::PRIVATE | AccessFlags::FINAL,
            body,
        )
    }
}

fn split_int<'a, 'b>(values: &'a [&'b Value]) -> Option<(i32, &'a [&'b Value])> {
    if let [Value::Int(first), rest @ ..] = values { Some((*first, rest)) } else { None }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The variables that hold the parameters of an instance method.
fn parameters(proto: &Proto) -> impl Iterator<Item = Variable> {
    Variable::arguments([OBJECT.as_bytes()].into_iter().chain(proto.parameters())).skip(1)
}

fn read_capture(field: &FieldRef) -> [Insn; 2] {
    [Insn::Load(THIS), Insn::field(Op::InstanceGet, field.clone())]
}

fn constructor(captures: &[FieldRef]) -> Method {
    let proto = Proto::new(captures.iter().map(|field| &*field.descriptor), b"V");
    let mut insns = vec![Insn::Load(THIS), Insn::call(InvokeKind::Direct, OBJECT, "<init>", "()V")];
    for (variable, field) in parameters(&proto).zip(captures) {
        insns.extend([Insn::Load(THIS), Insn::Load(variable), Insn::field(Op::InstancePut, field.clone())]);
    }
    Method::new("<init>", proto, AccessFlags::SYNTHETIC, Body::straight(insns, b"V"))
}

/// Only the host can call a method of its superclass without dispatch, so it gets a method that does.
fn super_bridge(host: &mut Host, method: MethodRef) -> Target {
    let class = &host.class.descriptor;
    let shape =
        Proto::new([&**class].into_iter().chain(method.proto.parameters()), method.proto.return_type());
    let mut insns: Vec<Insn> = Variable::arguments(shape.parameters()).map(Insn::Load).collect();
    insns.push(Insn::invoke(InvokeKind::Super, method));
    let method = host.add_method("$super$", shape.clone(), Body::straight(insns, shape.return_type()));
    Target { kind: InvokeKind::Static, method, shape, is_constructor: false }
}
