//! Replaces `invokedynamic` and dynamic constants by plain code, which starts far sooner.
//!
//! A call site that is not understood, or is malformed, becomes `invoke-custom`: its bootstrap method then
//! runs, or complains, as it would on a JVM.

pub mod boxing;
mod concat;
mod constant;
mod lambda;
mod record;
mod switch;

use std::sync::Arc;

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::descriptor::internal_name;
use dalvik_dex::model::{
    self, CallSite, FieldRef, Member, MethodRef, Operand, Proto, Text, Value, Visibility,
};
use rustc_hash::FxHashMap;

use crate::class_file::{ClassFile, Method, annotation};
use crate::error::{Error, Fault, Result};
use crate::rewrite::calls::OwnMethods;
use crate::stack_code::{Body, Constant, Dynamic, Exit, Insn, Variable};

const OBJECT: &str = "Ljava/lang/Object;";
const STRING: &str = "Ljava/lang/String;";

/// Of the instructions and bootstrap arguments of all expansions: many sites can share one large bootstrap.
const MAX_GROWTH: usize = 1 << 22;

/// The class being desugared, and what has been made for it.
struct Host<'a> {
    class: &'a model::Class,
    own_methods: &'a OwnMethods,
    nest_host: Text,
    companions: Vec<ClassFile>,
    added_methods: Vec<Method>,
    /// The field that holds each dynamic constant. The pool shares constants, so identity tells them apart.
    constants: FxHashMap<*const Dynamic, (Arc<Dynamic>, Arc<FieldRef>)>,
    growth: usize,
}

enum Expansion {
    /// Takes the place of the instruction.
    Inline(Vec<Insn>),
    /// A static method with the call site's prototype.
    Function(Body),
}

/// Returns the classes that the new code needs.
pub fn run(file: &mut ClassFile, own_methods: &OwnMethods) -> Result<Vec<ClassFile>, Error> {
    let class = &file.class;
    let mut host = Host {
        class,
        own_methods,
        nest_host: file.nest_host.as_ref().unwrap_or(&class.descriptor).clone(),
        companions: Vec::new(),
        added_methods: Vec::new(),
        constants: FxHashMap::default(),
        growth: 0,
    };
    for method in &mut file.methods {
        host.desugar(method).map_err(|fault| method.error(&class.descriptor, fault))?;
    }
    file.methods.append(&mut host.added_methods);
    Ok(host.companions)
}

impl Host<'_> {
    fn desugar(&mut self, method: &mut Method) -> Result<()> {
        let Some(body) = &mut method.body else { return Ok(()) };
        let is_dynamic = |insn: &Insn| matches!(insn, Insn::InvokeDynamic(_) | Insn::DynamicConstant(_));
        if !body.insns().any(is_dynamic) {
            return Ok(());
        }
        // A record's methods do nothing else, so they need no function to call.
        if let Some(function) = sole_call(body, &method.declaration).and_then(|site| self.record_method(site))
        {
            let line = body.insns().find(|insn| insn.is_line()).cloned();
            *body = function;
            body.blocks.iter_mut().for_each(|block| drop(block.insns.splice(..0, line.clone())));
            return Ok(());
        }
        for id in body.reverse_postorder() {
            let insns = &mut body.blocks[id].insns;
            for insn in std::mem::take(insns) {
                match insn {
                    Insn::InvokeDynamic(site) => insns.extend(self.call_site(&site)?),
                    Insn::DynamicConstant(constant) => insns.push(constant::load(self, &constant)),
                    other => insns.push(other),
                }
            }
        }
        Ok(())
    }

    fn record_method(&self, site: &Dynamic) -> Option<Body> {
        let is_record = bootstrap_name(site)? == (b"Ljava/lang/runtime/ObjectMethods;", b"bootstrap");
        is_record.then(|| record::expand(self.class, site))?
    }

    fn call_site(&mut self, site: &Dynamic) -> Result<Vec<Insn>> {
        let insns = match self.expand(site) {
            Some(Expansion::Inline(insns)) => insns,
            Some(Expansion::Function(body)) => vec![self.add_function(site, body)],
            None => vec![invoke_custom(site)?],
        };
        self.growth += insns.len() + site.arguments.len() + site.descriptor.len();
        if self.growth > MAX_GROWTH {
            return Err(Fault::TooLarge("its dynamic call sites expand to too much code"));
        }
        Ok(insns)
    }

    fn expand(&mut self, site: &Dynamic) -> Option<Expansion> {
        use Expansion::{Function, Inline};
        match bootstrap_name(site)? {
            (b"Ljava/lang/invoke/LambdaMetafactory;", b"metafactory" | b"altMetafactory") => {
                lambda::expand(self, site).map(Inline)
            }
            (b"Ljava/lang/invoke/StringConcatFactory;", b"makeConcat") => concat::plain(site).map(Inline),
            (b"Ljava/lang/invoke/StringConcatFactory;", b"makeConcatWithConstants") => {
                concat::by_recipe(self, site).map(Inline)
            }
            (b"Ljava/lang/runtime/SwitchBootstraps;", name @ (b"typeSwitch" | b"enumSwitch")) => {
                switch::expand(site, name == b"enumSwitch").map(Function)
            }
            _ => self.record_method(site).map(Function),
        }
    }

    /// An empty class in the host's nest, named for the place that it will take among the companions.
    fn next_companion(&self) -> ClassFile {
        let suffix = format!("$$Lambda${};", self.companions.len() + 1);
        let descriptor = [b"L", internal_name(&self.class.descriptor), suffix.as_bytes()].concat();
        let access = AccessFlags::FINAL | AccessFlags::SYNTHETIC;
        ClassFile {
            class: model::Class::new(Text::from_mutf8(&descriptor), access, Some(OBJECT.into())),
            methods: Vec::new(),
            nest_host: Some(self.nest_host.clone()),
            nest_members: Vec::new(),
        }
    }

    /// Puts the function in a class of its own, and returns the call of it.
    fn add_function(&mut self, site: &Dynamic, body: Body) -> Insn {
        let mut companion = self.next_companion();
        let function = hidden(Method::new("call", site.proto(), AccessFlags::STATIC, body));
        let call = Insn::invoke(InvokeKind::Static, function.reference(&companion.class.descriptor));
        companion.methods.push(function);
        self.companions.push(companion);
        call
    }

    /// Gives the host a private static method, whose name is `prefix` and a number.
    fn add_method(&mut self, prefix: &str, proto: Proto, body: Body) -> MethodRef {
        let name = format!("{prefix}{}", self.added_methods.len());
        let access = AccessFlags::PRIVATE | AccessFlags::STATIC | AccessFlags::SYNTHETIC;
        let method = hidden(Method::new(name, proto, access, body));
        let reference = method.reference(&self.class.descriptor);
        self.added_methods.push(method);
        reference
    }

    fn load(&mut self, constant: &Constant) -> Insn {
        match constant {
            Constant::Dynamic(dynamic) => constant::load(self, dynamic),
            Constant::Plain(_) => Insn::constant(constant),
        }
    }
}

