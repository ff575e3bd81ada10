//! The file in which R8 or ProGuard records what it has renamed, moved and inlined.

mod parse;
mod retrace;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use dalvik_api::Result;
use dalvik_dex::{descriptor, mutf8};
use dalvik_engine::names::descriptor_for;
use rustc_hash::FxHashMap;

use crate::fault::Fault;

/// What R8 or ProGuard has renamed, moved and inlined. The default leaves every name as it is.
///
/// Classes are spelt as in Java, and signatures as descriptors.
pub struct Mapping(Parsed);

self_cell::self_cell!(
    /// Keeping the text saves a copy of each name in it.
    struct Parsed {
        owner: String,
        #[covariant]
        dependent: Entries,
    }
);

#[derive(Default)]
struct Entries<'a> {
    classes: Vec<ClassEntry<'a>>,
    by_original: FxHashMap<&'a str, usize>,
    by_obfuscated: FxHashMap<&'a str, usize>,
}

#[derive(Default)]
struct ClassEntry<'a> {
    original: &'a str,
    obfuscated: &'a str,
    source_file: Option<String>,
    fields: Vec<FieldEntry<'a>>,
    stretches: Vec<Stretch<'a>>,
}

struct FieldEntry<'a> {
    /// The class that it was moved from, or else its own.
    holder: &'a str,
    name: &'a str,
    original_type: &'a str,
    obfuscated: &'a str,
    /// Its descriptor now, if the optimizer has changed its type.
    residual: Option<String>,
}

/// Some lines of an obfuscated method, and the code that they came from.
#[derive(Default)]
struct Stretch<'a> {
    obfuscated: &'a str,
    lines: Option<RangeInclusive<u32>>,
    /// Inlined methods, innermost first, and then the method itself.
    sources: Vec<Source<'a>>,
    /// The method's descriptor now, if the optimizer has changed it. Only one of its stretches need say.
    residual: Option<String>,
    /// The method is code that several others had in common.
    is_outline: bool,
    /// Where this calls an outline: for each line of the outline, the line here that it stands for.
    outlined_lines: Vec<(u32, u32)>,
    /// For the descriptor of an exception, how many inner sources had not been entered when it is thrown here.
    unentered: Vec<(String, usize)>,
}

struct Source<'a> {
    holder: &'a str,
    name: &'a str,
    /// Joined by commas.
    parameters: &'a str,
    result: &'a str,
    lines: Option<RangeInclusive<u32>>,
    /// The compiler made it up, so no user knows it.
    is_synthesized: bool,
}

/// A method, by its names on one side of the mapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

/// Where a method of the source is now.
#[derive(Debug, PartialEq, Eq)]
pub struct Renamed {
    pub original: Member,
    pub obfuscated: Member,
}

fn descriptor_of(type_name: &str) -> String {
    mutf8::decode_lossy(&descriptor_for(type_name)).into_owned()
}

impl Source<'_> {
    fn member(&self) -> Member {
        let parameters = self.parameters.split(',').map(str::trim).filter(|name| !name.is_empty());
        let parameters: String = parameters.map(descriptor_of).collect();
        let descriptor = format!("({parameters}){}", descriptor_of(self.result));
        Member { class: self.holder.to_owned(), name: self.name.to_owned(), descriptor }
    }

    fn is_same_method(&self, other: &Self) -> bool {
        (self.holder, self.name, self.parameters, self.result)
            == (other.holder, other.name, other.parameters, other.result)
    }
}

impl<'a> Stretch<'a> {
    fn outermost(&self) -> &Source<'a> {
        self.sources.last().expect("a stretch is made with its first source")
    }

    /// Its sources, less a wrapper that the compiler has put round the method that the user wrote.
    fn written(&self) -> &[Source<'a>] {
        match &self.sources[..] {
            [inner @ .., wrapper] if wrapper.is_synthesized && !inner.is_empty() => inner,
            all => all,
        }
    }

    fn method(&self) -> &Source<'a> {
        &self.written()[self.written().len() - 1]
    }
}

impl Default for Mapping {
    fn default() -> Self {
        Self(Parsed::new(String::new(), |_| Entries::default()))
    }
}

impl fmt::Debug for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mapping").field("classes", &self.entries().classes.len()).finish()
    }
}

