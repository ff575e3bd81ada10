//! The app's classes as its files declare them, and what the names in its code lead to.
//!
//! No class is loaded for this: many of an app's cannot be, since they extend the framework's.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use dalvik_api::{Class, Result};
use dalvik_dex::code::{Instruction, InvokeKind, Op};
use dalvik_dex::model::{FieldRef, MethodRef, Text, Value};
use dalvik_dex::read::{ClassDef, Table};
use dalvik_dex::{AccessFlags, DexFile};
use dalvik_engine::inside::{InsideClass, InsideMethod};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::Cache;
use super::library;
use super::own::{Own, OwnField, OwnMethod};
use super::roles::{Entry, Role};
use crate::files::dex_files;
use crate::session::Session;

/// A virtual call that may reach more of the app's methods than this is taken to reach any code.
const MOST_OVERRIDES: usize = 8;

/// The DEX that a scan reads. All else borrows from it, for the lifetime that is called `'d`.
pub struct Sources {
    /// That of the file that is scanned.
    own: Vec<Arc<DexFile>>,
    /// That of the rest of the class path, which may have to be translated first.
    others: OnceCell<Vec<Arc<DexFile>>>,
}

impl Sources {
    pub fn new(session: &Session) -> Result<Self> {
        let own = dex_files(session.input()?, &mut |fault| session.remark(&fault));
        Ok(Self { own, others: OnceCell::new() })
    }

    fn others(&self, session: &Session) -> &[Arc<DexFile>] {
        self.others
            .get_or_init(|| session.inputs().skip(1).flat_map(|input| dex_files(input, &mut drop)).collect())
    }
}

/// What a call may run.
#[derive(Default)]
pub struct Targets<'d> {
    /// Those of the app's methods that have code and no stub.
    pub own: Vec<OwnMethod<'d>>,
    /// Those that are native, and have no stub.
    pub natives: Vec<OwnMethod<'d>>,
    /// A method of the library, named by the class that declares it.
    pub library: Option<MethodRef>,
    /// Whether it may run code that is not in view: the framework's, a native method, or one of many overrides.
    pub is_open: bool,
    role: Option<Role>,
}

pub struct OwnClass<'d> {
    dex: &'d DexFile,
    def: ClassDef,
    members: OnceCell<Members<'d>>,
    /// Whether the library's class of that name is the one that is loaded.
    is_shadowed: OnceCell<bool>,
}

/// By name and descriptor.
#[derive(Default)]
struct Members<'d> {
    methods: FxHashMap<(Text, Text), OwnMethod<'d>>,
    fields: FxHashMap<(Text, Text), OwnField<'d>>,
}

type Classes<'d> = FxHashMap<&'d [u8], OwnClass<'d>>;

pub struct App<'d> {
    pub session: &'d Session,
    sources: &'d Sources,
    /// Those of the file that is scanned.
    pub files: Vec<&'d DexFile>,
    stubs: Vec<MethodRef>,
    classes: OnceCell<Classes<'d>>,
    other_classes: OnceCell<Classes<'d>>,
    /// The classes that name each as a direct supertype.
    subtypes: OnceCell<FxHashMap<&'d [u8], Vec<&'d [u8]>>>,
    callbacks: Cache<OwnMethod<'d>, bool>,
    /// These two are by the file and an index in it. A call also says whether it dispatches.
    targets: Cache<(*const DexFile, u32, bool), Rc<Targets<'d>>>,
    fields: Cache<(*const DexFile, u32), Option<OwnField<'d>>>,
}

enum Declaration<'d> {
    Own(OwnMethod<'d>),
    Library(MethodRef),
    Missing,
}

impl<'d> App<'d> {
    pub fn new(session: &'d Session, sources: &'d Sources, stubs: Vec<MethodRef>) -> Self {
        let files = sources.own.iter().map(Arc::as_ref).collect();
        let (classes, other_classes, subtypes, callbacks, targets, fields) = Default::default();
        Self { session, sources, files, stubs, classes, other_classes, subtypes, callbacks, targets, fields }
    }

