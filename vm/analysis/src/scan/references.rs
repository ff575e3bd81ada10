//! Which of the app's methods call a method or use a field, and which a method calls.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use dalvik_dex::DexFile;
use dalvik_dex::code::{Instruction, InvokeKind, Op};
use dalvik_dex::model::MethodRef;
use dalvik_dex::read::Table;
use rustc_hash::{FxHashMap, FxHashSet};

use super::app::{App, OwnClass, Targets};
use super::cache::Cache;
use super::openers::Openers;
use super::own::{OwnField, OwnMethod};
use super::reach::{CallGraph, Reach};
use super::reflection::{Lookup, Reflection};
use super::roles::{MemberKind, Role, Setting};

/// A method, and all that it may call.
pub type Tree<'d> = Rc<FxHashSet<OwnMethod<'d>>>;

pub struct References<'d> {
    pub app: App<'d>,
    /// Whether the user says that code which is not in view changes nothing.
    pub is_closed_world: bool,
    /// An opener that has cast doubt on a field, and one that has been taken to leave a field alone.
    pub obstacle: Cell<Option<OwnMethod<'d>>>,
    pub dismissed: Cell<Option<OwnMethod<'d>>>,
    aimed: Cache<OwnField<'d>, Option<OwnMethod<'d>>>,
    /// It takes a pass over all the app's code, which most scans never need.
    index: OnceCell<Index<'d>>,
    trees: Cache<OwnMethod<'d>, Tree<'d>>,
    graph: CallGraph<'d>,
    /// By the roots, and the method that is avoided.
    reaches: Cache<(Vec<OwnMethod<'d>>, Option<OwnMethod<'d>>), Rc<Reach<'d>>>,
}

#[derive(Default)]
struct Index<'d> {
    users: FxHashMap<OwnField<'d>, Vec<OwnMethod<'d>>>,
    callers: FxHashMap<OwnMethod<'d>, Vec<OwnMethod<'d>>>,
    /// The members that have a constant handle, that reflection may find, or that are among too many overrides for
    /// their calls to be followed.
    exposed_methods: FxHashSet<OwnMethod<'d>>,
    exposed_fields: FxHashSet<OwnField<'d>>,
    megamorphic_calls: FxHashSet<*const Targets<'d>>,
    openers: Openers<'d>,
    /// A method that changes each.
    settings: FxHashMap<Setting, OwnMethod<'d>>,
    lookups: FxHashSet<Lookup<'d>>,
}

impl<'d> References<'d> {
    pub fn new(app: App<'d>, is_closed_world: bool) -> Self {
        let (obstacle, dismissed, aimed, index, trees, graph, reaches) = Default::default();
        Self { app, is_closed_world, obstacle, dismissed, aimed, index, trees, graph, reaches }
    }