impl Mapping {
    /// Reads a `mapping.txt`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path).map_err(|cause| Fault::at(path.display(), cause))?;
        Ok(Self::parse(text).map_err(|cause| Fault::at(path.display(), cause))?)
    }

    /// Takes the contents of such a file.
    pub fn parse(text: impl Into<String>) -> Result<Self> {
        Ok(Self(Parsed::try_new(text.into(), |text| parse::entries(text)).map_err(Fault)?))
    }

    fn entries(&self) -> &Entries<'_> {
        self.0.borrow_dependent()
    }

    /// Whether it lists no class.
    pub fn is_empty(&self) -> bool {
        self.entries().classes.is_empty()
    }

    fn entry(&self, obfuscated: &str) -> Option<&ClassEntry<'_>> {
        self.entries().by_obfuscated.get(obfuscated).map(|&index| &self.entries().classes[index])
    }

    /// The name that a class had in the source.
    pub fn original_class<'a>(&'a self, obfuscated: &'a str) -> &'a str {
        self.entry(obfuscated).map_or(obfuscated, |class| class.original)
    }

    /// The name that a class of the source has now.
    pub fn obfuscated_class<'a>(&'a self, original: &'a str) -> &'a str {
        self.entries()
            .by_original
            .get(original)
            .map_or(original, |&index| self.entries().classes[index].obfuscated)
    }

    pub(crate) fn original_classes(&self) -> impl Iterator<Item = &str> {
        self.entries().classes.iter().map(|class| class.original)
    }

    pub(crate) fn original_descriptor(&self, obfuscated: &str) -> String {
        rename_classes(obfuscated, |name| self.original_class(name).to_owned())
    }

    pub(crate) fn obfuscated_descriptor(&self, original: &str) -> String {
        rename_classes(original, |name| self.obfuscated_class(name).to_owned())
    }

    fn descriptor_now(&self, class: &ClassEntry, stretch: &Stretch) -> String {
        let is_sibling = |other: &&Stretch| {
            other.obfuscated == stretch.obfuscated && other.outermost().is_same_method(stretch.outermost())
        };
        let residual = class.stretches.iter().filter(is_sibling).find_map(|other| other.residual.clone());
        residual.unwrap_or_else(|| self.obfuscated_descriptor(&stretch.outermost().member().descriptor))
    }

    /// The stretches of an obfuscated method. Older mappings do not say how a descriptor was changed, so if
    /// none has this one, or none is known, they are those of every method of that name.
    fn stretches(&self, class: &str, name: &str, descriptor: Option<&str>) -> Vec<&Stretch<'_>> {
        let Some(class) = self.entry(class) else { return Vec::new() };
        let named: Vec<_> = class.stretches.iter().filter(|stretch| stretch.obfuscated == name).collect();
        let mut exact = Vec::new();
        for method in named.chunk_by(|first, second| first.outermost().is_same_method(second.outermost())) {
            if descriptor.is_some_and(|descriptor| descriptor == self.descriptor_now(class, method[0])) {
                exact.extend(method);
            }
        }
        if exact.is_empty() { named } else { exact }
    }

    pub(crate) fn original_method(&self, obfuscated: &Member) -> Member {
        let Member { class, name, descriptor } = obfuscated;
        let stretches = self.stretches(class, name, Some(descriptor));
        let is_one = |first: &&&Stretch| {
            stretches.iter().all(|other| other.outermost().is_same_method(first.outermost()))
        };
        stretches.first().filter(is_one).map(|stretch| stretch.method().member()).unwrap_or_else(|| Member {
            class: self.original_class(class).to_owned(),
            name: name.clone(),
            descriptor: self.original_descriptor(descriptor),
        })
    }

    /// The methods that `class` declared under this name, wherever they are now.
    pub(crate) fn methods_named(&self, class: &str, name: &str) -> Vec<Renamed> {
        let is_wanted = |source: &Source| source.holder == class && source.name == name;
        let mut found =
            self.methods_where(|stretch| Some(stretch.outermost()).filter(|&source| is_wanted(source)));
        let wrapped =
            self.methods_where(|stretch| Some(stretch.method()).filter(|&source| is_wanted(source)));
        // A bridge that has a copy of the method in it does not count while the method itself is there.
        for method in wrapped {
            if found.iter().all(|known| known.original != method.original) {
                found.push(method);
            }
        }
        found
    }

    /// The methods into which one of that class and name has been inlined.
    pub(crate) fn hosts_of(&self, class: &str, name: &str) -> Vec<Renamed> {
        let is_wanted = |source: &Source| source.holder == class && source.name == name;
        self.methods_where(|stretch| stretch.sources.iter().any(is_wanted).then(|| stretch.method()))
    }

    fn methods_where<'a>(
        &'a self,
        choose: impl Fn(&'a Stretch<'a>) -> Option<&'a Source<'a>>,
    ) -> Vec<Renamed> {
        let mut found = Vec::new();
        for class in &self.entries().classes {
            for (stretch, source) in
                class.stretches.iter().filter_map(|stretch| Some((stretch, choose(stretch)?)))
            {
                let obfuscated = Member {
                    class: class.obfuscated.to_owned(),
                    name: stretch.obfuscated.to_owned(),
                    descriptor: self.descriptor_now(class, stretch),
                };
                if found.iter().all(|known: &Renamed| known.obfuscated != obfuscated) {
                    found.push(Renamed { original: source.member(), obfuscated });
                }
            }
        }
        found
    }

    /// The original names of the methods of a class, for suggestions.
    pub(crate) fn method_names(&self, class: &str) -> impl Iterator<Item = &str> {
        let entry = self.entries().by_original.get(class).map(|&index| &self.entries().classes[index]);
        entry.into_iter().flat_map(|class| &class.stretches).map(|stretch| stretch.method().name)
    }

    pub(crate) fn original_field(&self, Member { class, name, descriptor }: &Member) -> Member {
        let named: Vec<_> =
            self.entry(class).iter().flat_map(|it| &it.fields).filter(|it| it.obfuscated == name).collect();
        let has_type = |field: &&&FieldEntry| {
            *descriptor
                == field
                    .residual
                    .clone()
                    .unwrap_or_else(|| self.obfuscated_descriptor(&descriptor_of(field.original_type)))
        };
        let found = named.iter().find(has_type).or(named.first().filter(|_| named.len() == 1));
        Member {
            class: found.map_or(self.original_class(class), |field| field.holder).to_owned(),
            name: found.map_or(&**name, |field| field.name).to_owned(),
            descriptor: self.original_descriptor(descriptor),
        }
    }

    /// Where the field that `class` declared under this name is now.
    pub(crate) fn field_named(&self, class: &str, name: &str) -> Option<Member> {
        self.entries().classes.iter().find_map(|entry| {
            let field = entry.fields.iter().find(|field| field.holder == class && field.name == name)?;
            let mapped = || self.obfuscated_descriptor(&descriptor_of(field.original_type));
            Some(Member {
                class: entry.obfuscated.to_owned(),
                name: field.obfuscated.to_owned(),
                descriptor: field.residual.clone().unwrap_or_else(mapped),
            })
        })
    }
}

