//! A class file's DEX, in the one form in which it is made, handed over and kept.
//!
//! That is the DEX file, then the index of the class's own definition, then whether all definitions are sound.

use std::sync::Arc;

use dalvik_dex::input::{InputError, Packed};
use dalvik_dex::read::ClassDef;
use dalvik_dex::{Bytes, DexError, DexFile, Origin, verify};
use dalvik_dexer::ClassFile;

use crate::{Key, Lessons, SearchPath, Shared};

pub struct Translation {
    pub lessons: Arc<Lessons>,
    /// That of the class itself. The others are of its lambdas.
    pub definition: ClassDef,
    /// Whether each of its classes has passed [`verify::class`].
    pub is_sound: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TranslationError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Dex(#[from] DexError),
    #[error("{0}: {1}")]
    ClassFile(Origin, dalvik_dexer::Error),
    #[error("{0}: the class has no valid name")]
    Name(Origin),
}

pub(crate) fn make(class_file: &Packed) -> Result<Bytes, TranslationError> {
    let (bytes, origin) = (class_file.expand()?, class_file.origin());
    let translate = || {
        let parsed = ClassFile::parse(&bytes)?;
        Ok((parsed.class.descriptor.clone(), dalvik_dex::write::write_file(&parsed.lower()?)?))
    };
    let (descriptor, dex) =
        translate().map_err(|cause| TranslationError::ClassFile(origin.clone(), cause))?;
    let file = DexFile::open(dex, origin.clone())?;
    let own =
        file.find_class(&descriptor).ok().flatten().ok_or_else(|| TranslationError::Name(origin.clone()))?;
    let is_sound = file.class_defs().all(|each| each.is_ok_and(|each| verify::class(&file, &each).is_ok()));
    Ok([file.bytes(), &own.index.to_le_bytes()[..], &[is_sound.into()]].concat().into())
}

impl Translation {
    pub(crate) fn open(
        made: Bytes,
        key: Key,
        origin: &Origin,
        path: Option<&Arc<SearchPath>>,
        shared: &Arc<Shared>,
    ) -> Result<Self, TranslationError> {
        let &[index @ .., is_sound]: &[u8; 5] = made.last_chunk().expect("`make` wrote these");
        let file = DexFile::open(made, origin.clone())?;
        Ok(Self {
            definition: file.class_def(u32::from_le_bytes(index))?,
            is_sound: is_sound != 0,
            lessons: Lessons::new(Arc::new(file), Some(key), path.cloned(), shared),
        })
    }
}