    fn classes(&self) -> &Classes<'d> {
        self.classes.get_or_init(|| classes_in(&self.sources.own))
    }

    fn other_classes(&self) -> &Classes<'d> {
        self.other_classes.get_or_init(|| classes_in(self.sources.others(self.session)))
    }

    pub fn all_classes(&self) -> impl Iterator<Item = &OwnClass<'d>> {
        self.classes().values().chain(self.other_classes().values())
    }

    pub fn class(&self, descriptor: &[u8]) -> Option<&OwnClass<'d>> {
        let own = descriptor.starts_with(b"L").then(|| self.declared(descriptor))??;
        (!*own.is_shadowed.get_or_init(|| self.library_class(descriptor).is_some())).then_some(own)
    }

    /// The same, even if the library has a class of a name that the scanned file has too.
    pub fn declared(&self, descriptor: &[u8]) -> Option<&OwnClass<'d>> {
        let is_in_others = || self.other_classes.get().is_some() || self.library_class(descriptor).is_none();
        // The rest of the class path may have to be translated first.
        self.classes()
            .get(descriptor)
            .or_else(|| is_in_others().then(|| self.other_classes().get(descriptor))?)
    }

    fn library_class(&self, descriptor: &[u8]) -> Option<Class> {
        dalvik_classlib::find_class(descriptor)?;
        self.session.loadable(descriptor).filter(|class| class.runtime_class().loader().is_boot())
    }

    /// A class and its superclasses, up to the first that is not the app's.
    pub fn lineage<'a>(&self, descriptor: &'a [u8]) -> Vec<&'a [u8]>
    where
        'd: 'a,
    {
        let mut all = vec![if descriptor.starts_with(b"[") { library::OBJECT } else { descriptor }];
        while let Some(above) = self.class(all[all.len() - 1]).and_then(OwnClass::superclass)
            && !all.contains(&above)
        {
            all.push(above);
        }
        all
    }

    /// Those, and then its interfaces.
    pub fn ancestry<'a>(&'a self, descriptor: &'a [u8]) -> Vec<&'a [u8]> {
        let mut all = self.lineage(descriptor);
        let mut next = 0;
        while let Some(&class) = all.get(next) {
            for interface in self.class(class).into_iter().flat_map(OwnClass::interfaces) {
                all.extend((!all.contains(&interface)).then_some(interface));
            }
            next += 1;
        }
        all
    }

    /// The field that an index of a file names, if it is the app's.
    pub fn field(&self, dex: &'d DexFile, index: u32) -> Option<OwnField<'d>> {
        self.fields.get(&(dex, index), || self.field_named(&dex.field_ref(index).ok()?))
    }

    pub fn field_named(&self, named: &FieldRef) -> Option<OwnField<'d>> {
        let key = (named.name.clone(), named.descriptor.clone());
        self.ancestry(&named.class)
            .into_iter()
            .find_map(|it| self.class(it)?.members().fields.get(&key).copied())
    }

    /// What a static field holds before its class's initializer runs, if its file says.
    pub fn initial_value(&self, field: OwnField<'d>) -> Option<Value> {
        let class = self.class(field.class()).filter(|_| field.is_static())?;
        let position = class.fields().position(|other| other == field)?;
        class.dex.static_values(&class.def).ok()?.into_iter().nth(position)
    }

    fn declared_in(&self, class: &[u8], named: &MethodRef) -> Option<Declaration<'d>> {
        if let Some(class) = self.class(class) {
            let found = class.members().methods.get(&(named.name.clone(), named.proto.0.clone()));
            return found.map(|&method| Declaration::Own(method));
        }
        let Some(class) = self.library_class(class) else { return Some(Declaration::Missing) };
        let holder = Text::from_mutf8(
            class.find_method(&named.name, &named.proto.0)?.runtime_method().class().descriptor(),
        );
        Some(Declaration::Library(MethodRef { class: holder, ..named.clone() }))
    }

    /// What `class` has for a method. An abstract one counts only if no other path leads to code.
    fn declaration(&self, class: &[u8], named: &MethodRef) -> Declaration<'d> {
        let is_abstract =
            |found: &Declaration<'d>| matches!(found, Declaration::Own(own) if own.is_abstract());
        let ancestry = self.ancestry(class);
        let all = || ancestry.iter().filter_map(|class| self.declared_in(class, named));
        all().find(|found| !is_abstract(found)).or_else(|| all().next()).unwrap_or(Declaration::Missing)
    }

    pub fn method(&self, named: &MethodRef) -> Option<OwnMethod<'d>> {
        if let Declaration::Own(method) = self.declaration(&named.class, named) { Some(method) } else { None }
    }

    pub fn is_stub(&self, named: &MethodRef) -> bool {
        self.stubs.contains(named)
    }

    pub fn is_stubbed(&self, method: OwnMethod<'d>) -> bool {
        !self.stubs.is_empty() && method.named().is_some_and(|named| self.stubs.contains(&named))
    }

    /// The static initializer of a class, unless it has none that runs.
    pub fn initializer(&self, class: &[u8]) -> Option<OwnMethod<'d>> {
        let found = self.class(class)?.members().methods.get(&("<clinit>".into(), "()V".into()));
        found.copied().filter(|&method| !self.is_stubbed(method))
    }

    pub fn targets(&self, dex: &'d DexFile, invoke: &Instruction) -> Rc<Targets<'d>> {
        let is_dynamic = matches!(invoke.op, Op::Invoke(InvokeKind::Custom | InvokeKind::Polymorphic));
        let dispatches = matches!(invoke.op, Op::Invoke(InvokeKind::Virtual | InvokeKind::Interface));
        if is_dynamic {
            return Targets::open().into();
        }
        self.targets_of(dex, invoke.index, dispatches)
    }

    pub fn targets_of(&self, dex: &'d DexFile, index: u32, dispatches: bool) -> Rc<Targets<'d>> {
        self.targets.get(&(dex, index, dispatches), || {
            let found = dex.method_ref(index).map(|named| self.find_targets(&named, dispatches));
            found.unwrap_or_else(|_| Targets::open()).into()
        })
    }

    /// What a call runs on an instance of just this class.
    pub fn targets_in(&self, class: &[u8], named: MethodRef) -> Targets<'d> {
        self.find_targets(&MethodRef { class: Text::from_mutf8(class), ..named }, false)
    }

    fn find_targets(&self, named: &MethodRef, dispatches: bool) -> Targets<'d> {
        let declared = self.declaration(&named.class, named);
        let may_be_overridden = dispatches
            && match &declared {
                Declaration::Own(method) => {
                    !method.encoded.access.intersects(AccessFlags::FINAL | AccessFlags::PRIVATE)
                }
                // What an override does to its own object is not sought here: see `Trace::shown_in`.
                Declaration::Library(_) => {
                    let is_final = self
                        .library_class(&named.class)
                        .is_some_and(|it| it.runtime_class().flags.contains(AccessFlags::FINAL));
                    !is_final && named.proto.parameters().any(library::can_change)
                }
                Declaration::Missing => false,
            };
        let is_abstract = matches!(&declared, Declaration::Own(method) if method.is_abstract());
        let subtypes = if may_be_overridden { self.all_subtypes(&named.class) } else { Vec::new() };
        let foreign = match &declared {
            Declaration::Own(_) => None,
            Declaration::Library(method) => Some(method),
            Declaration::Missing => Some(named),
        };
        // A subclass may be named for what it inherits, as `SecureRandom` is for `nextInt`.
        let entry = foreign
            .filter(|it| !self.stubs.contains(it))
            .and_then(|it| Entry::of(it).or_else(|| Entry::of(named)));
        let mut targets = Targets { role: entry.map(|entry| entry.role), ..Targets::default() };
        for found in [declared].into_iter().chain(subtypes.iter().map(|class| self.declaration(class, named)))
        {
            match found {
                Declaration::Own(method) if method.is_abstract() || self.is_stubbed(method) => {}
                Declaration::Own(method) if targets.own.contains(&method) => {}
                Declaration::Own(method) if method.encoded.code_offset.is_some() => targets.own.push(method),
                Declaration::Library(method) if self.stubs.contains(&method) => {}
                Declaration::Library(method) => _ = targets.library.get_or_insert(method),
                Declaration::Own(method) => {
                    targets.is_open = true;
                    targets.natives.extend((!targets.natives.contains(&method)).then_some(method));
                }
                Declaration::Missing => targets.is_open = true,
            }
        }
        // A call site, or a proxy, makes an implementation that no file declares.
        let has_call_sites = || self.files.iter().any(|dex| dex.count(Table::CallSites) > 0);
        targets.is_open |=
            targets.is_megamorphic() || is_abstract && (subtypes.is_empty() || has_call_sites());
        targets
    }

    pub fn all_subtypes(&self, class: &[u8]) -> Vec<&'d [u8]> {
        let direct = self.subtypes.get_or_init(|| {
            let mut direct = FxHashMap::<_, Vec<_>>::default();
            for class in self.all_classes() {
                for above in class.superclass().into_iter().chain(class.interfaces()) {
                    direct.entry(above).or_default().push(class.descriptor());
                }
            }
            direct
        });
        let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
        let mut work = direct.get(class).cloned().unwrap_or_default();
        while let Some(class) = work.pop() {
            if seen.insert(class) {
                all.push(class);
                work.extend(direct.get(class).into_iter().flatten());
            }
        }
        all
    }

    /// Whether the library or the framework can call it, as it may override one of theirs.
    pub fn is_callback(&self, method: OwnMethod<'d>) -> bool {
        let is_foreign = |found| !matches!(found, Declaration::Own(_));
        let overrides = || {
            method.named().is_none_or(|named| {
                let ancestry = self.ancestry(&named.class);
                named.name != "<init>"
                    && ancestry.iter().filter_map(|class| self.declared_in(class, &named)).any(is_foreign)
            })
        };
        !method.encoded.access.is_direct() && self.callbacks.get(&method, overrides)
    }

    /// All such methods with code that the instances of a class have.
    pub fn callbacks(&self, class: &[u8]) -> Vec<OwnMethod<'d>> {
        self.virtual_methods(class).into_iter().filter(|&method| self.is_callback(method)).collect()
    }

    /// The app's methods with code that a call on an instance of a class may select.
    pub fn virtual_methods(&self, class: &[u8]) -> Vec<OwnMethod<'d>> {
        let own = self.ancestry(class).into_iter().filter_map(|class| self.class(class));
        let is_virtual = |it: &OwnMethod<'d>| !it.encoded.access.is_direct() && it.name() != b"<init>";
        own.flat_map(OwnClass::methods)
            .filter(|it| it.encoded.code_offset.is_some() && is_virtual(it))
            .collect()
    }

    pub fn is_enum(&self, class: &[u8]) -> bool {
        self.ancestry(class).contains(&&b"Ljava/lang/Enum;"[..])
    }

    /// The methods of its own class that store to a field. DEX lets any of them do that to a final one.
    pub fn own_writers(&self, field: OwnField<'d>) -> Vec<OwnMethod<'d>> {
        let methods = self.class(field.class()).into_iter().flat_map(OwnClass::methods);
        methods.filter(|&method| self.stores_to(method, field) && !self.is_stubbed(method)).collect()
    }

    pub fn stores_to(&self, method: OwnMethod<'d>, field: OwnField<'d>) -> bool {
        let mut stores =
            method.instructions().filter(|it| matches!(it.op, Op::StaticPut(_) | Op::InstancePut(_)));
        stores.any(|store| self.field(method.dex, store.index) == Some(field))
    }

    /// Whether the instances of just this class have nothing that could change.
    pub fn is_immutable(&self, class: &[u8]) -> bool {
        let is_fixed = |&field: &OwnField<'d>| {
            field.is_static()
                || field.is_final()
                    && !library::can_change(field.descriptor())
                    && self.own_writers(field).iter().all(|writer| writer.name() == b"<init>")
        };
        let mut lineage = self.lineage(class).into_iter();
        !library::can_change(class)
            || self.class(class).is_some()
                && lineage.all(|class| match self.class(class) {
                    Some(own) => own.members().fields.values().all(is_fixed),
                    None => library::adds_no_state(class),
                })
    }

    /// The same for whatever a variable of this type may hold.
    pub fn is_always_immutable(&self, declared: &[u8]) -> bool {
        !library::can_change(declared)
            || self.is_immutable(declared)
                && self.all_subtypes(declared).iter().all(|class| self.is_immutable(class))
    }
}

