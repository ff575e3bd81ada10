//! `<ctype.h>` and `<wctype.h>`. Narrow characters are ASCII in every locale, and wide ones are Unicode.

use crate::Process;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Table, Text};
use crate::linker::system;

type Test = fn(char) -> bool;

/// In the order of `wctype`'s numbers, from 1: the class's name, and those of its narrow and its wide functions.
const CLASSES: [(&str, &str, &str, Test); 12] = [
    ("alnum", "isalnum isalnum_l", "iswalnum iswalnum_l", is_alphanumeric),
    ("alpha", "isalpha isalpha_l", "iswalpha iswalpha_l", char::is_alphabetic),
    ("blank", "isblank isblank_l", "iswblank iswblank_l", is_blank),
    ("cntrl", "iscntrl iscntrl_l", "iswcntrl iswcntrl_l", char::is_control),
    ("digit", "isdigit isdigit_l", "iswdigit iswdigit_l", |c| c.is_ascii_digit()),
    ("graph", "isgraph isgraph_l", "iswgraph iswgraph_l", is_graphic),
    ("lower", "islower islower_l", "iswlower iswlower_l", char::is_lowercase),
    ("print", "isprint isprint_l", "iswprint iswprint_l", |c| !c.is_control()),
    ("punct", "ispunct ispunct_l", "iswpunct iswpunct_l", is_punctuation),
    ("space", "isspace isspace_l", "iswspace iswspace_l", char::is_whitespace),
    ("upper", "isupper isupper_l", "iswupper iswupper_l", char::is_uppercase),
    ("xdigit", "isxdigit isxdigit_l", "iswxdigit iswxdigit_l", |c| c.is_ascii_hexdigit()),
];

fn is_alphanumeric(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit()
}

fn is_blank(c: char) -> bool {
    c == '\t' || c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}')
}

fn is_graphic(c: char) -> bool {
    !c.is_control() && !c.is_whitespace()
}

fn is_punctuation(c: char) -> bool {
    is_graphic(c) && !c.is_alphanumeric()
}

/// The test of a class such as `alpha`.
pub fn class_named(name: &[u8]) -> Option<Test> {
    CLASSES.iter().find(|class| class.0.as_bytes() == name).map(|class| class.3)
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn to_lower(wide: u32) -> u32 {
    char::from_u32(wide).and_then(|c| c.to_lowercase().next()).map_or(wide, u32::from)
}

fn to_upper(wide: u32) -> u32 {
    let upper = char::from_u32(wide).map(char::to_uppercase).filter(|upper| upper.len() == 1);
    upper.and_then(|mut upper| upper.next()).map_or(wide, u32::from)
}

pub fn register(t: &mut Table) {
    for (_, narrow, wide, test) in CLASSES {
        t.add_pure(narrow, move |c: u32| c < 128 && test(c as u8 as char));
        t.add_pure(wide, move |c: u32| char::from_u32(c).is_some_and(test));
    }
    t.add_pure("isascii", |c: u32| c < 128);
    t.add_pure("toascii", |c: u32| c & 127);
    t.add_pure("tolower tolower_l _tolower", |c: u32| if c < 128 { to_lower(c) } else { c });
    t.add_pure("toupper toupper_l _toupper", |c: u32| if c < 128 { to_upper(c) } else { c });
    t.add_pure("towlower towlower_l", to_lower);
    t.add_pure("towupper towupper_l", to_upper);
    t.add("wctype wctype_l", |g: &mut Guest, Text(name): Text| {
        let name = g.text(name)?;
        Ok(CLASSES.iter().position(|class| class.0 == name).map_or(0, |index| index as u64 + 1))
    });
    t.add_pure("iswctype iswctype_l", |c: u32, class: u64| {
        let class = CLASSES.get((class as usize).wrapping_sub(1));
        class.is_some_and(|class| char::from_u32(c).is_some_and(class.3))
    });
    t.add("wctrans wctrans_l", |g: &mut Guest, Text(name): Text| {
        let name = g.text(name)?;
        Ok(["tolower", "toupper"].iter().position(|&known| known == name).map_or(0, |index| index as u64 + 1))
    });
    t.add_pure(
        "towctrans towctrans_l",
        |c: u32, change: u64| if change == 1 { to_lower(c) } else { to_upper(c) },
    );
    for table in ["_ctype_", "_tolower_tab_", "_toupper_tab_"] {
        t.add_variable(table, 8);
    }
}

/// The tables that old headers index in line. Each starts with an entry for `EOF`.
pub fn start(process: &Process) -> Outcome {
    let flags = |byte: u8| {
        let (c, is_digit) = (byte as char, byte.is_ascii_digit());
        let is_hex_letter = c.is_ascii_hexdigit() && !is_digit;
        let classes =
            [c.is_uppercase(), c.is_lowercase(), is_digit, is_space(byte), is_punctuation(c), c.is_control()];
        let bits = classes.into_iter().chain([is_hex_letter, c == ' ']);
        if byte.is_ascii() { bits.rev().fold(0, |flags, bit| flags << 1 | u8::from(bit)) } else { 0 }
    };
    let mapping = |change: fn(&u8) -> u8| {
        [255, 255].into_iter().chain((0..=255).flat_map(move |byte| [change(&byte), 0]))
    };
    let tables: [(_, Vec<u8>); 3] = [
        ("_ctype_", [0].into_iter().chain((0..=255).map(flags)).collect()),
        ("_tolower_tab_", mapping(u8::to_ascii_lowercase).collect()),
        ("_toupper_tab_", mapping(u8::to_ascii_uppercase).collect()),
    ];
    for (name, bytes) in tables {
        process.memory().write(system::variable(name), process.permanent(&bytes)?)?;
    }
    Ok(())
}
