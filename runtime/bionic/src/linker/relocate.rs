//! Applying a library's relocations. Every import is bound at once, as on Android.

use std::sync::Arc;

use elf::abi;
use elf::relocation::Rela;
use rustc_hash::FxHashMap;

use super::dynamic::parse;
use super::object::{Definition, Object};
use super::packed::Unpacker;
use super::{Malformed, Refusal, system, tls};
use crate::guest::Guest;

const DT_RELRSZ: i64 = 35;
const DT_RELR: i64 = 36;
const DT_ANDROID_RELA: i64 = 0x6000_0011;
const DT_ANDROID_RELASZ: i64 = 0x6000_0012;
const DT_ANDROID_RELR: i64 = 0x6fff_e000;
const DT_ANDROID_RELRSZ: i64 = 0x6fff_e001;

const RELA_SIZE: u64 = 24;

/// What a symbol stands for.
#[derive(Clone, Copy)]
enum Binding {
    Address(u64),
    /// A function that returns the address.
    Chooser(u64),
    ThreadLocal {
        module: u64,
        offset: u64,
    },
}

struct Relocator<'r, 'a> {
    g: &'r mut Guest<'a>,
    object: &'r Arc<Object>,
    scope: &'r [Arc<Object>],
    bindings: FxHashMap<u32, Binding>,
    /// Places whose value a function of the guest's must choose, once all else is in place; and their addends.
    choices: Vec<(u64, u64, u64)>,
}

/// Looks for symbols in each library of `scope` in turn.
pub fn relocate(g: &mut Guest, object: &Arc<Object>, scope: &[Arc<Object>]) -> Result<(), Refusal> {
    let (dynamic, image, memory) = (&object.dynamic, &object.image, g.memory);
    if dynamic.get(abi::DT_TEXTREL).is_some() || dynamic.has_flag(abi::DT_FLAGS, abi::DF_TEXTREL) {
        return Err(Malformed::TextRelocations.into());
    }
    let mut relocator = Relocator { g, object, scope, bindings: FxHashMap::default(), choices: Vec::new() };
    for (address, size) in [(DT_RELR, DT_RELRSZ), (DT_ANDROID_RELR, DT_ANDROID_RELRSZ)] {
        relocator.apply_bitmaps(dynamic.table(image, address, size)?)?;
    }
    let packed = dynamic.table(image, DT_ANDROID_RELA, DT_ANDROID_RELASZ)?;
    if !packed.is_empty() {
        let bytes = memory.read_bytes(packed.start, packed.end - packed.start).map_err(Malformed::from)?;
        let mut unpacker = Unpacker::new(&bytes)?;
        // A few bytes can stand for any number of relocations, but each needs a word of its own.
        let writable =
            image.segments.iter().filter(|it| it.p_type == abi::PT_LOAD && it.p_flags & abi::PF_W != 0);
        if unpacker.left > writable.map(|segment| segment.p_filesz.min(segment.p_memsz) / 8).sum() {
            return Err(Malformed::Invalid("count of packed relocations").into());
        }
        while unpacker.left > 0 {
            relocator.apply(&unpacker.take()?)?;
        }
    }
    for (address, size) in [(abi::DT_RELA, abi::DT_RELASZ), (abi::DT_JMPREL, abi::DT_PLTRELSZ)] {
        let table = dynamic.table(image, address, size)?;
        for index in 0..(table.end - table.start) / RELA_SIZE {
            relocator.apply(&parse(memory, table.start + index * RELA_SIZE)?)?;
        }
    }
    for (place, chooser, addend) in relocator.choices {
        let chosen = super::choose(g, chooser)?;
        memory.write(place, chosen.wrapping_add(addend)).map_err(Malformed::from)?;
    }
    Ok(image.seal(&g.process.space)?)
}

impl Relocator<'_, '_> {
    /// RELR: an even word is an address to relocate, and an odd one a bitmap of the 63 words that follow.
    fn apply_bitmaps(&mut self, table: std::ops::Range<u64>) -> Result<(), Malformed> {
        let (image, memory) = (&self.object.image, self.g.memory);
        let add_bias = |address: u64| -> Result<(), Malformed> {
            let place = image.locate(address, 8)?.start;
            Ok(memory.write(place, memory.read::<u64>(place)?.wrapping_add(image.bias))?)
        };
        let mut next = 0u64;
        for entry in table.step_by(8) {
            let word: u64 = memory.read(entry)?;
            if word & 1 == 0 {
                add_bias(word)?;
                next = word.wrapping_add(8);
            } else {
                let mut marked = (0..63).filter(|bit| word >> (bit + 1) & 1 != 0);
                marked.try_for_each(|bit| add_bias(next.wrapping_add(8 * bit)))?;
                next = next.wrapping_add(8 * 63);
            }
        }
        Ok(())
    }