impl<'d> Targets<'d> {
    pub fn open() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    /// The methods that count as called whether or not they run. The rest count once they have: see `Runs`.
    pub fn callees(&self) -> &[OwnMethod<'d>] {
        if self.is_megamorphic() || self.library.is_some() { &[] } else { &self.own }
    }

    pub fn role(&self) -> Option<Role> {
        self.role
    }

    pub fn is_megamorphic(&self) -> bool {
        self.own.len() > MOST_OVERRIDES
    }
}

impl<'d> OwnClass<'d> {
    pub fn descriptor(&self) -> &'d [u8] {
        self.dex.type_descriptor(self.def.class).unwrap_or_default()
    }

    fn superclass(&self) -> Option<&'d [u8]> {
        self.dex.type_descriptor(self.def.superclass?).ok()
    }

    fn interfaces(&self) -> impl Iterator<Item = &'d [u8]> {
        let dex = self.dex;
        dex.interfaces(&self.def)
            .unwrap_or_default()
            .iter()
            .filter_map(|index| dex.type_descriptor(index).ok())
    }

    pub fn methods(&self) -> impl Iterator<Item = OwnMethod<'d>> + use<'d> {
        let (dex, data) = (self.dex, self.dex.class_data(&self.def).unwrap_or_default());
        data.direct_methods.into_iter().chain(data.virtual_methods).map(move |encoded| Own { dex, encoded })
    }

    pub fn fields(&self) -> impl Iterator<Item = OwnField<'d>> + use<'d> {
        let (dex, data) = (self.dex, self.dex.class_data(&self.def).unwrap_or_default());
        data.static_fields.into_iter().chain(data.instance_fields).map(move |encoded| Own { dex, encoded })
    }

    fn members(&self) -> &Members<'d> {
        let method = |own: OwnMethod<'d>| own.named().map(|named| ((named.name, named.proto.0), own));
        let field = |own: OwnField<'d>| own.named().map(|named| ((named.name, named.descriptor), own));
        self.members.get_or_init(|| Members {
            methods: self.methods().filter_map(method).collect(),
            fields: self.fields().filter_map(field).collect(),
        })
    }
}

/// The first definition of a class counts.
fn classes_in(files: &[Arc<DexFile>]) -> Classes<'_> {
    let mut classes = Classes::default();
    for dex in files {
        for def in dex.class_defs().flatten() {
            let class = OwnClass { dex, def, members: OnceCell::new(), is_shadowed: OnceCell::new() };
            classes.entry(class.descriptor()).or_insert(class);
        }
    }
    classes
}
