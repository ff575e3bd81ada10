//! Reads class files. No input makes it panic.

mod annotations;
mod bytecode;
mod flow;
mod metadata;
mod pool;
mod reader;
mod verbatim;

use dalvik_dex::AccessFlags;
use dalvik_dex::descriptor::internal_name;
use dalvik_dex::model::{self, Field, MethodRef, Text};

pub(crate) use self::annotations::annotation;
pub(crate) use self::bytecode::invoke_virtual;
pub(crate) use self::pool::HANDLE_KINDS;
use self::pool::Pool;
use self::reader::Reader;
use crate::error::{Error, Fault, Result, VERSIONS};
use crate::stack_code::Body;

/// A parsed class, which may be edited before it is [lowered](ClassFile::lower).
#[derive(Clone, Debug)]
pub struct ClassFile {
    /// All but the methods and the nest. Fields are in their declared order.
    pub class: model::Class,
    /// In their declared order.
    pub methods: Vec<Method>,
    pub nest_host: Option<Text>,
    pub nest_members: Vec<Text>,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// All but the code.
    pub declaration: model::Method,
    pub(crate) body: Option<Body>,
}

/// What a launcher needs to know of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Such as `java/lang/String`, in MUTF-8.
    pub name: Vec<u8>,
    /// Whether it declares `public static void main(String[])`.
    pub has_main: bool,
    /// Whether it declares a `main` that Java 25 would run: not private, and with those parameters or none.
    pub has_any_main: bool,
}

/// A `provides` clause of a module, with classes as descriptors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Service {
    pub interface: Text,
    pub providers: Vec<Text>,
}

/// The parts of a class file, found but not yet understood.
struct Outline<'a> {
    pool: Pool<'a>,
    access: u16,
    this: u16,
    superclass: u16,
    interfaces: Vec<u16>,
    fields: Vec<RawMember<'a>>,
    methods: Vec<RawMember<'a>>,
    attributes: Attributes<'a>,
}

struct RawMember<'a> {
    access: AccessFlags,
    name: u16,
    descriptor: u16,
    attributes: Attributes<'a>,
}

struct Attributes<'a>(Vec<(&'a [u8], Reader<'a>)>);

const CLASS_FLAGS: u16 = 0x7611;
const FIELD_FLAGS: u32 = 0x50df;
const METHOD_FLAGS: u32 = 0x1dff;
const MODULE_FLAG: u16 = 0x8000;

/// Reads no more of the class file than the summary needs.
pub fn summarize(class_file: &[u8]) -> Result<Summary, Error> {
    let Outline { pool, this, methods, .. } = Outline::read(class_file)?;
    let mains = |descriptor: &'static [u8]| {
        let pool = &pool;
        methods.iter().filter(move |method| {
            pool.raw(method.name) == Ok(b"main") && pool.raw(method.descriptor) == Ok(descriptor)
        })
    };
    let with_arguments = || mains(b"([Ljava/lang/String;)V");
    Ok(Summary {
        name: internal_name(&pool.class(this)?).to_vec(),
        has_main: with_arguments()
            .any(|main| main.access.contains(AccessFlags::PUBLIC | AccessFlags::STATIC)),
        has_any_main: with_arguments()
            .chain(mains(b"()V"))
            .any(|main| !main.access.contains(AccessFlags::PRIVATE)),
    })
}

/// The services that a `module-info.class` provides.
pub fn module_services(module_info: &[u8]) -> Result<Vec<Service>, Error> {
    let Outline { pool, attributes, .. } = Outline::read(module_info)?;
    let mut module = attributes.find("Module").ok_or(Fault::Invalid("the file describes no module"))?;
    module.bytes(6)?;
    module.list(|requirement| requirement.bytes(6))?;
    for _exports_then_opens in 0..2 {
        module.list(|package| package.bytes(4).and_then(|_| package.list(Reader::u16)))?;
    }
    let _uses = module.list(Reader::u16)?;
    Ok(module.list(|service| {
        Ok(Service { interface: pool.class(service.u16()?)?, providers: class_list(&pool, service)? })
    })?)
}

impl ClassFile {
    pub fn parse(class_file: &[u8]) -> Result<ClassFile, Error> {
        Outline::read(class_file)?.class()
    }

