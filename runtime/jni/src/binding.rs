//! A native method of the program's, and the function that it is bound to.

use std::fmt::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use dalvik_abi::Storage;
use dalvik_core::class::{Entry, Implementation};
use dalvik_core::link::Privilege;
use dalvik_core::{Arguments, Method, Scope, Throws, Value};
use dalvik_dex::{AccessFlags, descriptor, mutf8};
use dalvik_known::Known;
use smallvec::SmallVec;

use crate::call::{is_of_type, normalized};
use crate::env::Env;
use crate::side::{Code, Machine, Outgoing, Returned};
use crate::{Jni, Setup, guest, host, natives};

/// Set in the address of a guest's function.
const GUEST: u64 = 1 << 63;

pub struct Binding {
    /// 0 until it is looked up or registered.
    code: AtomicU64,
    /// The last function of the host's that it had. A thread may be on its way here when it is unregistered.
    pub(crate) direct: AtomicU64,
    /// A bit for each of the first integer arguments that is a reference.
    pub(crate) references: u32,
    pub(crate) general_count: usize,
    /// What is kept of a result that needs no more than that, or else 0.
    pub(crate) result_mask: u64,
    pub(crate) result: Option<Storage>,
}

/// The code of a native method that the VM does not implement itself.
pub fn link<'m>(cx: &mut Scope<'_>, method: &'m Method) -> Throws<&'m Implementation> {
    if method.class().loader().has(Privilege::Natives) {
        let missing = format_args!("no implementation of native method '{method}'");
        return natives::find(method)
            .map(|entry| method.bind(entry))
            .ok_or_else(|| cx.throw_new(Known::UnsatisfiedLinkError, missing));
    }
    Binding::of(method);
    Ok(method.native_code().expect("it has just been bound"))
}

fn mangle(name: &[u8], into: &mut String) {
    for unit in mutf8::units(name) {
        match u8::try_from(unit) {
            Ok(letter) if letter.is_ascii_alphanumeric() => into.push(letter.into()),
            Ok(b'/') => into.push('_'),
            Ok(b'_') => into.push_str("_1"),
            Ok(b';') => into.push_str("_2"),
            Ok(b'[') => into.push_str("_3"),
            _ => _ = write!(into, "_0{unit:04x}"),
        }
    }
}

/// The short symbol of a method, and the long one.
fn symbols(class: &[u8], name: &[u8], signature: &[u8]) -> [String; 2] {
    let mut short = "Java_".to_owned();
    mangle(&[descriptor::internal_name(class), b"/", name].concat(), &mut short);
    let mut long = format!("{short}__");
    descriptor::parameters(signature).for_each(|parameter| mangle(parameter, &mut long));
    [short, long]
}

impl Binding {
    /// `method` is a native method of the program's.
    pub(crate) fn of(method: &Method) -> &Self {
        let make = || {
            let general = method.argument_kinds().iter().filter(|kind| !kind.is_floating()).take(32);
            let general_count = general.clone().count();
            let references = general
                .enumerate()
                .map(|(place, &kind)| u32::from(kind == Storage::Reference) << place)
                .sum();
            let result = method.result_kind();
            let result_mask = match result {
                None | Some(Storage::Long | Storage::Float | Storage::Double) => u64::MAX,
                Some(Storage::Int) => u32::MAX.into(),
                Some(_) => 0,
            };
            Self { code: 0.into(), direct: 0.into(), references, general_count, result_mask, result }
        };
        method.bind_own(make).expect("nothing else binds the program's natives")
    }

    /// With no code, the next call looks the method's symbols up again.
    pub(crate) fn point_at(&self, cx: &Scope<'_>, method: &Method, code: Option<Code>) {
        let of_host = code.filter(|code| code.machine == Machine::Host);
        of_host.inspect(|code| self.direct.store(code.address, Release));
        self.code
            .store(code.map_or(0, |code| code.address | if of_host.is_some() { 0 } else { GUEST }), Release);

        let is_plain = !Jni::of(cx.runtime()).is_strict
            && !method.flags.contains(AccessFlags::SYNCHRONIZED)
            && cx.existing_mirror(method.class()).is_some();
        let Some(direct) = (Setup::of(cx.runtime()).services.direct_entrypoint)(method).filter(|_| is_plain)
        else {
            return;
        };
        let general = cx.runtime().engine().stubs().interpreter;
        let (from, to) = if of_host.is_some() { (general, direct) } else { (direct, general) };
        // SAFETY: the cell is the method's own. If a hook has taken it, that stays.
        let _ = unsafe { cx.base().cell(method.word) }.entrypoint.compare_exchange(from, to, AcqRel, Relaxed);
    }