/// Renames each class in the descriptor of a type or a method.
fn rename_classes(descriptor: &str, rename: impl Fn(&str) -> String) -> String {
    let (mut renamed, mut rest) = (String::new(), descriptor);
    while let Some((before, after)) = rest.split_once('L')
        && let Some((class, after)) = after.split_once(';')
    {
        renamed += &format!("{before}L{};", rename(&class.replace('/', ".")).replace('.', "/"));
        rest = after;
    }
    renamed + rest
}

impl Member {
    pub fn of(method: &dalvik_core::Method) -> Self {
        Self::from_dex(method.class().descriptor(), method.name(), method.descriptor())
    }

    pub fn from_dex(class: &[u8], name: &[u8], signature: &[u8]) -> Self {
        let [name, signature] = [name, signature].map(|text| mutf8::decode_lossy(text).into_owned());
        Self { class: descriptor::java_name(class), name, descriptor: signature }
    }

    /// `La/b/C;->name(I)V`
    pub fn as_smali(&self) -> String {
        format!("L{};->{}{}", self.class.replace('.', "/"), self.name, self.descriptor)
    }

    /// `(int,a.b.D)`
    pub fn parameter_list(&self) -> String {
        let signature = mutf8::encode(&self.descriptor);
        let parameters: Vec<_> = descriptor::parameters(&signature).map(descriptor::java_name).collect();
        format!("({})", parameters.join(","))
    }

    pub fn result_type(&self) -> String {
        descriptor::java_name(descriptor::return_type(&mutf8::encode(&self.descriptor)))
    }

    /// `a.b.C.name`
    pub fn qualified_name(&self) -> String {
        format!("{}.{}", self.class, self.name)
    }
}
