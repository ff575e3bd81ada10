//! The rules for instructions that take a list of arguments, and for their results.

use smallvec::SmallVec;

use super::error::{Rule, require};
use super::names;
use super::rules::Checker;
use super::structure::shorty_fits;
use super::types::Type;
use crate::code::{Instruction, InvokeKind, Kind, Op, Register};
use crate::model::Member;

pub(super) struct Signature {
    /// Without the receiver.
    pub parameters: SmallVec<[Type; 8]>,
    pub result: Option<Type>,
}

impl Checker<'_> {
    pub fn signature(&mut self, proto: u32) -> Result<Signature, Rule> {
        let (dex, id) = (self.dex, self.dex.proto_id(proto)?);
        require(shorty_fits(dex, id)?, Rule::BadShorty)?;
        let parameters =
            id.parameters.iter().map(|index| self.declared(index)?.ok_or_else(|| self.bad_type(index)));
        Ok(Signature {
            parameters: parameters.collect::<Result<_, _>>()?,
            result: self.declared(id.return_type)?,
        })
    }

    fn signature_of_call(&mut self, call: &Instruction) -> Result<Signature, Rule> {
        match call.op {
            Op::Invoke(InvokeKind::Polymorphic) => self.signature(call.proto.into()),
            Op::Invoke(InvokeKind::Custom) => {
                let site = self.dex.call_site(call.index)?;
                self.registers.steps += site.arguments.len();
                if !names::is_method_descriptor(&site.proto.0) {
                    return Err(Rule::BadType(site.proto.to_string()));
                }
                let result = Some(site.proto.return_type()).filter(|&result| result != b"V");
                let result = result.map(|result| self.value_type(result));
                Ok(Signature {
                    parameters: site.proto.parameters().map(|it| self.value_type(it)).collect(),
                    result,
                })
            }
            _ => self.signature(self.dex.method_id(call.index)?.proto),
        }
    }

    pub fn invoke(&mut self, kind: InvokeKind, call: &Instruction) -> Result<(), Rule> {
        let parameters = self.signature_of_call(call)?.parameters;
        let receivers = usize::from(kind.has_receiver());
        let expected =
            receivers + parameters.iter().map(|each| 1 + usize::from(each.is_wide())).sum::<usize>();
        require(
            call.arguments.len() == expected,
            Rule::ArgumentCount { found: call.arguments.len(), expected },
        )?;
        let mut arguments = call.arguments.iter().skip(receivers);
        for parameter in parameters {
            let register = arguments.next().unwrap_or_default();
            require(!parameter.is_wide() || arguments.next() == register.checked_add(1), Rule::SplitPair)?;
            self.expect(register, parameter)?;
        }
        if kind == InvokeKind::Custom {
            return Ok(());
        }
        let (dex, id) = (self.dex, self.dex.method_id(call.index)?);
        let (holder, receiver) = (self.class(id.class)?, call.arguments.iter().next().unwrap_or_default());
        match (kind, dex.string(id.name)?) {
            (InvokeKind::Direct, b"<init>") => self.construct(receiver, Type::Reference(holder), call.index),
            (_, b"<init>" | b"<clinit>") => Err(Rule::CallOfInitializer),
            (InvokeKind::Static, _) => Ok(()),
            (InvokeKind::Interface, _) => self.expect_initialized(receiver),
            (InvokeKind::Polymorphic, _) => {
                let class = &**self.hierarchy.descriptor(holder);
                let is_handle =
                    matches!(class, b"Ljava/lang/invoke/MethodHandle;" | b"Ljava/lang/invoke/VarHandle;");
                require(is_handle, Rule::NotPolymorphic)?;
                self.expect(receiver, Type::Reference(holder))
            }
            _ => {
                if kind == InvokeKind::Super {
                    // The method that runs is the direct superclass's, whichever ancestor is named.
                    self.expect(receiver, Type::Reference(self.own_class))?;
                }
                self.expect_holder(receiver, holder, || Ok(Member::Method(dex.method_ref(call.index)?)))
            }
        }
    }

    /// The constructor may be that of any ancestor: shrinkers remove the trivial ones in between.
    fn construct(&mut self, receiver: Register, holder: Type, constructor: u32) -> Result<(), Rule> {
        let object = self.registers.get(receiver);
        let (Type::Uninitialized(class, _) | Type::UninitializedThis(class)) = object else {
            return Err(self.wrong_type(receiver, "an uninitialized object"));
        };
        self.registers.this_is_uninitialized &= object != Type::UninitializedThis(class);
        self.registers.replace(object, Type::Reference(class));
        self.expect(receiver, holder)?;
        let is_enough = self.hierarchy.classes.may_construct(self.hierarchy.descriptor(class), constructor);
        require(is_enough, Rule::SkippedConstructor)
    }

    pub fn filled_new_array(&mut self, instruction: &Instruction) -> Result<(), Rule> {
        let array = self.array_class(instruction.index)?;
        let (_, element) = self.elements(array);
        if element.is_wide() {
            return Err(self.wrong_opcode(instruction, "an array", Some(Type::Reference(array))));
        }
        instruction.arguments.iter().try_for_each(|register| self.expect(register, element))
    }

    /// What the `move-result` at `index` takes.
    pub fn call_result(&mut self, index: usize, kind: Kind) -> Result<Type, Rule> {
        let call = self.flow.sole_predecessor(index).filter(|call| call.op.has_arguments());
        let result = match call.ok_or(Rule::StrayMoveResult)? {
            fill if fill.op == Op::FilledNewArray => self.declared(fill.index)?,
            call => self.signature_of_call(call)?.result,
        };
        let wrong_kind = || self.wrong_opcode(&self.flow.instructions()[index], "a result", result);
        result.filter(|result| result.has_kind(kind)).ok_or_else(wrong_kind)
    }
}
