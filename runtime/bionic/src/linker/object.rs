//! A library that is in memory.

use std::sync::Arc;

use dalvik_arm64::Memory;
use elf::abi;
use elf::symbol::Symbol;
use parking_lot::Mutex;

use super::Malformed;
use super::dynamic::{Dynamic, Symbols, Wanted};
use super::image::Image;
use crate::failure::Outcome;
use crate::guest::Guest;

pub struct Object {
    /// Never used again. It names the library's thread-local storage too.
    pub id: u64,
    pub path: String,
    pub soname: Option<String>,
    pub is_in_app: bool,
    pub image: Image,
    pub dynamic: Dynamic,
    pub symbols: Symbols,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    /// The ids of the libraries that it names, in order.
    pub needed: Vec<u64>,
    /// The ids of those that its symbols are bound to.
    pub used: Vec<u64>,
    /// How many times it has been opened and not closed.
    pub opened: u64,
    pub is_permanent: bool,
    pub is_global: bool,
    /// Whether its constructors have begun to run.
    pub is_constructed: bool,
}

impl Object {
    pub fn new(
        memory: &Memory,
        id: u64,
        path: String,
        is_in_app: bool,
        image: Image,
    ) -> Result<Self, Malformed> {
        let dynamic = Dynamic::read(memory, &image)?;
        let symbols = Symbols::new(&image, &dynamic)?;
        let soname = dynamic.get(abi::DT_SONAME).map(|offset| symbols.string(memory, offset)).transpose()?;
        let state = Mutex::new(State {
            is_permanent: !is_in_app || dynamic.has_flag(abi::DT_FLAGS_1, abi::DF_1_NODELETE),
            is_global: dynamic.has_flag(abi::DT_FLAGS_1, abi::DF_1_GLOBAL),
            ..State::default()
        });
        let soname = soname.map(|name| String::from_utf8_lossy(&name).into_owned());
        Ok(Object { id, path, soname, is_in_app, image, dynamic, symbols, state })
    }

    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.path == name || self.soname.as_deref().unwrap_or(self.name()) == name
    }

    pub fn holds(&self, address: u64) -> bool {
        self.image.pages.range.contains(&address)
    }

    pub fn needed_names(&self, memory: &Memory) -> Result<Vec<String>, Malformed> {
        let name = |offset| Ok(String::from_utf8_lossy(&self.symbols.string(memory, offset)?).into_owned());
        self.dynamic.all(abi::DT_NEEDED).map(name).collect()
    }

    /// The folders of `DT_RUNPATH`.
    pub fn run_path(&self, memory: &Memory) -> impl Iterator<Item = String> {
        let list = self.dynamic.get(abi::DT_RUNPATH).and_then(|at| self.symbols.string(memory, at).ok());
        let own = self.path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let list = String::from_utf8_lossy(&list.unwrap_or_default()).replace("${ORIGIN}", "$ORIGIN");
        let folders = list.split(':').filter(|folder| !folder.is_empty());
        folders.map(|folder| folder.replacen("$ORIGIN", own, 1)).collect::<Vec<_>>().into_iter()
    }

    pub fn note_use_of(&self, other: &Object) {
        let used = &mut self.state.lock().used;
        if !used.contains(&other.id) {
            used.push(other.id);
        }
    }

    /// Runs `DT_INIT`, then `DT_INIT_ARRAY`. Each gets `argc`, `argv` and `envp`.
    pub fn construct(&self, g: &mut Guest, arguments: [u64; 3]) -> Outcome {
        if let Some(function) = self.dynamic.get(abi::DT_INIT).filter(|&function| function != 0) {
            call(g, self.image.bias.wrapping_add(function), &arguments)?;
        }
        let mut slots = self.slots(abi::DT_INIT_ARRAY, abi::DT_INIT_ARRAYSZ);
        slots.try_for_each(|slot| call(g, g.memory.read(slot)?, &arguments))
    }

    pub fn destroy(&self, g: &mut Guest) -> Outcome {
        let slots = self.slots(abi::DT_FINI_ARRAY, abi::DT_FINI_ARRAYSZ);
        slots.rev().try_for_each(|slot| call(g, g.memory.read(slot)?, &[]))?;
        let last = self.dynamic.get(abi::DT_FINI).filter(|&function| function != 0);
        last.map_or(Ok(()), |function| call(g, self.image.bias.wrapping_add(function), &[]))
    }

    fn slots(&self, address: i64, size: i64) -> impl DoubleEndedIterator<Item = u64> + use<> {
        let table = self.dynamic.table(&self.image, address, size).unwrap_or(0..0);
        (0..(table.end - table.start) / 8).map(move |index| table.start + 8 * index)
    }
}

/// Old toolchains put 0 and -1 at the ends of the arrays.
fn call(g: &mut Guest, function: u64, arguments: &[u64]) -> Outcome {
    if function != 0 && function != u64::MAX {
        let outer = g.thread.calls.entry.replace(function);
        let result = g.call(function, arguments);
        g.thread.calls.entry.set(outer);
        result?;
    }
    Ok(())
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A symbol, and the library that defines it.
pub struct Definition {
    pub object: Arc<Object>,
    pub symbol: Symbol,
}

impl Definition {
    pub fn find(memory: &Memory, scope: &[Arc<Object>], name: &[u8]) -> Option<Definition> {
        let wanted = Wanted::new(name);
        scope.iter().find_map(|object| {
            Some(Definition { symbol: object.symbols.find(memory, &wanted)?, object: Arc::clone(object) })
        })
    }

    pub fn address(&self) -> u64 {
        let bias = if self.symbol.st_shndx == abi::SHN_ABS { 0 } else { self.object.image.bias };
        bias.wrapping_add(self.symbol.st_value)
    }
}
