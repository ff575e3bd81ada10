//! Linking, objects and threads, with no JDK and no interpreter.

mod tiny_vm;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dalvik_known::Known;
use tiny_vm::{OBJECT, calls, class, loader_of, name_of_thrown, native, run};

use crate::class::Origin;
use crate::{BROKEN_STATUS, Scope, Throws, Value};

#[test]
fn a_virtual_call_selects_the_override_or_what_is_inherited() {
    run(vec![class("LBase;", OBJECT, &["changed", "kept"])], |cx| {
        let loader = loader_of(cx, &[class("LDerived;", "LBase;", &["changed"])]);
        let derived = cx.load_class(loader, b"LDerived;")?;
        let base = derived.superclass().unwrap();
        let holder =
            |name: &[u8]| derived.select(base.declared_method(name, b"()V").unwrap()).unwrap().class();
        assert!(holder(b"changed") == derived && holder(b"kept") == base);
        let (many_derived, many_base) = (cx.array_class(derived)?, cx.array_class(base)?);
        assert!(many_derived.is_subtype_of(many_base) && !many_base.is_subtype_of(many_derived));
        Ok(())
    });
}

#[test]
fn a_class_whose_superclass_is_missing_does_not_load() {
    run(Vec::new(), |cx| {
        let loader = loader_of(cx, &[class("LOrphan;", "LAbsent;", &[])]);
        let outcome = cx.load_class(loader, b"LOrphan;");
        assert_eq!(name_of_thrown(cx, outcome), "java.lang.NoClassDefFoundError");
        Ok(())
    });
}

#[test]
fn the_policy_hides_classes_and_supplies_stand_ins() {
    run(vec![class("Lframework/Hidden;", OBJECT, &[]), class("Lframework/Shown;", OBJECT, &[])], |cx| {
        let loader = loader_of(cx, &[class("LScreen;", "Lframework/Base;", &[])]);
        let screen = cx.load_class(loader, b"LScreen;")?;
        assert_eq!([screen.origin, screen.superclass().unwrap().origin], [Origin::Declared, Origin::StandIn]);
        assert!(cx.try_load_class(loader, b"Lframework/Shown;")?.is_some());
        assert!(cx.try_load_class(loader, b"Lframework/Hidden;")?.is_none());
        Ok(())
    });
}

#[test]
fn a_class_is_initialized_once_and_after_its_superclass() {
    run(vec![class("LBase;", OBJECT, &["<clinit>"]), class("LDerived;", "LBase;", &["<clinit>"])], |cx| {
        let derived = cx.load_class(cx.runtime().boot_loader(), b"LDerived;")?;
        cx.initialize(derived)?;
        cx.new_object(derived)?;
        assert_eq!(calls(cx), ["void Base.<clinit>()", "void Derived.<clinit>()"]);
        Ok(())
    });
}

#[test]
fn an_initializer_of_the_library_that_overflowed_runs_again() {
    run(vec![class("LFaulty;", OBJECT, &["<clinit>"])], |cx| {
        let faulty = cx.load_class(cx.runtime().boot_loader(), b"LFaulty;")?;
        for _ in 0..2 {
            let outcome = cx.initialize(faulty);
            assert_eq!(name_of_thrown(cx, outcome), "java.lang.StackOverflowError");
        }
        Ok(())
    });
}

#[test]
fn a_handle_follows_its_object_and_the_hash_stays() {
    run(Vec::new(), |cx| {
        let text = cx.new_string("größer als ∞")?;
        let (before, hash) = (cx.get(text).raw(), cx.identity_hash(cx.get(text)));
        let interned = cx.intern(text);
        cx.collect_garbage();
        assert!(cx.get(text).raw() != before && cx.identity_hash(cx.get(text)) == hash);
        assert_eq!(cx.string_to_rust(text), "größer als ∞");
        let equal = cx.new_string("größer als ∞")?;
        assert!(cx.get(cx.intern(equal)) == cx.get(interned));
        Ok(())
    });
}

#[test]
fn a_full_heap_is_an_error_until_the_handles_go() {
    run(Vec::new(), |cx| {
        let block = [0u8; 100_000];
        let filled = cx.nested(|cx| (0..1000).try_for_each(|_| cx.new_primitive_array(&block).map(drop)));
        assert_eq!(name_of_thrown(cx, filled), "java.lang.OutOfMemoryError");
        cx.new_primitive_array(&block).map(drop)
    });
}

