//! Reads whole classes into the [`model`](crate::model), to be edited and written again.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{AnnotationDirectory, ClassDef, CodeItem, DexFile, EncodedMethod, Result, TryItem};
use crate::code::{self, Access, IndexKind, InvokeKind, Op};
use crate::model::{Class, Code, Field, Handler, Item, Label, Method, Operand, SymbolicInstruction, Try};

impl DexFile {
    /// Every class. Local variables' names are lost, and so is the choice among an operation's opcodes.
    pub fn to_model(&self) -> Result<Vec<Class>> {
        self.class_defs().map(|definition| self.class_model(&definition?)).collect()
    }

    pub fn class_model(&self, definition: &ClassDef) -> Result<Class> {
        let (data, annotations) = (self.class_data(definition)?, self.annotations(definition)?);
        let mut values = self.static_values(definition)?.into_iter().take(data.static_fields.len());
        let fields = data.fields().map(|field| {
            let name = self.field_ref(field.index)?;
            Ok(Field {
                initial_value: values.next(),
                annotations: annotations.of_field(field.index)?,
                ..Field::new(name.name, name.descriptor, field.access)
            })
        });
        Ok(Class {
            descriptor: self.type_text(definition.class)?,
            access: definition.access,
            superclass: definition.superclass.map(|index| self.type_text(index)).transpose()?,
            interfaces: self
                .interfaces(definition)?
                .iter()
                .map(|index| self.type_text(index))
                .collect::<Result<_>>()?,
            source_file: definition.source_file.map(|index| self.text(index)).transpose()?,
            annotations: annotations.of_class()?,
            fields: fields.collect::<Result<_>>()?,
            methods: data
                .methods()
                .map(|method| self.method_model(method, &annotations))
                .collect::<Result<_>>()?,
        })
    }

    fn method_model(&self, method: &EncodedMethod, annotations: &AnnotationDirectory) -> Result<Method> {
        let name = self.method_ref(method.index)?;
        let code = method.code_offset.map(|offset| self.code_model(&self.code_item(offset)?)).transpose()?;
        Ok(Method {
            annotations: annotations.of_method(method.index)?,
            parameter_annotations: annotations.of_parameters(method.index)?,
            ..Method::new(name.name, name.proto, method.access, code)
        })
    }

    /// Each label's number is its position in `item`.
    pub(crate) fn code_model(&self, item: &CodeItem) -> Result<Code> {
        let tries = item.tries()?.iter().map(|range| self.try_model(range)).collect::<Result<Vec<_>>>()?;
        let mut labels = BTreeSet::new();
        for range in &tries {
            labels
                .extend(range.handlers.iter().map(|handler| handler.target).chain([range.start, range.end]));
        }
        let mut instructions = Vec::new();
        for decoded in item.instructions_less_padding()? {
            let instruction = self.instruction_model(item, &decoded)?;
            labels.extend(instruction.operand.targets());
            instructions.push((decoded.pc, instruction));
        }
        let (mut positions, mut parameter_names) = (Vec::new(), Vec::new());
        if let Some(info) = item.debug_info()? {
            positions = info.positions().collect::<Result<_>>()?;
            positions.dedup_by_key(|position| position.pc);
            for name in &info.parameter_names {
                parameter_names.push(name.map(|index| self.text(index)).transpose()?);
            }
        }

        let (mut labels, mut positions) = (labels.into_iter().peekable(), positions.into_iter().peekable());
        let mut items = Vec::new();
        for (pc, instruction) in instructions {
            items.extend(std::iter::from_fn(|| labels.next_if(|label| label.0 <= pc)).map(Item::Label));
            let lines = std::iter::from_fn(|| positions.next_if(|position| position.pc <= pc));
            items.extend(lines.last().map(|position| Item::Line(position.line)));
            items.push(Item::Instruction(instruction));
        }
        items.extend(labels.map(Item::Label));
        Ok(Code { registers: item.registers, items, tries, parameter_names })
    }

    fn try_model(&self, item: &TryItem) -> Result<Try> {
        let handlers = item.handlers.iter().map(|handler| {
            let exception = handler.exception.map(|index| self.type_text(index)).transpose()?;
            Ok(Handler { exception, target: Label(handler.target) })
        });
        let (start, end) = (Label(item.range.start), Label(item.range.end));
        Ok(Try { start, end, handlers: handlers.collect::<Result<_>>()? })
    }

    fn instruction_model(&self, item: &CodeItem, decoded: &code::Instruction) -> Result<SymbolicInstruction> {
        let (op, index) = (decoded.op, decoded.index);
        let operand = match (op, op.index_kind()) {
            (Op::Invoke(InvokeKind::Polymorphic), _) => {
                Operand::Polymorphic(Arc::new(self.method_ref(index)?), self.proto(decoded.proto.into())?)
            }
            (_, Some(IndexKind::String)) => Operand::String(self.text(index)?),
            (_, Some(IndexKind::Type)) => Operand::Type(self.type_text(index)?),
            (_, Some(IndexKind::Field)) => Operand::Field(Arc::new(self.field_ref(index)?)),
            (_, Some(IndexKind::Method)) => Operand::Method(Arc::new(self.method_ref(index)?)),
            (_, Some(IndexKind::Proto)) => Operand::Proto(self.proto(index)?),
            (_, Some(IndexKind::CallSite)) => Operand::CallSite(Arc::new(self.call_site(index)?)),
            (_, Some(IndexKind::MethodHandle)) => Operand::MethodHandle(Arc::new(self.method_handle(index)?)),
            (Op::Const | Op::ConstWide | Op::BinaryLiteral(_) | Op::ReverseSub, _) => {
                Operand::Literal(decoded.literal)
            }
            (Op::Switch, _) => {
                let table = item.bytecode.switch_table(decoded).map_err(|cause| item.error(cause))?;
                Operand::Switch(table.cases().map(|(key, target)| (key, Label(target))).collect())
            }
            (Op::FillArrayData, _) => {
                let data = item.bytecode.array_data(decoded).map_err(|cause| item.error(cause))?;
                Operand::ArrayData { width: data.width, bytes: data.bytes.into() }
            }
            _ if op.can_branch() => Operand::Target(Label(decoded.target)),
            _ => Operand::None,
        };
        let named = decoded.operands().into_iter().filter(|&(_, access)| access != Access::Unused);
        let registers = named.map(|(register, _)| register).chain(decoded.arguments.iter()).collect();
        Ok(SymbolicInstruction { op, registers, operand })
    }
}

impl CodeItem<'_> {
    /// The instructions, but not a `nop` that only aligns the payload after it.
    pub(crate) fn instructions_less_padding(&self) -> Result<Vec<code::Instruction>> {
        let decoded = self.bytecode.instructions().map(|each| each.map_err(|cause| self.error(cause)));
        let is_padding =
            |each: &code::Instruction| each.op == Op::Nop && self.bytecode.has_payload_at(each.next_pc());
        decoded.filter(|each| !each.as_ref().is_ok_and(is_padding)).collect()
    }
}
