//! How operations and constants are spelt: each printer beside its parser.

use dalvik_abi::code::{Failure, ObjectId};
use dalvik_abi::{ClassWord, MethodWord, RuntimeCheck, Storage};

use crate::ir::*;

const STORAGES: [(Storage, &str); 9] = [
    (Storage::Boolean, "boolean"),
    (Storage::Byte, "byte"),
    (Storage::Char, "char"),
    (Storage::Short, "short"),
    (Storage::Int, "int"),
    (Storage::Float, "float"),
    (Storage::Long, "long"),
    (Storage::Double, "double"),
    (Storage::Reference, "ref"),
];

/// By [`RuntimeCheck`].
const EXCEPTIONS: [&str; 5] = ["null_pointer", "index", "division", "class_cast", "array_store"];

const FAILURES: [(Failure, &str); 14] = [
    (Failure::Check(RuntimeCheck::Null), "!null"),
    (Failure::Check(RuntimeCheck::Bounds), "!bounds"),
    (Failure::Check(RuntimeCheck::Zero), "!zero"),
    (Failure::Check(RuntimeCheck::Cast), "!cast"),
    (Failure::Check(RuntimeCheck::Store), "!store"),
    (Failure::ReceiverClass, "!receiver"),
    (Failure::Unreached, "!unreached"),
    (Failure::Unresolved, "!unresolved"),
    (Failure::Exception, "!exception"),
    (Failure::HoistedGuard, "!hoisted"),
    (Failure::Intrinsic, "!intrinsic"),
    (Failure::RareError, "!rare_error"),
    (Failure::Forced, "!forced"),
    (Failure::LongLoop, "!long_loop"),
];

const PLACES: [(Place, &str); 5] = [
    (Place::Element, "element"),
    (Place::Bytes, "bytes"),
    (Place::Raw, "raw"),
    (Place::RawBytes, "raw_bytes"),
    (Place::Absolute, "absolute"),
];

/// The operations that are spelt as one fixed word.
const PLAIN_OPS: [(Op, &str); 27] = [
    (Op::Phi, "phi"),
    (Op::OpenPhi, "open_phi"),
    (Op::CaughtException, "caught_exception"),
    (Op::Refine, "refine"),
    (Op::FusedMultiplyAdd, "fma"),
    (Op::Convert, "convert"),
    (Op::Bitcast, "bitcast"),
    (Op::ThreeWay { unordered: 0 }, "cmp"),
    (Op::ThreeWay { unordered: -1 }, "cmpl"),
    (Op::ThreeWay { unordered: 1 }, "cmpg"),
    (Op::ClassOf, "class_of"),
    (Op::ArrayLength, "length"),
    (Op::IsSubtype, "is_subtype"),
    (Op::CurrentThread, "current_thread"),
    (Op::NewArrayOfClass, "new_array_of_class"),
    (Op::Fence { full: true }, "full_fence"),
    (Op::Fence { full: false }, "fence"),
    (Op::MonitorEnter, "monitor_enter"),
    (Op::MonitorExit, "monitor_exit"),
    (Op::Poll, "poll"),
    (Op::Checkpoint, "checkpoint"),
    (Op::KeepAlive, "keep_alive"),
    (Op::Jump, "jump"),
    (Op::Try, "try"),
    (Op::Return, "return"),
    (Op::Throw, "throw"),
    (Op::Switch(SwitchId::UNSET), "switch"),
];

const PLAIN_CHECKS: [(Check, &str); 4] = [
    (Check::NotNull, "check_null"),
    (Check::Bounds, "check_bounds"),
    (Check::NonZero, "check_nonzero"),
    (Check::Store, "check_store"),
];

const PLAIN_VECTOR_OPS: [(Vector, &str); 10] = [
    (Vector::Load, "load"),
    (Vector::Store, "store"),
    (Vector::Splat, "splat"),
    (Vector::Indices, "indices"),
    (Vector::First, "first"),
    (Vector::UpperHalf, "upper_half"),
    (Vector::MultiplyHalves { is_signed: true }, "mul_halves"),
    (Vector::MultiplyHalves { is_signed: false }, "umul_halves"),
    (Vector::FusedMultiplyAdd, "fma"),
    (Vector::MultiplyAddPairs, "mul_add_pairs"),
];

