//! Builds class files that `javac` would not write.

/// A class `T`.
pub struct Assembler {
    version: u16,
    pool: Vec<u8>,
    pool_count: u16,
    methods: Vec<Vec<u8>>,
    bootstraps: Vec<Vec<u8>>,
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn list(items: &[Vec<u8>]) -> Vec<u8> {
    [words(&[items.len() as u16]), items.concat()].concat()
}

impl Assembler {
    pub fn new(version: u16) -> Self {
        Self { version, pool: Vec::new(), pool_count: 1, methods: Vec::new(), bootstraps: Vec::new() }
    }

    fn constant(&mut self, tag: u8, contents: &[u8]) -> u16 {
        self.pool.push(tag);
        self.pool.extend(contents);
        self.pool_count += 1;
        self.pool_count - 1
    }

    fn text(&mut self, text: &str) -> u16 {
        self.constant(1, &[&words(&[text.len() as u16]), text.as_bytes()].concat())
    }

    fn named(&mut self, tag: u8, text: &str) -> u16 {
        let text = self.text(text);
        self.constant(tag, &words(&[text]))
    }

    pub fn class(&mut self, name: &str) -> u16 {
        self.named(7, name)
    }

    pub fn string(&mut self, text: &str) -> u16 {
        self.named(8, text)
    }

    pub fn int(&mut self, value: i32) -> u16 {
        self.constant(3, &value.to_be_bytes())
    }

    fn member(&mut self, tag: u8, owner: u16, name: &str, descriptor: &str) -> u16 {
        let parts = [self.text(name), self.text(descriptor)];
        let name_and_type = self.constant(12, &words(&parts));
        self.constant(tag, &words(&[owner, name_and_type]))
    }

    pub fn method_ref(&mut self, class: &str, name: &str, descriptor: &str) -> u16 {
        let class = self.class(class);
        self.member(10, class, name, descriptor)
    }

    /// Of a static method whose prototype does not matter.
    pub fn handle(&mut self, class: &str, name: &str) -> u16 {
        let [high, low] = self.method_ref(class, name, "()Ljava/lang/Object;").to_be_bytes();
        self.constant(15, &[6, high, low])
    }

    /// A call site if `descriptor` is a method's, and else a dynamic constant.
    pub fn dynamic(&mut self, bootstrap: u16, arguments: &[u16], descriptor: &str) -> u16 {
        self.named_dynamic(bootstrap, arguments, "name", descriptor)
    }

    pub fn named_dynamic(&mut self, bootstrap: u16, arguments: &[u16], name: &str, descriptor: &str) -> u16 {
        self.bootstraps.push([words(&[bootstrap, arguments.len() as u16]), words(arguments)].concat());
        let tag = if descriptor.starts_with('(') { 18 } else { 17 };
        self.member(tag, self.bootstraps.len() as u16 - 1, name, descriptor)
    }

    fn attribute(&mut self, name: &str, contents: &[u8]) -> Vec<u8> {
        [&words(&[self.text(name)]), &(contents.len() as u32).to_be_bytes()[..], contents].concat()
    }

    /// Each handler is a start, an end and a target, and catches everything.
    pub fn method(&mut self, flags: u16, name: &str, descriptor: &str, code: &[u8], handlers: &[[u16; 3]]) {
        let handlers: Vec<_> =
            handlers.iter().map(|&[start, end, target]| words(&[start, end, target, 0])).collect();
        let contents = [&words(&[16, 16, 0, code.len() as u16]), code, &list(&handlers), &list(&[])].concat();
        let header = words(&[flags, self.text(name), self.text(descriptor)]);
        let code = self.attribute("Code", &contents);
        self.methods.push([header, list(&[code])].concat());
    }

    /// Adds the static method `run`, and returns the file.
    pub fn run(mut self, descriptor: &str, code: &[u8], handlers: &[[u16; 3]]) -> Vec<u8> {
        self.method(0x8, "run", descriptor, code, handlers);
        let header = words(&[0x21, self.class("T"), self.class("java/lang/Object"), 0, 0]);
        let bootstraps = self.attribute("BootstrapMethods", &list(&self.bootstraps));
        let start = words(&[0xcafe, 0xbabe, 0, self.version, self.pool_count]);
        [start, self.pool, header, list(&self.methods), list(&[bootstraps])].concat()
    }
}

pub mod opcodes {
    pub const ACONST_NULL: u8 = 1;
    pub const ICONST_0: u8 = 3;
    pub const LDC: u8 = 18;
    pub const ILOAD_0: u8 = 26;
    pub const ILOAD_1: u8 = 27;
    pub const ILOAD_2: u8 = 28;
    pub const ALOAD_0: u8 = 42;
    pub const BALOAD: u8 = 51;
    pub const ASTORE_1: u8 = 76;
    pub const POP: u8 = 87;
    pub const SWAP: u8 = 95;
    pub const IADD: u8 = 96;
    pub const ISUB: u8 = 100;
    pub const IDIV: u8 = 108;
    pub const IINC: u8 = 132;
    pub const IFNE: u8 = 154;
    pub const GOTO: u8 = 167;
    pub const JSR: u8 = 168;
    pub const RET: u8 = 169;
    pub const IRETURN: u8 = 172;
    pub const ARETURN: u8 = 176;
    pub const RETURN: u8 = 177;
    pub const INVOKESPECIAL: u8 = 183;
    pub const INVOKEDYNAMIC: u8 = 186;
}