    fn apply(&mut self, relocation: &Rela) -> Result<(), Refusal> {
        if relocation.r_type == abi::R_AARCH64_NONE {
            return Ok(());
        }
        self.g.check_stop()?;
        let (image, addend) = (&self.object.image, relocation.r_addend as u64);
        let place = self.g.at(image.locate(relocation.r_offset, 8)?.start);
        let written = match (relocation.r_type, self.bind(relocation)?) {
            (abi::R_AARCH64_RELATIVE, _) => place.set(0, image.bias.wrapping_add(addend)),
            (abi::R_AARCH64_IRELATIVE, _) => {
                self.choices.push((place.address, image.bias.wrapping_add(addend), 0));
                Ok(())
            }
            (abi::R_AARCH64_ABS64 | abi::R_AARCH64_GLOB_DAT | abi::R_AARCH64_JUMP_SLOT, binding) => {
                match binding {
                    Binding::Address(address) => place.set(0, address.wrapping_add(addend)),
                    Binding::Chooser(chooser) => {
                        self.choices.push((place.address, chooser, addend));
                        Ok(())
                    }
                    Binding::ThreadLocal { .. } => return Err(Malformed::Invalid("relocation").into()),
                }
            }
            (abi::R_AARCH64_TLS_DTPMOD, Binding::ThreadLocal { module, .. }) => place.set(0, module),
            (abi::R_AARCH64_TLS_DTPREL, Binding::ThreadLocal { offset, .. }) => {
                place.set(0, offset.wrapping_add(addend))
            }
            (abi::R_AARCH64_TLSDESC, Binding::ThreadLocal { module, offset }) => {
                place.set_all(0, &[system::RESOLVE_TLS, tls::descriptor(module, offset.wrapping_add(addend))])
            }
            (abi::R_AARCH64_TLS_TPREL, _) => return Err(Malformed::StaticTls.into()),
            (other, _) => return Err(Malformed::Relocation(other).into()),
        };
        Ok(written.map_err(Malformed::from)?)
    }

    fn bind(&mut self, relocation: &Rela) -> Result<Binding, Malformed> {
        let is_thread_local =
            (abi::R_AARCH64_TLS_DTPMOD..=abi::R_AARCH64_TLSDESC).contains(&relocation.r_type);
        match relocation.r_sym {
            0 if is_thread_local => Ok(Binding::ThreadLocal { module: self.object.id, offset: 0 }),
            0 => Ok(Binding::Address(0)),
            index => match self.bindings.get(&index) {
                Some(&binding) => Ok(binding),
                None => {
                    let binding = self.look_up(index, is_thread_local)?;
                    self.bindings.insert(index, binding);
                    Ok(binding)
                }
            },
        }
    }

    fn look_up(&self, index: u32, is_thread_local: bool) -> Result<Binding, Malformed> {
        let (object, memory) = (self.object, self.g.memory);
        let symbol = object.symbols.get(memory, index)?;
        let name = object.symbols.string(memory, symbol.st_name.into())?;
        let is_weak = symbol.st_bind() == abi::STB_WEAK;
        let keeps_own = symbol.st_bind() == abi::STB_LOCAL
            || symbol.st_vis() != abi::STV_DEFAULT
            || object.dynamic.get(abi::DT_SYMBOLIC).is_some()
            || object.dynamic.has_flag(abi::DT_FLAGS, abi::DF_SYMBOLIC);
        let own = (!symbol.is_undefined()).then(|| Definition { object: Arc::clone(object), symbol });
        let found = match own {
            Some(own) if keeps_own => Some(own),
            own => Definition::find(memory, self.scope, &name).or(own),
        };
        let name = || String::from_utf8_lossy(&name).into_owned();
        let Some(found) = found else {
            return match (is_weak, is_thread_local) {
                (true, true) => Ok(Binding::ThreadLocal { module: tls::NO_MODULE, offset: 0 }),
                (true, false) => Ok(Binding::Address(0)),
                (false, true) => Err(Malformed::UndefinedTls(name())),
                (false, false) => self.g.process.linker.missing_address(name()).map(Binding::Address),
            };
        };
        object.note_use_of(&found.object);
        Ok(match found.symbol.st_symtype() {
            abi::STT_TLS => Binding::ThreadLocal { module: found.object.id, offset: found.symbol.st_value },
            abi::STT_GNU_IFUNC => Binding::Chooser(found.address()),
            _ => Binding::Address(found.address()),
        })
    }
}
