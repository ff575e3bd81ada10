//! Removes methods, fields and classes, and what describes them.

use std::sync::Arc;

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::descriptor;
use dalvik_dex::model::{Class, Code, Item, MethodRef, Operand, SymbolicInstruction, Text};
use rustc_hash::FxHashSet;

use super::Finder;
use super::opportunity::{Body, Opportunity, Program, instructions_mut, return_zero};

/// A method only returns.
pub(super) const BODIES: Finder = Finder { name: "bodies", find: bodies };
/// A method that no instruction names by its own class.
pub(super) const METHODS: Finder = Finder { name: "methods", find: methods };
/// A field whose name no instruction has.
pub(super) const FIELDS: Finder = Finder { name: "fields", find: fields };
/// A class that no other names, or an interface from a class's list.
pub(super) const CLASSES: Finder = Finder { name: "classes", find: classes };
/// A superclass stands in for its subclass, or `Object`'s constructor for another, as Android allows.
pub(super) const ANCESTORS: Finder = Finder { name: "ancestors", find: ancestors };
/// Annotations and debug information.
pub(super) const METADATA: Finder = Finder { name: "metadata", find: metadata };

pub(super) fn operands(classes: &[Class]) -> impl Iterator<Item = &Operand> {
    super::codes(classes).flat_map(Code::instructions).map(|instruction| &instruction.operand)
}

fn named_class(operand: &Operand) -> Option<&Text> {
    match operand {
        Operand::Type(class) => Some(class),
        Operand::Field(field) => Some(&field.class),
        Operand::Method(method) => Some(&method.class),
        _ => None,
    }
}

/// How many of the program's classes the class that `operand` names is, or is below.
pub(super) fn depth_of_named_class(classes: &[Class], operand: &Operand) -> usize {
    let find = |name: &Text| classes.iter().find(|class| class.descriptor == *name);
    let lineage =
        std::iter::successors(named_class(operand).and_then(find), |class| find(class.superclass.as_ref()?));
    lineage.take(classes.len()).count()
}

/// How many things a class has that are not code.
pub(super) fn clutter(class: &Class) -> usize {
    let of_fields = class.fields.iter().map(|field| 1 + field.annotations.len());
    let of_methods = class.methods.iter().map(|method| {
        let lines =
            method.code.iter().flat_map(|code| &code.items).filter(|item| matches!(item, Item::Line(_)));
        1 + method.proto.parameters().count() + method.annotations.len() + lines.count()
    });
    1 + class.interfaces.len() + class.annotations.len() + of_fields.chain(of_methods).sum::<usize>()
}

/// Changes a class, unless it has gone.
fn edit(class: &Class, change: impl Fn(&mut Class) + 'static) -> Opportunity {
    let descriptor = class.descriptor.clone();
    Opportunity::new(move |classes| {
        classes.iter_mut().filter(|class| class.descriptor == descriptor).for_each(&change)
    })
}

fn bodies(program: &Program) -> Vec<Opportunity> {
    let stub = |body: Body| {
        let items =
            return_zero(descriptor::kind(body.method.proto.return_type())).into_iter().map(Item::Instruction);
        let stub = Code {
            registers: body.method.argument_registers() + 2,
            items: items.collect(),
            ..Code::default()
        };
        body.edit_code(move |code| code.clone_from(&stub))
    };
    program.bodies().map(stub).collect()
}

fn methods(program: &Program) -> Vec<Opportunity> {
    let callees = operands(&program.classes).filter_map(|operand| match operand {
        Operand::Method(callee) => Some(&**callee),
        _ => None,
    });
    let called: FxHashSet<&MethodRef> = callees.collect();
    let mut found = Vec::new();
    for class in &program.classes {
        for method in &class.methods {
            let own = MethodRef::new(class.descriptor.clone(), method.name.clone(), method.proto.clone());
            if !called.contains(&own) {
                found.push(edit(class, move |class| {
                    class.methods.retain(|it| it.name != own.name || it.proto != own.proto)
                }));
            }
        }
    }
    found
}

fn fields(program: &Program) -> Vec<Opportunity> {
    let names = operands(&program.classes).filter_map(|operand| match operand {
        Operand::Field(field) => Some(&field.name),
        _ => None,
    });
    let used: FxHashSet<&Text> = names.collect();
    let mut found = Vec::new();
    for class in &program.classes {
        for name in class.fields.iter().map(|field| field.name.clone()).filter(|name| !used.contains(name)) {
            found.push(edit(class, move |class| class.fields.retain(|field| field.name != name)));
        }
    }
    found
}

fn classes(program: &Program) -> Vec<Opportunity> {
    let mut used: FxHashSet<&[u8]> = FxHashSet::default();
    for class in &program.classes {
        let in_code = operands(std::slice::from_ref(class)).filter_map(named_class);
        let named = class.superclass.iter().chain(&class.interfaces).chain(in_code);
        let elements = named.map(|name| &name[name.iter().take_while(|&&byte| byte == b'[').count()..]);
        used.extend(elements.filter(|&name| *name != *class.descriptor));
    }
    let mut found = Vec::new();
    for class in &program.classes {
        for interface in class.interfaces.clone() {
            found.push(edit(class, move |class| class.interfaces.retain(|other| *other != interface)));
        }
        let descriptor = class.descriptor.clone();
        if !used.contains(&*descriptor) {
            found.push(Opportunity::new(move |classes| {
                classes.retain(|class| class.descriptor != descriptor)
            }));
        }
    }
    found
}

fn ancestors(program: &Program) -> Vec<Opportunity> {
    let mut found = program.at_each_site(|body, site| {
        match (&site.instruction.operand, site.instruction.registers.first()) {
            (Operand::Method(callee), Some(&receiver)) if callee.name == "<init>" => {
                let of_object =
                    Operand::Method(Arc::new(MethodRef::new("Ljava/lang/Object;", "<init>", "()V")));
                let call = SymbolicInstruction::new(Op::Invoke(InvokeKind::Direct), &[receiver], of_object);
                vec![body.replace(site.items.clone(), vec![call])]
            }
            _ => Vec::new(),
        }
    });
    for body in program.bodies() {
        for (class, superclass) in
            program.classes.iter().filter_map(|it| Some((it.descriptor.clone(), it.superclass.clone()?)))
        {
            if body.code.instructions().any(|instruction| instruction.operand == Operand::Type(class.clone()))
            {
                found.push(body.edit_code(move |code| substitute(code, &class, &superclass)));
            }
        }
    }
    found
}

fn substitute(code: &mut Code, class: &Text, superclass: &Text) {
    for instruction in instructions_mut(&mut code.items) {
        match &mut instruction.operand {
            Operand::Type(named) if named == class => *named = superclass.clone(),
            Operand::Method(callee) if callee.class == *class && callee.name == "<init>" => {
                Arc::make_mut(callee).class = superclass.clone();
            }
            _ => {}
        }
    }
}

fn metadata(program: &Program) -> Vec<Opportunity> {
    let strip = |class: &mut Class| {
        (class.annotations, class.source_file) = Default::default();
        class.fields.iter_mut().for_each(|field| field.annotations.clear());
        for method in &mut class.methods {
            (method.annotations, method.parameter_annotations) = Default::default();
            for code in &mut method.code.iter_mut() {
                code.parameter_names.clear();
                code.items.retain(|item| !matches!(item, Item::Line(_)));
            }
        }
    };
    program.classes.iter().map(|class| edit(class, strip)).collect()
}