impl Dynamic {
    fn proto(&self) -> Proto {
        Proto(self.descriptor.clone())
    }

    /// The bootstrap arguments, unless one of them is dynamic.
    fn plain_arguments(&self) -> Option<Vec<&Value>> {
        self.arguments.iter().map(Constant::plain).collect()
    }
}

impl Constant {
    fn plain(&self) -> Option<&Value> {
        if let Constant::Plain(value) = self { Some(value) } else { None }
    }

    fn descriptor(&self) -> &[u8] {
        match self {
            Constant::Dynamic(dynamic) => &dynamic.descriptor,
            Constant::Plain(Value::Int(_)) => b"I",
            Constant::Plain(Value::Long(_)) => b"J",
            Constant::Plain(Value::Float(_)) => b"F",
            Constant::Plain(Value::Double(_)) => b"D",
            Constant::Plain(Value::String(_)) => STRING.as_bytes(),
            Constant::Plain(_) => OBJECT.as_bytes(),
        }
    }
}

fn as_method(member: &Member) -> Option<&MethodRef> {
    if let Member::Method(method) = member { Some(method) } else { None }
}

fn bootstrap_name(dynamic: &Dynamic) -> Option<(&[u8], &[u8])> {
    as_method(&dynamic.bootstrap.member).map(|method| (&*method.class, &*method.name))
}

/// The call site to which the method passes its arguments, if it returns the result and does nothing else.
fn sole_call<'a>(body: &'a Body, method: &model::Method) -> Option<&'a Dynamic> {
    let [_entry, block] = &body.blocks[..] else { return None };
    let insns: Vec<_> = block.insns.iter().filter(|insn| !insn.is_line()).collect();
    let (Insn::InvokeDynamic(site), loads) = insns.split_last()? else { return None };
    let loaded =
        loads.iter().map(|insn| if let Insn::Load(variable) = insn { Some(*variable) } else { None });
    let forwards = loaded.eq(Variable::arguments(site.proto().parameters()).map(Some));
    let returns = matches!(block.exit, Exit::Return(Some(_)));
    (forwards && returns && !method.access.contains(AccessFlags::SYNCHRONIZED)).then_some(site)
}

fn invoke_custom(site: &Dynamic) -> Result<Insn> {
    let arguments = site.plain_arguments();
    let arguments = arguments.ok_or(Fault::Unsupported("a dynamic constant as a call site's argument"))?;
    let call_site = CallSite {
        bootstrap: site.bootstrap.clone(),
        name: site.name.clone(),
        proto: site.proto(),
        arguments: arguments.into_iter().cloned().collect(),
    };
    Ok(Insn::Op(Op::Invoke(InvokeKind::Custom), Operand::CallSite(call_site.into())))
}

/// Keeps the method out of stack traces.
fn hidden(mut method: Method) -> Method {
    method.declaration.annotations.push(annotation(
        Visibility::Runtime,
        "Ljdk/internal/vm/annotation/Hidden;",
        [],
    ));
    method
}

/// Leaves on the stack an object that `arguments` are pushed for.
fn construct(constructor: MethodRef, arguments: impl IntoIterator<Item = Insn>) -> Vec<Insn> {
    let mut insns = vec![Insn::typed(Op::NewInstance, constructor.class.clone()), Insn::DUP];
    insns.extend(arguments);
    insns.push(Insn::invoke(InvokeKind::Direct, constructor));
    insns
}

/// Adds a static final field, which `initializer` must set.
fn add_constant_field(companion: &mut ClassFile, field: &FieldRef, initializer: Body) {
    let access = AccessFlags::STATIC | AccessFlags::FINAL | AccessFlags::SYNTHETIC;
    companion.class.fields.push(model::Field::new(field.name.clone(), field.descriptor.clone(), access));
    companion.methods.push(hidden(Method::new("<clinit>", "()V".into(), AccessFlags::STATIC, initializer)));
}