#[test]
fn only_the_word_of_a_method_leads_to_one() {
    run(vec![class("LBase;", OBJECT, &["only"])], |cx| {
        let base = cx.load_class(cx.runtime().boot_loader(), b"LBase;")?;
        let method = &base.methods()[0];
        assert!(cx.method_with_word(method.word.0) == Some(method));
        let others = [0, method.word.0 + 4, method.word.0 + 8, base.word.0, u32::MAX];
        assert!(others.into_iter().all(|word| cx.method_with_word(word).is_none()));
        Ok(())
    });
}

#[test]
fn a_monitor_excludes_other_threads_across_collections() {
    const THREADS: u32 = 3;
    const TURNS: u32 = 300;
    run(Vec::new(), |cx| {
        let object = cx.known(Known::Object)?;
        let lock = cx.new_object(object)?;
        let (shared, count) = (cx.new_global(cx.get(lock)), Arc::new(AtomicU32::new(0)));
        for _ in 0..THREADS {
            let count = Arc::clone(&count);
            cx.spawn(
                "counter".to_owned(),
                None,
                |_, _| None,
                move |cx| {
                    let lock = cx.root_global(shared);
                    for turn in 0..TURNS {
                        cx.monitor_enter(lock).unwrap();
                        let seen = count.load(Relaxed);
                        if turn % 50 == 0 {
                            cx.collect_garbage()
                        } else {
                            cx.blocking(std::thread::yield_now)
                        }
                        count.store(seen + 1, Relaxed);
                        cx.monitor_exit(lock).unwrap();
                    }
                },
            )?;
        }
        let threads = &cx.runtime().threads;
        cx.blocking(|| threads.join_all());
        assert_eq!(count.load(Relaxed), THREADS * TURNS);
        let unowned = cx.monitor_exit(lock);
        assert_eq!(name_of_thrown(cx, unowned), "java.lang.IllegalMonitorStateException");
        Ok(())
    });
}

#[test]
fn a_panic_fails_an_isolated_call_and_ends_the_vm_otherwise() {
    run(Vec::new(), |cx| {
        let outcome: Throws<()> = cx.isolated(|_| panic!("wanting"));
        assert_eq!(name_of_thrown(cx, outcome), "java.lang.InternalError");
        assert_eq!(cx.runtime().exit_status(), None);
        assert!(cx.contained::<()>(|_| panic!("torn")).is_err());
        assert_eq!(cx.runtime().exit_status(), Some(BROKEN_STATUS));
        Ok(())
    });
}

#[test]
fn an_object_of_another_class_is_not_returned_or_thrown_and_is_no_thread() {
    let mut holder = class("LHolder;", OBJECT, &[]);
    holder.methods.push(native("copy", "()LHolder;"));
    run(vec![holder, class("LSub;", "LHolder;", &[])], |cx| {
        let boot = cx.runtime().boot_loader();
        let (sub, object) = (cx.load_class(boot, b"LSub;")?, cx.known(Known::Object)?);
        let (fitting, plain) = (cx.new_object(sub)?, cx.new_object(object)?);
        let method = sub.find_method(b"copy", b"()LHolder;").unwrap();
        fn null<'s>(_: &mut Scope<'s>, _: crate::Arguments<'s>) -> Throws<Value<'s>> {
            Ok(Value::NULL)
        }
        method.bind(&null);
        let body = method.implementation().unwrap();
        cx.check_result(method, body, fitting.into())?;
        cx.check_result(method, body, Value::Object(None))?;

        type Misuse<'a> = &'a dyn Fn(&mut Scope<'_>) -> Throws<()>;
        let misuses: [Misuse<'_>; 4] = [
            &|cx| cx.check_result(method, body, plain.into()),
            &|cx| cx.check_result(method, body, Value::Int(8)),
            &|cx| Err(cx.rethrow(plain)),
            &|cx| {
                cx.set_thread_object(plain);
                Ok(())
            },
        ];
        for misuse in misuses {
            let outcome = cx.isolated(|cx| misuse(cx));
            assert_eq!(name_of_thrown(cx, outcome), "java.lang.InternalError");
        }
        Ok(())
    });
}
