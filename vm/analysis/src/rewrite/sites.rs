//! Puts the strings of the sites in the code. Their calls stay for now, with results that nothing uses.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use dalvik_dex::code::{Kind, Op, Pc, Register, Storage};
use dalvik_dex::model::{Operand, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Node};
use super::webs::Webs;
use super::{Literal, MethodEdits, Replacement, SiteEdit, Table};

/// Changes that are made all at once, so that the numbers of the nodes hold until then.
#[derive(Default)]
struct Changes {
    /// What is to come just after each node.
    added: FxHashMap<usize, Vec<Node>>,
    dropped: FxHashSet<usize>,
}

struct Editor<'a> {
    body: &'a mut Body,
    webs: Webs,
    changes: Changes,
    /// For a string and its index, on their way into an array.
    temporaries: Option<[Register; 2]>,
}

/// Returns the addresses of the sites that it could replace.
pub fn replace(body: &mut Body, edits: &MethodEdits) -> Vec<Pc> {
    let calls: Vec<_> = (0..)
        .zip(&body.nodes)
        .filter_map(|(at, it)| Some((at, edits.sites.get_key_value(&it.pc?)?)))
        .collect();
    let mut editor = Editor { webs: Webs::of(body), body, changes: Changes::default(), temporaries: None };
    let replaced =
        calls.into_iter().filter_map(|(at, (&pc, edit))| editor.site(at, edit).map(|()| pc)).collect();
    for at in (0..editor.body.nodes.len()).take_while(|_| !edits.tables.is_empty()) {
        editor.element_of_table(at, &edits.tables);
    }
    let Changes { mut added, dropped } = editor.changes;
    let old = std::mem::take(&mut body.nodes);
    for (at, node) in old.into_iter().enumerate() {
        body.nodes.extend((!dropped.contains(&at)).then_some(node));
        body.nodes.extend(added.remove(&at).into_iter().flatten());
    }
    replaced
}

