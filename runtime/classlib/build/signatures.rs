//! Strips a class file to what compilers and bytecode tools read of a library: all but its code.

use std::collections::HashMap;

use crate::Result;

const UTF8: u8 = 1;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;

const PRIVATE_SYNTHETIC: u16 = 0x1002;

/// The class with no code, no static initializer and no bodies of lambdas, and only the constants that are left in use.
pub fn strip(class: &[u8]) -> Result<Vec<u8>> {
    let mut input = Reader(class);
    let version = input.take(8)?;
    let mut copier = Copier { old: input.pool()?, input, ..Copier::default() };
    copier.class()?;
    Ok([version, &(copier.used + 1).to_be_bytes(), &copier.pool, &copier.output].concat())
}

/// A `module-info.class` that requires only these modules, since a compiler refuses a library that lacks one.
pub fn require_only(description: &[u8], modules: &[&str]) -> Result<Vec<u8>> {
    let mut input = Reader(description);
    input.take(8)?;
    let pool = input.pool()?;
    // The flags and the name, and that it has no superclass, interfaces, fields or methods.
    input.take(12)?;
    for _ in 0..input.number()? {
        let length_at = description.len() - input.0.len() + 2;
        let (name, mut body) = input.attribute(&pool)?;
        if name == b"Module" {
            let (identity, count) = (body.take(6)?, body.number()?);
            let mut kept = Vec::new();
            for required in body.take(6 * usize::from(count))?.chunks(6) {
                let module = constant(&pool, Reader(required).number()?)?;
                let name = text(&pool, Reader(&module[1..]).number()?)?;
                kept.extend(modules.iter().any(|module| module.as_bytes() == name).then_some(required));
            }
            let body = [identity, &(kept.len() as u16).to_be_bytes(), &kept.concat(), body.0].concat();
            return Ok(
                [&description[..length_at], &(body.len() as u32).to_be_bytes(), &body, input.0].concat()
            );
        }
    }
    Err("it describes no module".into())
}

/// Each constant with its tag, by its index.
type Pool<'a> = Vec<&'a [u8]>;

fn constant<'a>(pool: &Pool<'a>, index: u16) -> Result<&'a [u8]> {
    let found = pool.get(usize::from(index)).filter(|constant| !constant.is_empty());
    Ok(found.ok_or_else(|| format!("it has no constant {index}"))?)
}

fn text<'a>(pool: &Pool<'a>, index: u16) -> Result<&'a [u8]> {
    match constant(pool, index)? {
        [UTF8, _, _, text @ ..] => Ok(text),
        _ => Err(format!("its constant {index} is no text").into()),
    }
}

#[derive(Clone, Copy, Default)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..count).ok_or("it is cut short")?)
    }

    fn number(&mut self) -> Result<u16> {
        Ok(u16::from_be_bytes(self.take(2)?.try_into()?))
    }

    fn pool(&mut self) -> Result<Pool<'a>> {
        let (count, mut pool) = (usize::from(self.number()?), vec![&[][..]]);
        while pool.len() < count {
            let mut ahead = *self;
            let tag = ahead.take(1)?[0];
            let size = match tag {
                UTF8 => 2 + usize::from(ahead.number()?),
                LONG | DOUBLE => 8,
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                _ => 4,
            };
            pool.push(self.take(1 + size)?);
            pool.extend(matches!(tag, LONG | DOUBLE).then_some(&[][..]));
        }
        Ok(pool)
    }

    /// Its name and its body.
    fn attribute(&mut self, pool: &Pool<'a>) -> Result<(&'a [u8], Reader<'a>)> {
        let name = text(pool, self.number()?)?;
        let length = u32::from_be_bytes(self.take(4)?.try_into()?);
        Ok((name, Reader(self.take(length as usize)?)))
    }
}

/// Copies parts of a class, and renumbers the constants that they name.
#[derive(Default)]
struct Copier<'a> {
    old: Pool<'a>,
    input: Reader<'a>,
    renumbered: HashMap<u16, u16>,
    pool: Vec<u8>,
    /// The highest index of the new pool.
    used: u16,
    output: Vec<u8>,
}

/// Copies one part of the grammar.
type Step<'a> = fn(&mut Copier<'a>) -> Result<()>;

impl<'a> Copier<'a> {
    fn class(&mut self) -> Result<()> {
        self.plain(2)?;
        self.indices(2)?;
        self.list(Self::index)?;
        self.filtered(Self::member)?;
        self.filtered(Self::member)?;
        self.filtered(Self::attribute)
    }

    fn member(&mut self) -> Result<bool> {
        let mut ahead = self.input;
        let (flags, name) = (ahead.number()?, text(&self.old, ahead.number()?)?);
        if flags & PRIVATE_SYNTHETIC == PRIVATE_SYNTHETIC || name == b"<clinit>" {
            ahead.take(2)?;
            (0..ahead.number()?).try_for_each(|_| ahead.attribute(&self.old).map(drop))?;
            self.input = ahead;
            return Ok(false);
        }
        self.plain(2)?;
        self.declaration().map(|()| true)
    }