    /// Parses the file as if each string of its constant pool were what `rename` makes of it, if anything.
    pub fn parse_renamed(
        class_file: &[u8],
        rename: impl Fn(&[u8]) -> Option<Vec<u8>>,
    ) -> Result<ClassFile, Error> {
        let mut outline = Outline::read(class_file)?;
        outline.pool.rename(rename);
        outline.class()
    }
}

impl Method {
    pub(crate) fn new(name: impl Into<Text>, proto: model::Proto, access: AccessFlags, body: Body) -> Method {
        Method { declaration: model::Method::new(name.into(), proto, access, None), body: Some(body) }
    }

    pub fn has_body(&self) -> bool {
        self.body.is_some()
    }

    /// Whether it has the name and prototype.
    pub fn is(&self, name: &Text, proto: &model::Proto) -> bool {
        self.declaration.name == *name && self.declaration.proto == *proto
    }

    /// Makes it a private, synthetic method of another name.
    pub fn make_private(&mut self, name: Text) {
        let declaration = &mut self.declaration;
        declaration.name = name;
        declaration.access -= AccessFlags::PUBLIC | AccessFlags::PROTECTED;
        declaration.access |= AccessFlags::PRIVATE | AccessFlags::SYNTHETIC;
    }

    /// Makes it run the code of `next` where it would have returned. Neither may take or return anything.
    pub fn continue_with(&mut self, next: Method) {
        if let (Some(body), Some(next)) = (&mut self.body, next.body) {
            body.continue_with(next);
        }
    }

    pub(crate) fn reference(&self, class: &Text) -> MethodRef {
        MethodRef::new(class.clone(), self.declaration.name.clone(), self.declaration.proto.clone())
    }

    pub(crate) fn error(&self, class: &Text, fault: Fault) -> Error {
        match fault {
            // The fault is in the pool, whichever method came upon it.
            Fault::Constant { .. } => Error::Format(fault),
            _ => Error::Code { method: self.reference(class).to_string(), fault },
        }
    }
}

impl<'a> Outline<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let reader = &mut Reader::new(bytes);
        if reader.u32() != Ok(0xcafe_babe) {
            return Err(Fault::Magic.into());
        }
        let (_minor, major) = (reader.u16()?, reader.u16()?);
        if !VERSIONS.contains(&major) {
            return Err(Error::Version(major));
        }
        let mut pool = Pool::read(reader, major)?;
        let (access, this, superclass) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let interfaces = reader.list(Reader::u16)?;
        let fields = reader.list(|reader| RawMember::read(reader, &pool, FIELD_FLAGS))?;
        let methods = reader.list(|reader| RawMember::read(reader, &pool, METHOD_FLAGS))?;
        let attributes = Attributes::read(reader, &pool)?;
        if let Some(mut table) = attributes.find("BootstrapMethods") {
            pool.bootstraps = table.list(|method| Ok((method.u16()?, method.list(Reader::u16)?)))?;
        }
        Ok(Self { pool, access, this, superclass, interfaces, fields, methods, attributes })
    }

    fn class(&self) -> Result<ClassFile, Error> {
        let Outline { pool, attributes, .. } = self;
        let descriptor = pool.class(self.this)?;
        if self.access & MODULE_FLAG != 0 || descriptor.starts_with(b"[") {
            return Err(Fault::Invalid("the file defines no class").into());
        }
        let mut access = AccessFlags::from_bits_retain((self.access & CLASS_FLAGS).into());
        if access.contains(AccessFlags::INTERFACE) {
            // Compilers before Java 6 could leave it out.
            access |= AccessFlags::ABSTRACT;
        }
        let superclass = optional(self.superclass, |index| pool.class(index))?;
        let mut class = model::Class::new(descriptor, access, superclass);
        class.interfaces = self.interfaces.iter().map(|&index| pool.class(index)).collect::<Result<_>>()?;
        class.source_file = attributes.parse("SourceFile", |file| pool.text(file.u16()?))?;
        class.annotations = metadata::of_class(self, &class.descriptor)?;
        class.fields = self.fields.iter().map(|field| field.field(pool)).collect::<Result<_>>()?;
        let methods = self.methods.iter().map(|method| method.method(pool, &class.descriptor));
        Ok(ClassFile {
            methods: methods.collect::<Result<_, _>>()?,
            class,
            nest_host: attributes.parse("NestHost", |host| pool.class(host.u16()?))?,
            nest_members: attributes.parse("NestMembers", |list| class_list(pool, list))?.unwrap_or_default(),
        })
    }
}

