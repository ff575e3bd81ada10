//! Copies an attribute of annotations as it is, damage and all, for the library's parser to judge.

use dalvik_dex::model::Value;

use super::pool::Pool;
use super::reader::Reader;
use crate::error::{Fault, Result};

/// What the grammar of annotations expects next.
#[derive(Clone, Copy)]
pub enum Part {
    Parameters,
    Set,
    TypeSet,
    /// Says which use of a type the annotation after it is on.
    TypeUse,
    Annotation,
    Element,
    Value,
}

struct Transcript<'a> {
    pool: &'a Pool<'a>,
    reader: Reader<'a>,
    tokens: Vec<Value>,
    /// Each part with how many of it are still to come, the next last. A file may nest them without limit.
    expected: Vec<(Part, u16)>,
}

/// The tokens of a [verbatim annotation](dalvik_dex::model::EncodedAnnotation::verbatim).
pub fn transcribe(pool: &Pool, attribute: Reader, whole: Part) -> Vec<Value> {
    let mut transcript =
        Transcript { pool, reader: attribute, tokens: Vec::new(), expected: vec![(whole, 1)] };
    while let Some((part, count)) = transcript.expected.pop() {
        if count > 0 {
            transcript.expected.push((part, count - 1));
            if transcript.copy(part).is_err() {
                break;
            }
        }
    }
    transcript.tokens
}

impl Transcript<'_> {
    fn copy(&mut self, part: Part) -> Result<()> {
        let next = match part {
            Part::Parameters => (Part::Set, self.byte()?.into()),
            Part::Set => (Part::Annotation, self.count()?),
            Part::TypeSet => (Part::TypeUse, self.count()?),
            Part::TypeUse => self.type_use().map(|()| (Part::Annotation, 1))?,
            Part::Annotation => (Part::Element, self.constant().and_then(|()| self.count())?),
            Part::Element => self.constant().map(|()| (Part::Value, 1))?,
            Part::Value => match self.byte()? {
                b'@' => (Part::Annotation, 1),
                b'[' => (Part::Value, self.count()?),
                b'e' => return self.constant().and_then(|()| self.constant()),
                _ => return self.constant(),
            },
        };
        self.expected.push(next);
        Ok(())
    }

    /// A target, whose length depends on its kind, and a path into the type there.
    fn type_use(&mut self) -> Result<()> {
        let target_length = match self.byte()? {
            0x13..=0x15 => 0,
            0x00 | 0x01 | 0x16 => 1,
            0x10..=0x12 | 0x17 | 0x42..=0x46 => 2,
            0x47..=0x4b => 3,
            0x40 | 0x41 => 6 * usize::from(self.count()?),
            value => return Err(Fault::Unknown { what: "target of a type annotation", value }),
        };
        self.bytes(target_length)?;
        let steps = self.byte()?;
        self.bytes(2 * usize::from(steps))
    }

    fn bytes(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.byte().map(drop))
    }

    fn byte(&mut self) -> Result<u8> {
        self.reader.u8().inspect(|&byte| self.tokens.push(Value::Byte(byte.cast_signed())))
    }

    fn count(&mut self) -> Result<u16> {
        Ok(u16::from_be_bytes([self.byte()?, self.byte()?]))
    }

    fn constant(&mut self) -> Result<()> {
        let index = self.reader.u16()?;
        let number =
            || [b"I", b"J", b"F", b"D"].into_iter().find_map(|kind| self.pool.value(index, kind).ok());
        self.tokens
            .push(self.pool.text(index).ok().map(Value::String).or_else(number).unwrap_or(Value::Null));
        Ok(())
    }
}