    /// A name, a descriptor and attributes.
    fn declaration(&mut self) -> Result<()> {
        self.indices(2)?;
        self.filtered(Self::attribute)
    }

    fn attribute(&mut self) -> Result<bool> {
        let mut after = self.input;
        let copy_body = Self::grammar_of(after.attribute(&self.old)?.0);
        if let Some(copy_body) = copy_body {
            self.index()?;
            // What is kept of an attribute is all of it, but for the attributes of a record's components.
            self.plain(4)?;
            let start = self.output.len();
            copy_body(self)?;
            let length = (self.output.len() - start) as u32;
            self.output[start - 4..start].copy_from_slice(&length.to_be_bytes());
        }
        self.input = after;
        Ok(copy_body.is_some())
    }

    /// For the attributes that are kept.
    fn grammar_of(attribute: &[u8]) -> Option<Step<'a>> {
        Some(match attribute {
            b"Deprecated" | b"Synthetic" => |_| Ok(()),
            b"ConstantValue" | b"Signature" | b"NestHost" => Self::index,
            b"EnclosingMethod" => |copier| copier.indices(2),
            b"Exceptions" | b"NestMembers" | b"PermittedSubclasses" => |copier| copier.list(Self::index),
            b"InnerClasses" => {
                |copier| copier.list(|copier| copier.indices(3).and_then(|()| copier.plain(2)))
            }
            b"MethodParameters" => {
                |copier| copier.short_list(|copier| copier.index().and_then(|()| copier.plain(2)))
            }
            b"Record" => |copier| copier.list(Self::declaration),
            b"AnnotationDefault" => Self::element_value,
            b"RuntimeVisibleAnnotations" | b"RuntimeInvisibleAnnotations" => Self::annotations,
            b"RuntimeVisibleParameterAnnotations" | b"RuntimeInvisibleParameterAnnotations" => {
                |copier| copier.short_list(Self::annotations)
            }
            _ => return None,
        })
    }

    fn annotations(&mut self) -> Result<()> {
        self.list(Self::annotation)
    }

    fn annotation(&mut self) -> Result<()> {
        self.index()?;
        self.list(|copier| copier.index().and_then(|()| copier.element_value()))
    }

    fn element_value(&mut self) -> Result<()> {
        let tag = self.input.take(1)?[0];
        self.output.push(tag);
        match tag {
            b'e' => self.indices(2),
            b'@' => self.annotation(),
            b'[' => self.list(Self::element_value),
            _ => self.index(),
        }
    }

    /// A count of two bytes, and that many parts, of which each says whether it has been kept.
    fn filtered(&mut self, copy: fn(&mut Self) -> Result<bool>) -> Result<()> {
        let (start, mut kept) = (self.output.len(), 0);
        self.output.extend([0, 0]);
        for _ in 0..self.input.number()? {
            kept += u16::from(copy(self)?);
        }
        self.output[start..start + 2].copy_from_slice(&kept.to_be_bytes());
        Ok(())
    }

    fn list(&mut self, copy: Step<'a>) -> Result<()> {
        let count = self.input.number()?;
        self.output.extend(count.to_be_bytes());
        (0..count).try_for_each(|_| copy(self))
    }

    /// Its count has one byte.
    fn short_list(&mut self, copy: Step<'a>) -> Result<()> {
        let count = self.input.take(1)?[0];
        self.output.push(count);
        (0..count).try_for_each(|_| copy(self))
    }

    fn plain(&mut self, count: usize) -> Result<()> {
        self.output.extend_from_slice(self.input.take(count)?);
        Ok(())
    }

    fn indices(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.index())
    }

    fn index(&mut self) -> Result<()> {
        let old = self.input.number()?;
        let new = self.renumber(old)?;
        self.output.extend(new.to_be_bytes());
        Ok(())
    }

    /// Zero stands for no constant.
    fn renumber(&mut self, old: u16) -> Result<u16> {
        if let Some(&new) = self.renumbered.get(&old).or((old == 0).then_some(&0)) {
            return Ok(new);
        }
        let mut copy = constant(&self.old, old)?.to_vec();
        // The others that a declaration can name hold nothing but indices.
        if copy[0] > DOUBLE {
            for index in copy[1..].as_chunks_mut().0 {
                *index = self.renumber(u16::from_be_bytes(*index))?.to_be_bytes();
            }
        }
        let new = self.used + 1;
        self.used += if matches!(copy[0], LONG | DOUBLE) { 2 } else { 1 };
        self.pool.extend(copy);
        self.renumbered.insert(old, new);
        Ok(new)
    }
}