    fn index(&self) -> &Index<'d> {
        self.index.get_or_init(|| {
            let (app, mut index) = (&self.app, Index::default());
            for method in app.all_classes().flat_map(OwnClass::methods).filter(|&it| !app.is_stubbed(it)) {
                index.add_code(app, method);
            }
            app.files.iter().for_each(|dex| index.add_handles(app, dex));
            index.add_reflected(app);
            index
        })
    }

    /// A method that lets in code which is not in view, unless that is taken to change nothing.
    pub fn opener(&self) -> Option<OwnMethod<'d>> {
        (!self.is_closed_world).then(|| self.index().openers.first)?
    }

    /// The same, if that code may change this field.
    pub fn opener_of(&self, field: OwnField<'d>) -> Option<OwnMethod<'d>> {
        self.opener()?;
        self.aimed.get(&field, || self.index().openers.aimed_at(&self.app, field, self.users_in_view(field)))
    }

    /// A method that may change what a native method goes by: one that stores to a static field of its class once
    /// that is initialized, or that calls another native method of the class which gives no object.
    pub fn steerer_of(&self, native: OwnMethod<'d>) -> Option<OwnMethod<'d>> {
        let class = self.app.class(native.class()).filter(|_| !self.is_closed_world)?;
        let initializer = self.app.initializer(native.class());
        let is_late =
            |&method: &OwnMethod<'d>| !self.runs_only_under(method, |root| Some(root) == initializer);
        let is_setter = |other: &OwnMethod<'d>| {
            let gives_object = |named: MethodRef| {
                named.proto.return_type().len() > 1
                    || named.proto.return_type() != b"V" && named.proto.0.starts_with(b"()")
            };
            other.is_native() && *other != native && !other.named().is_some_and(gives_object)
        };
        let callers =
            class.methods().filter(is_setter).flat_map(|setter| self.callers_in_view(setter).iter().copied());
        let writers = class
            .fields()
            .filter(|field| field.is_static() && field.descriptor() != b"Z")
            .flat_map(|field| {
                self.users_in_view(field).iter().copied().filter(move |&user| self.app.stores_to(user, field))
            });
        callers.chain(writers).find(is_late)
    }

    pub fn changer_of(&self, setting: Setting) -> Option<OwnMethod<'d>> {
        self.index().settings.get(&setting).copied()
    }

    /// The static fields that a handle or reflection is known to reach.
    pub fn exposed_statics(&self) -> impl Iterator<Item = OwnField<'d>> {
        self.index().exposed_fields.iter().copied().filter(|field| field.is_static())
    }

    /// Whether code that is not in view may reach a field of an object of this type.
    pub fn are_instances_exposed(&self, declared: &[u8]) -> bool {
        let app = &self.app;
        let classes =
            app.class(declared).map(|_| [app.ancestry(declared), app.all_subtypes(declared)].concat());
        let mut fields =
            classes.into_iter().flatten().filter_map(|it| app.class(it)).flat_map(OwnClass::fields);
        fields.any(|field| !field.is_static() && self.users(field).is_none())
    }

    /// The methods that load or store a field. `None` if other code may reach it too.
    pub fn users(&self, field: OwnField<'d>) -> Option<&[OwnMethod<'d>]> {
        match self.opener_of(field) {
            None => self.dismissed.set(self.opener()),
            opener => self.obstacle.set(opener),
        }
        let is_exposed = self.index().exposed_fields.contains(&field) || self.opener_of(field).is_some();
        (!is_exposed).then(|| self.users_in_view(field))
    }

    fn users_in_view(&self, field: OwnField<'d>) -> &[OwnMethod<'d>] {
        self.index().users.get(&field).map_or(&[], Vec::as_slice)
    }

    /// `None` if code that is not in view may call it too.
    pub fn callers(&self, method: OwnMethod<'d>) -> Option<&[OwnMethod<'d>]> {
        let index = self.index();
        let is_exposed = index.exposed_methods.contains(&method) || self.app.is_callback(method);
        (!is_exposed).then(|| self.callers_in_view(method))
    }

    pub fn callers_in_view(&self, method: OwnMethod<'d>) -> &[OwnMethod<'d>] {
        self.index().callers.get(&method).map_or(&[], Vec::as_slice)
    }

    /// Whether a method runs only as a part of those for which `is_root` holds.
    pub fn runs_only_under(&self, method: OwnMethod<'d>, is_root: impl Fn(OwnMethod<'d>) -> bool) -> bool {
        let (mut work, mut seen) = (vec![method], FxHashSet::default());
        while let Some(method) = work.pop() {
            if !is_root(method) && seen.insert(method) {
                let Some(callers @ [_, ..]) = self.callers(method) else { return false };
                work.extend(callers);
            }
        }
        true
    }

    pub fn tree(&self, root: OwnMethod<'d>) -> Tree<'d> {
        self.trees.get(&root, || {
            let (mut work, mut all) = (vec![root], FxHashSet::default());
            while let Some(method) = work.pop() {
                let calls = all.insert(method).then(|| method.instructions()).into_iter().flatten();
                for call in calls.filter(|it| matches!(it.op, Op::Invoke(_))) {
                    work.extend(self.app.targets(method.dex, &call).callees());
                }
            }
            Rc::new(all)
        })
    }

    /// With the initializers of other classes that may start on the way, and whatever the library may call back.
    pub fn tree_with_initializers(&self, root: OwnMethod<'d>) -> Rc<Reach<'d>> {
        self.reach(vec![root], None)
    }

    /// The same from several roots, short of `avoided`.
    pub fn reach(&self, roots: Vec<OwnMethod<'d>>, avoided: Option<OwnMethod<'d>>) -> Rc<Reach<'d>> {
        let key = (roots, avoided);
        self.reaches.get(&key, || Rc::new(self.graph.reach(&self.app, &key.0, avoided)))
    }
}