    fn code(&self, cx: &mut Scope<'_>, method: &Method) -> Throws<Code> {
        match self.code.load(Acquire) {
            0 => self.look_up(cx, method),
            address @ ..GUEST => Ok(Code { machine: Machine::Host, address }),
            marked => Ok(Code { machine: Machine::Guest, address: marked - GUEST }),
        }
    }

    #[cold]
    fn look_up(&self, cx: &mut Scope<'_>, method: &Method) -> Throws<Code> {
        let (class, libraries) = (method.class(), &Jni::of(cx.runtime()).libraries);
        let [short, long] = symbols(class.descriptor(), method.name(), method.descriptor());
        let found = libraries.find(cx, class.loader(), &[&short, &long])?;
        let code = found.ok_or_else(|| {
            let message = match cx.runtime().options.android {
                true => format!("No implementation found for {method} (tried {short} and {long})"),
                false => format!("'{method}'"),
            };
            cx.throw_new(Known::UnsatisfiedLinkError, message)
        })?;
        self.point_at(cx, method, Some(code));
        Ok(code)
    }

    /// A result as DEX registers hold it, while the call's local references last.
    #[inline]
    pub(crate) fn convert(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        machine: Machine,
        returned: Returned,
    ) -> Throws<u64> {
        let env = Env::of(cx);
        let Some(Storage::Reference) = self.result else {
            let bits = |kind: Storage| {
                if kind.is_floating() { returned.floating.to_bits() } else { returned.general }
            };
            return Ok(self.result.map_or(0, |kind| normalized(kind, bits(kind))));
        };
        let is_checked = machine == Machine::Guest || env.jni().is_strict;
        let cause = match env.decode(returned.general, is_checked) {
            Some(object) if object == 0 || !is_checked => return Ok(object.into()),
            Some(object) => {
                // SAFETY: the tables are up to date while a thread runs.
                let object = unsafe { cx.root_raw(object) }.expect("it is not null");
                if is_of_type(cx, method.class(), descriptor::return_type(method.descriptor()), object)? {
                    return Ok(cx.get(object).raw().into());
                }
                format!("{method} has returned a {}", cx.class_of(object))
            }
            None => format!(
                "{method} has returned {:#x}, which is no reference, or is a deleted one",
                returned.general
            ),
        };
        match machine {
            Machine::Host => host::die(cx, &cause),
            Machine::Guest => Err(cx.throw_new(Known::NativeFault, cause)),
        }
    }
}

impl Entry for Binding {
    unsafe fn enter(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        _: &Implementation,
        registers: *mut u32,
    ) -> Throws<u64> {
        let (code, env) = (self.code(cx, method)?, Env::of(cx));
        let class = if method.is_static() { Some(cx.mirror(method.class())?) } else { None };
        let first =
            if code.machine == Machine::Host { host::address_of(env) } else { guest::env_address(cx)? };
        let (mut outgoing, mark) =
            (SmallVec::<[_; 16]>::from_slice(&[Outgoing::General(first)]), env.locals.enter());
        // SAFETY: the caller's promise.
        for value in class.map(Value::from).into_iter().chain(unsafe { Arguments::at(method, registers) }) {
            outgoing.push(match value {
                Value::Object(object) => Outgoing::General(env.new_local(cx, object)),
                Value::Float(_) | Value::Double(_) => Outgoing::Floating(value.to_bits(cx)),
                _ => Outgoing::General(value.to_bits(cx)),
            });
        }
        let result =
            call(cx, code, &outgoing).and_then(|returned| self.convert(cx, method, code.machine, returned));
        env.locals.leave(mark);
        result
    }
}

/// Calls native code, and throws what that leaves pending.
pub(crate) fn call(cx: &mut Scope<'_>, code: Code, arguments: &[Outgoing]) -> Throws<Returned> {
    let returned = match code.machine {
        // SAFETY: a library that the program has loaded outside the sandbox is trusted.
        Machine::Host => unsafe { host::call(cx, code.address, arguments) },
        Machine::Guest => guest::call(cx, code.address, arguments)?,
    };
    Env::of(cx).pass_exception_on(cx).map(|()| returned)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_symbol_escapes_all_but_letters_and_digits() {
        let [short, long] = super::symbols(b"Lmy_app/Outer$Inner;", "caf\u{e9}".as_bytes(), b"([[ILa/B;)V");
        assert_eq!(short, "Java_my_1app_Outer_00024Inner_caf_000e9");
        assert_eq!(long, short + "___3_3ILa_B_2");
    }
}