impl Editor<'_> {
    fn add(&mut self, after: usize, nodes: impl IntoIterator<Item = Node>) {
        self.changes.added.entry(after).or_default().extend(nodes);
    }

    fn site(&mut self, call: usize, edit: &SiteEdit) -> Option<()> {
        let node = &self.body.nodes[call];
        let constructs = matches!(&node.instruction()?.operand, Operand::Method(it) if it.name == "<init>");
        let taker = self.body.after(call).filter(|&at| matches!(self.body.nodes[at].op(), Op::MoveResult(_)));
        let result =
            if constructs { node.argument(0) } else { taker.map(|at| self.body.nodes[at].register(0)) };
        let mut spare = edit.call.clone();
        // What follows the call directly is in the same try range, as `move-result` need not be.
        match (&edit.replacement, result) {
            (Replacement::Elements { position, strings }, _) => {
                self.elements(call, taker, *position, strings)?;
                spare.iter_mut().for_each(|spare| spare.changes.retain(|changed| changed != position));
            }
            (_, Some(256..)) => return None,
            (_, None) => {}
            (Replacement::String(text), Some(result)) => self.add(call, [Node::string(result, text)]),
            (Replacement::OneOf(choices), Some(result)) => {
                let shadow = choices.iter().find_map(|choice| {
                    // A literal that has no string never gets to the call. Of any other value that is not known.
                    let find = |literal| match choice.strings.get(&literal) {
                        None if matches!(literal, Literal::MadeAt(_)) => None,
                        string => Some(string),
                    };
                    self.shadow(call, self.body.nodes[call].argument(choice.position)?, find)
                })?;
                self.add(call, [Node::new(Op::Move(Kind::Reference), &[result, shadow], Operand::None)]);
            }
        }
        if !matches!(edit.replacement, Replacement::Elements { .. }) {
            self.changes.dropped.extend(taker);
        }
        (self.body.nodes[call].is_site, self.body.nodes[call].spare) = (spare.is_some(), spare);
        Some(())
    }

    fn element_of_table(&mut self, at: usize, tables: &FxHashMap<Pc, Table>) -> Option<()> {
        let node = Some(&self.body.nodes[at]).filter(|node| node.op() == Op::ArrayGet(Storage::Reference))?;
        let (result, index) = (node.register(0), node.register(2));
        let arrays = Some(self.webs.get(at, node.register(1))).filter(|web| !web.is_given)?;
        let mut loaded = arrays.setters.iter().map(|&setter| tables.get(&self.body.nodes[setter].pc?));
        let table = loaded
            .next()
            .flatten()
            .filter(|&first| loaded.all(|it| it.is_some_and(|it| Rc::ptr_eq(it, first))))?;
        let string = |index: i64| table.get(usize::try_from(index).ok()?)?.as_ref();
        let replacement = match self.webs.constant(self.body, at, index) {
            Some(index) => Node::string(result, string(index)?),
            None => {
                let find = |literal| {
                    if let Literal::Number(index) = literal { string(index).map(Some) } else { None }
                };
                Node::new(Op::Move(Kind::Reference), &[result, self.shadow(at, index, find)?], Operand::None)
            }
        };
        self.add(at, [replacement]);
        self.body.nodes[at].is_site = true;
        Some(())
    }

    /// Gives an operand a register beside it that always holds its string. Where branches have been merged, that puts
    /// each string back in its own. `string` may say that a value needs none, or that it cannot be done.
    fn shadow<'t>(
        &mut self,
        call: usize,
        first: Register,
        string: impl Fn(Literal) -> Option<Option<&'t Text>>,
    ) -> Option<Register> {
        let (mut work, mut seen) = (vec![self.webs.number(call, first)], FxHashSet::default());
        // Each setter, with the register that it copies or else its string, if it can reach the call.
        let mut found = Vec::new();
        while let Some(number) = work.pop() {
            let web = Some(&self.webs.all[number]).filter(|web| !web.is_given)?;
            for &setter in web.setters.iter().filter(|&&setter| seen.insert(setter)) {
                let node = &self.body.nodes[setter];
                let literal = match (node.op(), &node.instruction()?.operand) {
                    (Op::Move(_), _) => {
                        work.push(self.webs.number(setter, node.register(1)));
                        found.push((setter, Err(node.register(1))));
                        continue;
                    }
                    (Op::Const | Op::ConstWide, &Operand::Literal(number)) => Literal::Number(number),
                    (Op::ConstString, Operand::String(text)) => Literal::String(text.clone()),
                    (Op::MoveResult(_), _) => Literal::MadeAt(self.body.nodes[self.body.before(setter)?].pc?),
                    _ => Literal::MadeAt(node.pc?),
                };
                found.push((setter, Ok(string(literal)?)));
            }
        }
        // Android wants all that can throw to be in a try range while a lock is held.
        let has_locks = self.body.nodes.iter().any(|node| node.op() == Op::MonitorEnter);
        let can_throw = |at: usize| self.body.nodes[at].op().can_throw();
        (!has_locks
            || found.iter().all(|&(setter, source)| can_throw(setter) || !matches!(source, Ok(Some(_)))))
        .then_some(())?;

        let mut shadows = FxHashMap::default();
        for &(setter, _) in &found {
            if let Entry::Vacant(free) = shadows.entry(self.body.nodes[setter].register(0)) {
                free.insert(self.body.scratch()?);
            }
        }
        let mut nodes = Vec::new();
        for (setter, source) in found {
            let shadow = shadows[&self.body.nodes[setter].register(0)];
            let node = match source {
                Err(copied) => {
                    Node::new(Op::Move(Kind::Reference), &[shadow, *shadows.get(&copied)?], Operand::None)
                }
                Ok(Some(text)) => Node { is_uncovered: !has_locks, ..Node::string(shadow, text) },
                Ok(None) => Node::new(Op::Const, &[shadow], Operand::Literal(0)),
            };
            nodes.push((setter, node));
        }
        let shadow = *shadows.get(&first)?;
        nodes.into_iter().for_each(|(setter, node)| self.add(setter, [node]));
        Some(shadow)
    }

    /// Stores the strings as the call would. A load of one that follows at once gets the string itself.
    fn elements(
        &mut self,
        call: usize,
        taker: Option<usize>,
        position: usize,
        strings: &[(usize, Text)],
    ) -> Option<()> {
        let array =
            self.body.nodes[call].argument(position).filter(|&array| array < 256 && taker.is_none())?;
        let [text, index] = match self.temporaries {
            Some(known) => known,
            None => *self.temporaries.insert([self.body.scratch()?, self.body.scratch()?]),
        };
        for (at, string) in strings {
            let store = Node::new(Op::ArrayPut(Storage::Reference), &[text, array, index], Operand::None);
            let number = Node::new(Op::Const, &[index], Operand::Literal(*at as i64));
            self.add(call, [Node::string(text, string), number, Node { is_site: true, ..store }]);
        }
        for at in (call + 1..self.body.nodes.len()).take_while(|&at| self.webs.sources[at][..] == [at - 1]) {
            let node = &self.body.nodes[at];
            if node.op() == Op::ArrayGet(Storage::Reference) && node.register(1) == array {
                let index = self.webs.constant(self.body, at, node.register(2));
                if let Some((_, string)) = strings.iter().find(|(at, _)| Some(*at as i64) == index) {
                    self.changes
                        .added
                        .entry(at)
                        .or_default()
                        .insert(0, Node::string(node.register(0), string));
                    self.changes.dropped.insert(at);
                }
            }
            let sets_array = node
                .op()
                .destination()
                .is_some_and(|it| (node.register(0)..node.register(0) + it.width()).contains(&array));
            if sets_array || matches!(node.op(), Op::Invoke(_) | Op::ArrayPut(_)) {
                break;
            }
        }
        Some(())
    }
}
