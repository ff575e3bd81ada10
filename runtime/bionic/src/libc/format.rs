//! The formats of `printf`.

use rustix::io::Errno;

use super::multibyte::{encode, read_wide_text};
use super::{errors, format_float, numbers};
use crate::Arguments;
use crate::failure::{Outcome, Trap, require};
use crate::guest::Guest;

/// The result is built in the host's memory, so it may be no longer than this.
const MAX_OUTPUT: usize = 64 << 20;
const MAX_POSITION: usize = 256;

/// What widths and the precisions of strings count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Byte,
    Character,
}

/// Where a value comes from: the next argument, or the one with an index.
type Source = Option<usize>;

#[derive(Clone, Copy)]
enum Amount {
    Given(usize),
    Argument(Source),
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub is_left: bool,
    pub pads_with_zeros: bool,
    pub is_alternate: bool,
    /// What stands before a number that is not negative.
    pub plus: &'static str,
    pub width: usize,
    pub precision: Option<usize>,
}

struct Conversion {
    source: Source,
    style: Style,
    width: Option<Amount>,
    precision: Option<Amount>,
    size: Size,
    letter: u8,
}

/// What a length modifier means for an integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Char,
    Short,
    Int,
    Long,
    /// `L`, which for an integer is `Long`.
    LongDouble,
}

impl Size {
    pub fn parse(rest: &mut &[u8]) -> Size {
        let (size, length) = match rest {
            [b'h', b'h', ..] => (Size::Char, 2),
            [b'h', ..] => (Size::Short, 1),
            [b'l', b'l', ..] => (Size::Long, 2),
            [b'l' | b'j' | b'z' | b't' | b'q', ..] => (Size::Long, 1),
            [b'L', ..] => (Size::LongDouble, 1),
            _ => (Size::Int, 0),
        };
        *rest = &rest[length..];
        size
    }

    pub fn bytes(self) -> usize {
        1 << (self as usize).min(3)
    }
}

pub fn parse_number(rest: &mut &[u8]) -> Option<usize> {
    let digits = rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    let add = |number: usize, digit: &u8| (number * 10 + usize::from(digit - b'0')).min(i32::MAX as usize);
    (!digits.is_empty()).then(|| digits.iter().fold(0, add))
}

pub fn skip(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn parse_source(rest: &mut &[u8]) -> Source {
    let mut after = *rest;
    let index = parse_number(&mut after)?.checked_sub(1).filter(|_| skip(&mut after, b'$'))?;
    *rest = after;
    Some(index)
}

fn parse_amount(rest: &mut &[u8]) -> Option<Amount> {
    if skip(rest, b'*') {
        Some(Amount::Argument(parse_source(rest)))
    } else {
        parse_number(rest).map(Amount::Given)
    }
}

/// The plain text at the start, and the conversion after it.
fn next_piece<'f>(rest: &mut &'f [u8]) -> (&'f [u8], Option<Conversion>) {
    let text = rest.split_off(..memchr::memchr(b'%', rest).unwrap_or(rest.len())).unwrap_or_default();
    if !skip(rest, b'%') {
        return (text, None);
    }
    let (source, mut style) = (parse_source(rest), Style::default());
    loop {
        match rest.first() {
            Some(b'-') => style.is_left = true,
            Some(b'0') => style.pads_with_zeros = true,
            Some(b'#') => style.is_alternate = true,
            Some(b'+') => style.plus = "+",
            Some(b' ') if style.plus.is_empty() => style.plus = " ",
            Some(b' ' | b'\'') => {}
            _ => break,
        }
        rest.split_off_first();
    }
    let width = parse_amount(rest);
    let precision = skip(rest, b'.').then(|| parse_amount(rest).unwrap_or(Amount::Given(0)));
    let size = Size::parse(rest);
    (text, rest.split_off_first().map(|&letter| Conversion { source, style, width, precision, size, letter }))
}

#[derive(Clone, Copy)]
enum Class {
    Integer,
    Double,
    LongDouble,
}

impl Conversion {
    fn class(&self) -> Option<Class> {
        match self.letter.to_ascii_lowercase() {
            b'a' | b'e' | b'f' | b'g' if self.size == Size::LongDouble => Some(Class::LongDouble),
            b'a' | b'e' | b'f' | b'g' => Some(Class::Double),
            b'b' | b'c' | b'd' | b'i' | b'o' | b'p' | b's' | b'u' | b'x' => Some(Class::Integer),
            _ => None,
        }
    }
}

/// The arguments. A `double` is its bits, and so is a `long double` once it has been narrowed to one.
struct Values<'a> {
    list: Arguments<'a>,
    by_position: Vec<u64>,
}

impl<'a> Values<'a> {
    /// Those that a format names by position are read at once, since only the whole format tells their types.
    fn new(format: &[u8], list: Arguments<'a>) -> Outcome<Self> {
        let (mut values, mut classes) = (Values { list, by_position: Vec::new() }, Vec::new());
        let mut rest = if format.contains(&b'$') { format } else { &[] };
        while let (_, Some(it)) = next_piece(&mut rest) {
            let starred = |amount| if let Some(Amount::Argument(source)) = amount { source } else { None };
            let uses = [(starred(it.width), Class::Integer), (starred(it.precision), Class::Integer)];
            for (source, class) in uses.into_iter().chain(it.class().map(|class| (it.source, class))) {
                let Some(index) = source else { continue };
                require(index < MAX_POSITION, Errno::INVAL)?;
                classes.resize(classes.len().max(index + 1), Class::Integer);
                classes[index] = class;
            }
        }
        values.by_position =
            classes.into_iter().map(|class| values.take(None, class)).collect::<Outcome<_>>()?;
        Ok(values)
    }

