//! `<locale.h>` and `<langinfo.h>`. Bionic has two locales, which differ only in `MB_CUR_MAX`. A `locale_t` holds that.

use std::sync::atomic::Ordering;

use rustix::io::Errno;

use super::strftime::{DAYS, MONTHS};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};
use crate::linker::system;

const GLOBAL: u64 = u64::MAX;
const CATEGORIES: u32 = 13;

pub fn register(t: &mut Table) {
    t.add_variable("__lconv", 96);
    t.add("setlocale", |g: &mut Guest, category: u32, Text(name): Text| {
        let is_plain = &g.process.libc.is_locale_plain;
        require(category < CATEGORIES, Errno::INVAL)?;
        if name != 0 {
            is_plain.store(character_size_in(&g.text(name)?)? == 1, Ordering::Relaxed);
        }
        g.constant(if is_plain.load(Ordering::Relaxed) { "C" } else { "C.UTF-8" }).map(Text)
    });
    t.add("newlocale", |g: &mut Guest, categories: u32, Text(name): Text| {
        require(categories >> CATEGORIES == 0 && name != 0, Errno::INVAL)?;
        new_locale(g, character_size_in(&g.text(name)?)?)
    });
    t.add("duplocale", |g: &mut Guest, locale: u64| new_locale(g, character_size(g, locale)?));
    t.add("freelocale", |g: &mut Guest, locale: u64| g.free(locale));
    t.add("uselocale", |g: &mut Guest, locale: u64| {
        let own = &g.thread.locals.locale;
        let old = if locale == 0 { own.get() } else { own.replace(locale) };
        Ok(Pointer(if old == 0 { GLOBAL } else { old }))
    });
    t.add("__ctype_get_mb_cur_max", |g: &mut Guest| character_size(g, g.thread.locals.locale.get()));
    t.add("localeconv", |g: &mut Guest| {
        let (conventions, empty) = (g.at(system::variable("__lconv")), g.constant("")?);
        conventions.set(0, g.constant(".")?)?;
        conventions.set_all(8, &[empty; 9])?;
        conventions.set_all(80, &[u8::MAX; 14])?;
        Ok(Pointer(conventions.address))
    });
    t.add("nl_langinfo nl_langinfo_l", nl_langinfo);
    // Android has no catalogues of messages.
    t.add("catopen catclose", |_: &mut Guest| fail::<()>(Errno::NOENT));
    t.add_pure("catgets", |_: u64, _: i32, _: i32, default: Text| default);
}

fn character_size_in(name: &str) -> Outcome<u64> {
    match name {
        "C" | "POSIX" => Ok(1),
        "" | "C.UTF-8" | "en_US.UTF-8" => Ok(4),
        _ => fail(Errno::NOENT),
    }
}

fn character_size(g: &Guest, locale: u64) -> Outcome<u64> {
    match locale {
        0 | GLOBAL => Ok(if g.process.libc.is_locale_plain.load(Ordering::Relaxed) { 1 } else { 4 }),
        _ => Ok(g.memory.read(locale)?),
    }
}

fn new_locale(g: &Guest, character_size: u64) -> Outcome<Pointer> {
    let locale = g.allocate(8)?;
    g.memory.write(locale, character_size)?;
    Ok(Pointer(locale))
}

fn nl_langinfo(g: &mut Guest, item: u32) -> Outcome<Text> {
    let item = item as usize;
    let text = match item {
        1 if character_size(g, g.thread.locals.locale.get())? == 1 => "ASCII",
        1..=7 => ["UTF-8", "%F %T %z", "%F", "%T", "%I:%M:%S %p", "AM", "PM"][item - 1],
        8..=14 => DAYS[item - 8],
        15..=21 => &DAYS[item - 15][..3],
        22..=33 => MONTHS[item - 22],
        34..=45 => &MONTHS[item - 34][..3],
        51..=54 => [".", "", "^[yY]", "^[nN]"][item - 51],
        _ => "",
    };
    g.constant(text).map(Text)
}