pub fn initialized_class<'d>(dex: &'d DexFile, instruction: &Instruction) -> Option<&'d [u8]> {
    let class = match instruction.op {
        Op::NewInstance => instruction.index,
        Op::StaticGet(_) | Op::StaticPut(_) => dex.field_id(instruction.index).ok()?.class,
        Op::Invoke(InvokeKind::Static) => dex.method_id(instruction.index).ok()?.class,
        _ => return None,
    };
    dex.type_descriptor(class).ok()
}

/// Methods are added one after another, so a repeat can only be the last.
fn add_once<'d>(list: &mut Vec<OwnMethod<'d>>, method: OwnMethod<'d>) {
    if list.last() != Some(&method) {
        list.push(method);
    }
}

impl<'d> Index<'d> {
    fn add_code(&mut self, app: &App<'d>, method: OwnMethod<'d>) {
        let mut reflects = false;
        for instruction in method.instructions() {
            match instruction.op {
                Op::StaticGet(_) | Op::StaticPut(_) | Op::InstanceGet(_) | Op::InstancePut(_) => {
                    if let Some(field) = app.field(method.dex, instruction.index) {
                        add_once(self.users.entry(field).or_default(), method);
                    }
                }
                Op::Invoke(_) => {
                    let targets = app.targets(method.dex, &instruction);
                    match targets.role() {
                        Some(Role::Finds(_) | Role::WritesField) => reflects = true,
                        Some(Role::Loads) => self.openers.add_loader(method, targets.library.as_ref()),
                        Some(Role::Sets(setting)) => _ = self.settings.entry(setting).or_insert(method),
                        _ => {}
                    }
                    if !targets.is_megamorphic() {
                        targets
                            .own
                            .iter()
                            .chain(&targets.natives)
                            .for_each(|&callee| add_once(self.callers.entry(callee).or_default(), method));
                    } else if self.megamorphic_calls.insert(Rc::as_ptr(&targets)) {
                        self.exposed_methods.extend(&targets.own);
                    }
                }
                Op::ConstClass | Op::ConstString => self.openers.add_literal(app, method, &instruction),
                _ => {}
            }
        }
        if reflects {
            let Some(reflection) = Reflection::of(app, method) else { return self.openers.add(method) };
            self.openers.add_reflection(method, &reflection);
            self.lookups
                .extend(reflection.lookups.into_iter().filter(|it| it.class.is_some() || it.name.is_some()));
        }
    }

    fn add_reflected(&mut self, app: &App<'d>) {
        let (mut anywhere, lookups) = (FxHashSet::default(), std::mem::take(&mut self.lookups));
        for Lookup { kind, class, name } in &lookups {
            let is_field = *kind == MemberKind::Field;
            let Some(class) = class else {
                anywhere.extend(name.map(|name| (is_field, name)));
                continue;
            };
            for class in app.ancestry(class).into_iter().filter_map(|class| app.class(class)) {
                self.expose(class, |found| found.0 == is_field && name.is_none_or(|name| name == found.1));
            }
        }
        for class in app.all_classes().take_while(|_| !anywhere.is_empty()) {
            self.expose(class, |found| anywhere.contains(&found));
        }
    }

    /// `is_found` is told whether a member is a field, and its name.
    fn expose(&mut self, class: &OwnClass<'d>, is_found: impl Fn((bool, &'d [u8])) -> bool) {
        self.exposed_fields.extend(class.fields().filter(|field| is_found((true, field.name()))));
        self.exposed_methods.extend(class.methods().filter(|method| is_found((false, method.name()))));
    }

    fn add_handles(&mut self, app: &App<'d>, dex: &'d DexFile) {
        for handle in
            (0..dex.count(Table::MethodHandles)).filter_map(|index| dex.method_handle_id(index).ok())
        {
            if handle.kind.is_accessor() {
                self.exposed_fields.extend(app.field(dex, handle.member));
            } else {
                self.exposed_methods
                    .extend(dex.method_ref(handle.member).ok().and_then(|named| app.method(&named)));
            }
        }
    }
}