impl<'a> RawMember<'a> {
    fn read(reader: &mut Reader<'a>, pool: &Pool<'a>, flags: u32) -> Result<Self> {
        let access = AccessFlags::from_bits_retain(u32::from(reader.u16()?) & flags);
        let (name, descriptor) = (reader.u16()?, reader.u16()?);
        Ok(Self { access, name, descriptor, attributes: Attributes::read(reader, pool)? })
    }

    fn field(&self, pool: &Pool) -> Result<Field> {
        let mut field =
            Field::new(pool.member_name(self.name)?, pool.field_type(self.descriptor)?, self.access);
        field.annotations = metadata::of_member(pool, &self.attributes)?;
        if self.access.is_static() {
            field.initial_value = self
                .attributes
                .parse("ConstantValue", |value| pool.value(value.u16()?, &field.descriptor))?;
        }
        Ok(field)
    }

    fn method(&self, pool: &Pool<'a>, class: &Text) -> Result<Method, Error> {
        let name = pool.member_name(self.name)?;
        // The JVM ignores an initializer's own flags.
        let access = if *name == *b"<clinit>" { AccessFlags::STATIC } else { self.access };
        let mut declaration = model::Method::new(name, pool.proto(self.descriptor)?, access, None);
        declaration.annotations = metadata::of_method(pool, &self.attributes)?;
        declaration.parameter_annotations = annotations::of_parameters(pool, &self.attributes);
        let mut method = Method { declaration, body: None };
        let body = self.attributes.parse("Code", |code| flow::read_code(code, pool));
        method.body = body.map_err(|fault| method.error(class, fault))?;
        if method.has_body() == access.intersects(AccessFlags::ABSTRACT | AccessFlags::NATIVE) {
            return Err(Fault::Invalid("a method must have code unless it is abstract or native").into());
        }
        Ok(method)
    }
}

impl<'a> Attributes<'a> {
    fn read(reader: &mut Reader<'a>, pool: &Pool<'a>) -> Result<Self> {
        let mut all = reader.list(|reader| Ok((pool.raw(reader.u16()?)?, Reader::new(reader.blob()?))))?;
        all.retain(|(name, _)| pool.version >= first_version_with(name));
        Ok(Self(all))
    }

    fn all(&self, name: &str) -> impl Iterator<Item = Reader<'a>> {
        self.0.iter().filter(move |(key, _)| *key == name.as_bytes()).map(|&(_, contents)| contents)
    }

    fn find(&self, name: &str) -> Option<Reader<'a>> {
        self.all(name).next()
    }

    fn parse<T>(&self, name: &str, parse: impl FnOnce(&mut Reader<'a>) -> Result<T>) -> Result<Option<T>> {
        self.find(name).map(|mut contents| parse(&mut contents)).transpose()
    }
}

/// In an older file the attribute means nothing, and may hold anything.
fn first_version_with(attribute: &[u8]) -> u16 {
    match attribute {
        b"Signature" | b"EnclosingMethod" | b"AnnotationDefault" => 49,
        b"RuntimeVisibleAnnotations" | b"RuntimeVisibleParameterAnnotations" => 49,
        b"RuntimeVisibleTypeAnnotations" => 49,
        b"BootstrapMethods" => 51,
        b"NestHost" | b"NestMembers" => 55,
        b"Record" => 60,
        b"PermittedSubclasses" => 61,
        _ => 0,
    }
}

/// Index 0 stands for no constant.
fn optional<T>(index: u16, constant: impl FnOnce(u16) -> Result<T>) -> Result<Option<T>> {
    (index != 0).then(|| constant(index)).transpose()
}

fn class_list(pool: &Pool, reader: &mut Reader) -> Result<Vec<Text>> {
    reader.list(|reader| pool.class(reader.u16()?))
}