fn word_for<T: PartialEq>(table: &[(T, &'static str)], wanted: T) -> &'static str {
    table.iter().find(|(item, _)| *item == wanted).map_or("?", |&(_, word)| word)
}

fn named<T: Copy>(table: &[(T, &str)], wanted: &str) -> Option<T> {
    table.iter().find(|(_, word)| *word == wanted).map(|&(item, _)| item)
}

/// The number in a word such as `c64`.
pub fn numbered<T: std::str::FromStr>(prefix: &str, word: &str) -> Option<T> {
    word.strip_prefix(prefix)?.parse().ok()
}

pub fn storage_word(storage: Storage) -> &'static str {
    word_for(&STORAGES, storage)
}

pub fn parse_storage(word: &str) -> Option<Storage> {
    named(&STORAGES, word)
}

fn check_of_exception(word: &str) -> Option<RuntimeCheck> {
    RuntimeCheck::ALL.into_iter().find(|&check| EXCEPTIONS[check as usize] == word)
}

pub fn parse_failure(word: &str) -> Option<Failure> {
    named(&FAILURES, word)
}

pub fn parse_class(word: &str) -> Option<ClassWord> {
    numbered("c", word).map(ClassWord)
}

pub fn constant_word(constant: Constant) -> String {
    match constant {
        Constant::Int(number) => number.to_string(),
        Constant::Long(number) => format!("{number}L"),
        Constant::Float(bits) if f32::from_bits(bits).is_nan() => format!("float#{bits}"),
        Constant::Double(bits) if f64::from_bits(bits).is_nan() => format!("double#{bits}"),
        Constant::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
        Constant::Double(bits) => format!("{:?}d", f64::from_bits(bits)),
        Constant::Null => "null".into(),
        Constant::Object(object) => format!("object{}", object.0),
        Constant::Class(class) => format!("c{}", class.0),
    }
}

pub fn parse_constant(word: &str) -> Option<Constant> {
    (word.parse().ok().map(Constant::Int))
        .or_else(|| (word == "null").then_some(Constant::Null))
        .or_else(|| word.strip_suffix('L')?.parse().ok().map(Constant::Long))
        .or_else(|| word.strip_suffix('f')?.parse().ok().map(Constant::float))
        .or_else(|| word.strip_suffix('d')?.parse().ok().map(Constant::double))
        .or_else(|| numbered("float#", word).map(Constant::Float))
        .or_else(|| numbered("double#", word).map(Constant::Double))
        .or_else(|| numbered("object", word).map(|id| Constant::Object(ObjectId(id))))
        .or_else(|| parse_class(word).map(Constant::Class))
}

fn test_word(test: TypeTest) -> String {
    match test.strategy {
        SubtypeStrategy::Exact => format!("c{}/exact", test.class.0),
        SubtypeStrategy::Display { offset } => format!("c{}/display{offset}", test.class.0),
        SubtypeStrategy::Hashed { key } => format!("c{}/key{key}", test.class.0),
    }
}

fn parse_test(word: &str) -> Option<TypeTest> {
    let (class, strategy) = word.split_once('/')?;
    let strategy = (numbered("display", strategy).map(|offset| SubtypeStrategy::Display { offset }))
        .or_else(|| numbered("key", strategy).map(|key| SubtypeStrategy::Hashed { key }))
        .or_else(|| (strategy == "exact").then_some(SubtypeStrategy::Exact))?;
    Some(TypeTest { class: parse_class(class)?, strategy })
}

fn access_words(access: Access) -> String {
    let place = match access.place {
        Place::Field { holder, offset } => format!("c{}+{offset}", holder.0),
        Place::Metadata { offset } => format!("metadata+{offset}"),
        place => word_for(&PLACES, place).into(),
    };
    match access.semantics {
        Semantics::Plain => format!("{} {place}", storage_word(access.storage)),
        semantics => format!("{semantics} {} {place}", storage_word(access.storage)),
    }
}

/// The words that are left on a line.
pub struct Words<'a>(pub &'a [&'a str]);

impl<'a> Words<'a> {
    /// Takes the next word if it parses.
    pub fn take<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let parsed = parse(self.0.first()?)?;
        self.0 = &self.0[1..];
        Some(parsed)
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        self.expect(wanted).is_some()
    }

    pub fn expect(&mut self, wanted: &str) -> Option<()> {
        self.take(|word| (word == wanted).then_some(()))
    }

    pub fn number<T: std::str::FromStr>(&mut self, prefix: &str) -> Option<T> {
        self.take(|word| numbered(prefix, word))
    }

    fn access(&mut self) -> Option<Access> {
        let semantics = self.take(Semantics::from_name).unwrap_or(Semantics::Plain);
        let storage = self.take(parse_storage)?;
        let place = self.take(|word| match word.split_once('+') {
            Some(("metadata", offset)) => Some(Place::Metadata { offset: offset.parse().ok()? }),
            Some((holder, offset)) => {
                Some(Place::Field { holder: parse_class(holder)?, offset: offset.parse().ok()? })
            }
            None => named(&PLACES, word),
        })?;
        Some(Access { place, storage, semantics })
    }

    fn callee(&mut self) -> Option<Callee> {
        let method = MethodWord(self.number("m")?);
        let dispatch = if self.eat("interface") {
            let interface = self.take(parse_class)?;
            Dispatch::Interface { interface, key: self.number("key")?, slot: self.number("slot")? }
        } else if self.eat("computed") {
            Dispatch::Computed
        } else {
            self.number("slot").map_or(Dispatch::Direct, |slot| Dispatch::Virtual { slot })
        };
        Some(Callee { method, dispatch })
    }

    fn vector(&mut self) -> Option<Op> {
        let (element, count) = self.take(|word| word.split_once('*'))?;
        let lanes = Lanes { element: parse_storage(element)?, count: count.parse().ok()? };
        let op = match self.take(Some)? {
            "mask" => Vector::Mask(self.take(Condition::from_name)?),
            "from" => Vector::Convert(self.take(parse_storage)?),
            name => named(&PLAIN_VECTOR_OPS, name)
                .or_else(|| Unary::from_name(name).map(Vector::Unary))
                .or_else(|| Binary::from_name(name).map(Vector::Binary))?,
        };
        Some(Op::Vector(op, lanes))
    }

    fn check(&mut self, check: Check) -> Op {
        Op::Check(check, self.take(parse_failure).unwrap_or(check.usual_failure()))
    }

    pub fn op(&mut self) -> Option<Op> {
        let name = self.take(Some)?;
        Some(match name {
            "interpreter_register" => Op::InterpreterRegister(self.number("r")?),
            "narrow" => Op::Narrow(self.take(parse_storage)?),
            "compare" => Op::Compare(self.take(Condition::from_name)?),
            "select" => Op::Select(self.take(Condition::from_name)?),
            "branch" => Op::Branch(self.take(Condition::from_name)?),
            "guard" => {
                self.take(Condition::from_name).map(|condition| self.check(Check::Holds(condition)))?
            }
            "check_cast" => self.take(parse_test).map(|test| self.check(Check::Cast(test)))?,
            "check_class" => self.take(parse_class).map(|class| self.check(Check::Class(class)))?,
            "instance_of" => Op::InstanceOf(self.take(parse_test)?),
            "vector" => self.vector()?,
            "load" => Op::Load(self.access()?),
            "store" => Op::Store(self.access()?),
            "new" => Op::NewInstance(Instance {
                class: self.take(parse_class)?,
                size: self.number("size")?,
                is_slow: self.eat("slow"),
            }),
            "new_array" => {
                Op::NewArray { class: self.take(parse_class)?, element: self.take(parse_storage)? }
            }
            "new_exception" => Op::NewException(self.take(check_of_exception)?),
            "initialize" => Op::InitializeClass(self.take(parse_class)?),
            "call" => Op::Call(self.callee()?),
            "leaf_call" => {
                Op::LeafCall(Leaf { address: self.number("@")?, effect: self.take(LeafEffect::from_name)? })
            }
            "kernel" => Op::Kernel(self.take(Kernel::from_name)?, self.take(parse_storage)?),
            "count" => Op::Count { counter: self.number("@")? },
            "count_to_limit" => Op::CountToLimit { counter: self.number("@")?, limit: self.number("@")? },
            "profile_receiver" => Op::ProfileReceiver { cell: self.number("@")? },
            "deoptimize" => Op::Deoptimize(self.take(parse_failure)?),
            _ => named(&PLAIN_OPS, name)
                .or_else(|| Unary::from_name(name).map(Op::Unary))
                .or_else(|| Binary::from_name(name).map(Op::Binary))
                .or_else(|| named(&PLAIN_CHECKS, name).map(|check| self.check(check)))
                .or_else(|| Some(Op::Atomic(Atomic::from_name(name)?, self.access()?)))?,
        })
    }
}

/// An operation without its inputs.
pub fn op_words(op: Op) -> String {
    match op {
        Op::Constant(constant) => constant_word(constant),
        Op::State(_) => "state".into(),
        Op::Removed(_) => "removed".into(),
        Op::Parameter(position) => format!("parameter {position}"),
        Op::InterpreterRegister(register) => format!("interpreter_register r{register}"),
        Op::Unary(op) => op.to_string(),
        Op::Binary(op) => op.to_string(),
        Op::Narrow(storage) => format!("narrow {}", storage_word(storage)),
        Op::Compare(condition) => format!("compare {condition}"),
        Op::Select(condition) => format!("select {condition}"),
        Op::Branch(condition) => format!("branch {condition}"),
        Op::Check(check, failure) => {
            let words = match check {
                Check::Cast(test) => format!("check_cast {}", test_word(test)),
                Check::Class(class) => format!("check_class c{}", class.0),
                Check::Holds(condition) => format!("guard {condition}"),
                _ => word_for(&PLAIN_CHECKS, check).into(),
            };
            if failure == check.usual_failure() {
                words
            } else {
                format!("{words} {}", word_for(&FAILURES, failure))
            }
        }
        Op::InstanceOf(test) => format!("instance_of {}", test_word(test)),
        Op::Vector(op, lanes) => {
            let name = match op {
                Vector::Unary(op) => op.to_string(),
                Vector::Binary(op) => op.to_string(),
                Vector::Mask(condition) => format!("mask {condition}"),
                Vector::Convert(from) => format!("from {}", storage_word(from)),
                _ => word_for(&PLAIN_VECTOR_OPS, op).into(),
            };
            format!("vector {}*{} {name}", storage_word(lanes.element), lanes.count)
        }
        Op::Load(access) => format!("load {}", access_words(access)),
        Op::Store(access) => format!("store {}", access_words(access)),
        Op::Atomic(op, access) => format!("{op} {}", access_words(access)),
        Op::NewInstance(Instance { class, size, is_slow }) => {
            format!("new c{} size{size}{}", class.0, if is_slow { " slow" } else { "" })
        }
        Op::NewArray { class, element } => format!("new_array c{} {}", class.0, storage_word(element)),
        Op::NewException(check) => format!("new_exception {}", EXCEPTIONS[check as usize]),
        Op::InitializeClass(class) => format!("initialize c{}", class.0),
        Op::Call(Callee { method: MethodWord(method), dispatch }) => match dispatch {
            Dispatch::Direct => format!("call m{method}"),
            Dispatch::Computed => format!("call m{method} computed"),
            Dispatch::Virtual { slot } => format!("call m{method} slot{slot}"),
            Dispatch::Interface { interface, key, slot } => {
                format!("call m{method} interface c{} key{key} slot{slot}", interface.0)
            }
        },
        Op::LeafCall(Leaf { address, effect }) => format!("leaf_call @{address} {effect}"),
        Op::Kernel(kernel, elements) => format!("kernel {kernel} {}", storage_word(elements)),
        Op::Count { counter } => format!("count @{counter}"),
        Op::CountToLimit { counter, limit } => format!("count_to_limit @{counter} @{limit}"),
        Op::ProfileReceiver { cell } => format!("profile_receiver @{cell}"),
        Op::Deoptimize(failure) => format!("deoptimize {}", word_for(&FAILURES, failure)),
        Op::Switch(_) => "switch".into(),
        _ => word_for(&PLAIN_OPS, op).into(),
    }
}
