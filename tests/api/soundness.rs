//! What the types of `dalvik-core` cannot rule out is refused when it is tried.

use dalvik_core::{Held, Scope, Throws};
use dalvik_engine::inside::{InsideClass, InsideField, InsideMethod, InsideVm};
use dalvik_run::{Config, Vm};

use crate::{config, guest, start};

fn refusal(vm: &Vm, misuse: impl FnOnce(&mut Scope<'_>) -> Throws<()> + Send) -> String {
    let error = vm.with_scope(|cx, _| misuse(cx)).unwrap_err();
    let exception = error.exception().unwrap();
    assert_eq!(exception.class_name(), "java.lang.InternalError");
    exception.message().unwrap().to_owned()
}

#[test]
fn a_call_checks_the_classes_of_its_objects() {
    let (vm, _) = start(config());
    let concat = vm.class("java.lang.String").unwrap().method("concat").unwrap();
    let call = |cx: &mut Scope<'_>, chosen: [usize; 2]| {
        let objects = [Some(cx.new_string("text")?), Some(cx.new_primitive_array(&[1_i32])?), None];
        cx.call(concat.runtime_method(), &chosen.map(|index| objects[index].into())).map(drop)
    };
    vm.with_scope(|cx, _| call(cx, [0, 0])).unwrap();
    for chosen in [[0, 1], [1, 0], [2, 0]] {
        assert!(refusal(&vm, |cx| call(cx, chosen)).ends_with("was given an object of another class"));
    }
}

#[test]
fn a_store_checks_the_class_of_its_object() {
    let (vm, _) = start(config());
    let value = vm.class("java.lang.String").unwrap().field("value").unwrap();
    let into_field = refusal(&vm, |cx| {
        let text = cx.new_string("text")?;
        cx.set_field_value(text, value.runtime_field(), text.into());
        Ok(())
    });
    assert_eq!(into_field, "java.lang.String.value cannot hold a java.lang.String");
    let into_array = refusal(&vm, |cx| {
        let (text, numbers) = (cx.new_string("text")?, cx.new_primitive_array(&[1_i32])?);
        cx.new_object_array(cx.class_of(text), &[numbers]).map(drop)
    });
    assert_eq!(into_array, "[Ljava.lang.String; cannot hold a [I");
}

#[test]
fn a_class_or_root_of_another_vm_is_refused() {
    let ((vm, _), (other, guest)) = (start(config()), start(config()));
    let class = refusal(&vm, |cx| cx.mirror(guest.runtime_class()).map(drop));
    assert_eq!(class, "a class or loader of another VM was used");
    let root =
        other.with_scope(|cx, _| cx.new_string("text").map(|text| cx.new_global(cx.get(text)))).unwrap();
    let root = refusal(&vm, |cx| {
        cx.root_global(root);
        Ok(())
    });
    assert_eq!(root, "a root of another VM was used");
}

#[test]
fn a_held_class_outlasts_collections_and_its_vm() {
    let vm = Vm::new(Config::new()).unwrap();
    let is_loaded = |word| {
        let collect = |cx: &mut Scope<'_>| {
            cx.collect_garbage();
            cx.nested(|cx| cx.method_with_word(word).is_some())
        };
        vm.with_scope(|cx, _| Ok(collect(cx))).unwrap()
    };
    let hold = || -> Held<dalvik_core::Class> {
        let class = vm.load(&*guest::CLASSES).unwrap().class("Guest").unwrap();
        vm.with_scope(|cx, _| Ok(cx.runtime().hold(class.runtime_class()))).unwrap()
    };
    let (kept, dropped) = (hold(), hold());
    let words = [&kept, &dropped].map(|class| class.methods()[0].word.0);
    drop(dropped);
    assert_eq!(words.map(is_loaded), [true, false]);
    drop(vm);
    assert_eq!(kept.superclass().unwrap().to_string(), "java.lang.Object");
    assert!(!kept.is_initialized());
}
