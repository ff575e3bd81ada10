//! Reads the text that describes a test's program.
//!
//! ```text
//! class c64 LPoint; final extends LShape; implements LSized;     also: interface abstract library
//!   field x:I trusted                                                  uninitialized finalizer
//!   field ORIGIN:LPoint; static trusted                          also: volatile stable
//!   method m16 size()I registers 2                               also: static final private force_inline
//!     iget v0, v1, LPoint;->x:I                                        dont_inline linker leaf_native
//!     return v0
//! class c72 [I
//! object1 c64 +8=5                  an object, with what it holds at these offsets
//! object2 c72 length3 +16=7
//! object3 c64 links m16             what a linker calls for it
//! object64 +256=object1             the mirror of c64
//! ```
//!
//! `c8` is `java.lang.Object`, `c16` `Class` and `c24` `String`. Instance fields are laid out in order after
//! the superclass's, and static fields from offset 256, each aligned. A graph that is parsed belongs to `m8`.

use std::collections::BTreeMap;

use dalvik_abi::code::ObjectId;
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_dex::AccessFlags;

use crate::ir::Constant;
use crate::ir::text::parse_constant;

const BUILT_IN: &str = "
    class c8 Ljava/lang/Object; library
      method m1 <init>()V registers 1
        return-void
    class c16 Ljava/lang/Class; library final
    class c24 Ljava/lang/String; library final
    class c32 LTest;
      method m8 test()V static";
const FIRST_STATIC_OFFSET: u32 = 256;

/// The words of a declaration after its name.
#[derive(Clone, Default)]
pub struct Modifiers(Vec<String>);

impl Modifiers {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|each| each == word)
    }

    /// The word after each `keyword`.
    pub fn after<'a>(&'a self, keyword: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.windows(2).filter(move |pair| pair[0] == keyword).map(|pair| pair[1].as_str())
    }

    pub fn flags(&self) -> AccessFlags {
        let flags = self.0.iter().filter_map(|word| AccessFlags::from_name(&word.to_uppercase()));
        flags.fold(AccessFlags::empty(), AccessFlags::union)
    }
}

pub struct Class {
    pub descriptor: String,
    pub modifiers: Modifiers,
    pub superclass: Option<ClassWord>,
    pub fields: Vec<Field>,
    pub instance_end: u32,
}

pub struct Field {
    pub name: String,
    pub descriptor: String,
    pub modifiers: Modifiers,
    pub offset: u32,
    pub storage: Storage,
}

pub struct Method {
    pub holder: ClassWord,
    pub name: String,
    pub descriptor: String,
    pub modifiers: Modifiers,
    pub code: Vec<String>,
}

pub struct Object {
    pub class: ClassWord,
    pub length: Option<u32>,
    pub contents: BTreeMap<u32, Constant>,
    pub target: Option<MethodWord>,
}

#[derive(Default)]
pub struct Declarations {
    pub classes: BTreeMap<ClassWord, Class>,
    pub methods: BTreeMap<MethodWord, Method>,
    pub objects: BTreeMap<ObjectId, Object>,
}

pub fn number(prefix: &str, word: &str) -> Option<u32> {
    word.strip_prefix(prefix)?.parse().ok()
}

impl Declarations {
    pub fn read(text: &str) -> Self {
        let mut all = Self::default();
        let (mut class, mut method) = (ClassWord(0), MethodWord(0));
        for line in BUILT_IN.lines().chain(text.lines()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let modifiers = |rest: &[&str]| Modifiers(rest.iter().map(|&word| word.into()).collect());
            match words[..] {
                [] => {}
                ["class", word, descriptor, ref rest @ ..] => {
                    class = ClassWord(number("c", word).expect(line));
                    all.add_class(class, descriptor, modifiers(rest));
                }
                ["field", name, ref rest @ ..] => all.add_field(class, name, modifiers(rest)),
                ["method", word, signature, ref rest @ ..] => {
                    let (name, descriptor) = signature.split_at(signature.find('(').expect(line));
                    let (name, descriptor) = (name.into(), descriptor.into());
                    method = MethodWord(number("m", word).expect(line));
                    let declared =
                        Method { holder: class, name, descriptor, modifiers: modifiers(rest), code: vec![] };
                    all.methods.insert(method, declared);
                }
                [first, ref rest @ ..] => match number("object", first) {
                    Some(id) => _ = all.objects.insert(ObjectId(id), read_object(rest)),
                    None => all.methods.get_mut(&method).expect(line).code.push(line.trim().into()),
                },
            }
        }
        all
    }

    pub fn class_named(&self, descriptor: &[u8]) -> Option<ClassWord> {
        self.classes
            .iter()
            .find(|(_, class)| class.descriptor.as_bytes() == descriptor)
            .map(|(&word, _)| word)
    }

    fn add_class(&mut self, word: ClassWord, descriptor: &str, modifiers: Modifiers) {
        let superclass = modifiers.after("extends").next().unwrap_or("Ljava/lang/Object;");
        let superclass = self.class_named(superclass.as_bytes()).filter(|&superclass| superclass != word);
        let instance_end = superclass.map_or(8, |superclass| self.classes[&superclass].instance_end);
        let class =
            Class { descriptor: descriptor.into(), modifiers, superclass, fields: vec![], instance_end };
        self.classes.insert(word, class);
    }

    fn add_field(&mut self, class: ClassWord, declaration: &str, modifiers: Modifiers) {
        let class = self.classes.get_mut(&class).expect(declaration);
        let (name, descriptor) = declaration.split_once(':').expect(declaration);
        let storage = Storage::from_descriptor(descriptor.as_bytes()[0]).expect(declaration);
        let mut statics = class.fields.iter().filter(|field| field.modifiers.has("static"));
        let mut static_end =
            statics.next_back().map_or(FIRST_STATIC_OFFSET, |last| last.offset + last.storage.size());
        let end = if modifiers.has("static") { &mut static_end } else { &mut class.instance_end };
        let offset = end.next_multiple_of(storage.size());
        *end = offset + storage.size();
        class.fields.push(Field {
            name: name.into(),
            descriptor: descriptor.into(),
            modifiers,
            offset,
            storage,
        });
    }
}

fn read_object(words: &[&str]) -> Object {
    let find = |prefix| words.iter().find_map(|word| number(prefix, word));
    let content = |word: &&str| {
        let (offset, value) = word.split_once('=')?;
        Some((number("+", offset)?, parse_constant(value)?))
    };
    Object {
        class: ClassWord(find("c").unwrap_or(16)),
        length: find("length"),
        contents: words.iter().filter_map(content).collect(),
        target: find("m").map(MethodWord),
    }
}