    fn take(&mut self, source: Source, class: Class) -> Outcome<u64> {
        Ok(match (source, class) {
            (Some(index), _) => self.by_position[index],
            (None, Class::Integer) => self.list.integer()?,
            (None, Class::Double) => self.list.double()?.to_bits(),
            (None, Class::LongDouble) => numbers::narrow(self.list.long_double()?).to_bits(),
        })
    }

    fn amount(&mut self, amount: Option<Amount>) -> Outcome<Option<i64>> {
        Ok(match amount {
            Some(Amount::Argument(source)) => Some((self.take(source, Class::Integer)? as i32).into()),
            Some(Amount::Given(number)) => Some(number as i64),
            None => None,
        })
    }
}

pub fn format(g: &Guest, format: &[u8], arguments: Arguments, unit: Unit) -> Outcome<Vec<u8>> {
    let (mut values, mut rest, mut out) = (Values::new(format, arguments)?, format, Vec::with_capacity(128));
    loop {
        let (text, conversion) = next_piece(&mut rest);
        out.extend(text);
        let Some(it) = conversion else { return Ok(out) };
        g.check_stop()?;
        let width = values.amount(it.width)?.unwrap_or(0);
        let precision = values.amount(it.precision)?.and_then(|precision| usize::try_from(precision).ok());
        let (is_left, width) = (it.style.is_left || width < 0, width.unsigned_abs() as usize);
        let style = Style { is_left, width, precision, ..it.style };
        let value = it.class().map_or(Ok(0), |class| values.take(it.source, class))?;
        let is_text = matches!(it.letter, b's' | b'S');
        let size = out.len() + width + precision.filter(|_| !is_text).unwrap_or(0);
        require(size <= MAX_OUTPUT, Errno::NOMEM)?;
        g.make_room(size as u64)?;
        match (it.letter, it.class()) {
            (b'c' | b'C' | b's' | b'S' | b'm', _) | (_, None) => {
                let text = text_of(g, &it, value, precision, unit)?;
                let length = match unit {
                    Unit::Byte => text.len(),
                    Unit::Character => String::from_utf8_lossy(&text).chars().count(),
                };
                pad(
                    &mut out,
                    Style { width: width + text.len() - length.min(text.len()), ..style },
                    "",
                    &text,
                );
            }
            (_, Some(Class::Integer)) => integer(&mut out, style, it.letter, it.size, value),
            (_, Some(_)) => format_float::write(&mut out, style, it.letter, f64::from_bits(value)),
        }
    }
}

fn text_of(g: &Guest, it: &Conversion, value: u64, precision: Option<usize>, unit: Unit) -> Outcome<Vec<u8>> {
    let (limit, is_wide) =
        (precision.unwrap_or(usize::MAX), it.size == Size::Long || it.letter.is_ascii_uppercase());
    let cut = |text: String| match unit {
        Unit::Byte => text.as_bytes()[..text.floor_char_boundary(limit)].to_vec(),
        Unit::Character => String::from_iter(text.chars().take(limit)).into_bytes(),
    };
    Ok(match it.letter {
        b'c' | b'C' if is_wide => encode(value as u32)?.into_bytes(),
        b'c' => vec![value as u8],
        b's' | b'S' if value == 0 => cut("(null)".into()),
        b's' | b'S' if is_wide => cut(read_wide_text(g, value, limit as u64)?),
        b's' if unit == Unit::Character => cut(g.text(value)?),
        b's' => g.bytes(value, g.memory.string_length(value, limit as u64)?)?,
        b'm' => cut(errors::message(g.errno()?)),
        b'n' => return Err(Trap::Abort("FORTIFY: %n not allowed on Android".into())),
        other => vec![other],
    })
}

fn integer(out: &mut Vec<u8>, mut style: Style, letter: u8, size: Size, bits: u64) {
    let unused = if matches!(letter, b'p' | b'D' | b'O' | b'U') { 0 } else { 64 - 8 * size.bytes() };
    let (signed, value) = ((bits << unused) as i64 >> unused, bits << unused >> unused);
    let marked = |prefix| if style.is_alternate && value != 0 { prefix } else { "" };
    let (prefix, mut digits) = match letter {
        b'd' | b'D' | b'i' => (if signed < 0 { "-" } else { style.plus }, signed.unsigned_abs().to_string()),
        b'o' | b'O' => ("", format!("{value:o}")),
        b'x' => (marked("0x"), format!("{value:x}")),
        b'X' => (marked("0X"), format!("{value:X}")),
        b'b' => (marked("0b"), format!("{value:b}")),
        b'B' => (marked("0B"), format!("{value:b}")),
        b'p' => ("0x", format!("{value:x}")),
        _ => ("", value.to_string()),
    };
    if let Some(precision) = style.precision {
        let significant = digits.trim_start_matches('0');
        digits = "0".repeat(precision.saturating_sub(significant.len())) + significant;
        style.pads_with_zeros = false;
    }
    if style.is_alternate && matches!(letter, b'o' | b'O') && !digits.starts_with('0') {
        digits.insert(0, '0');
    }
    pad(out, style, prefix, digits.as_bytes());
}

/// Fills the width, with zeros after the prefix or with spaces on one side.
pub fn pad(out: &mut Vec<u8>, style: Style, prefix: &str, body: &[u8]) {
    let gap = style.width.saturating_sub(prefix.len() + body.len());
    let fill =
        |out: &mut Vec<u8>, when: bool, byte: u8| out.resize(out.len() + if when { gap } else { 0 }, byte);
    fill(out, !style.is_left && !style.pads_with_zeros, b' ');
    out.extend(prefix.as_bytes());
    fill(out, !style.is_left && style.pads_with_zeros, b'0');
    out.extend(body);
    fill(out, style.is_left, b' ');
}
