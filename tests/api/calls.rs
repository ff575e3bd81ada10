//! Finding things, calling them, and what comes back.

use std::io::{Cursor, Read};

use dalvik_run::{Config, Error, Object, Stream, Value, Vm};

use crate::{config, guest, start};

#[test]
fn typed_calls_carry_every_primitive_type() {
    let (_vm, guest) = start(config());
    let mix = guest.method("mix").unwrap().typed::<(bool, i8, u16, i16, i32, i64, f32, f64), f64>().unwrap();
    for _ in 0..20 {
        assert_eq!(
            mix.call((true, -1, 65535, -2, 4, 1 << 40, 0.5, 0.25)).unwrap(),
            (1i64 << 40) as f64 + 65536.75
        );
    }
    let reversed = guest.method("reversed").unwrap();
    let nullable = reversed.typed::<(Option<Vec<u8>>,), Option<Vec<u8>>>().unwrap();
    assert_eq!(nullable.call((Some(vec![1, 255]),)).unwrap(), Some(vec![255, 1]));
    assert_eq!(nullable.call((None,)).unwrap(), None);
    let strict = reversed.typed::<(Option<Vec<u8>>,), Vec<u8>>().unwrap();
    assert!(matches!(strict.call((None,)), Err(Error::Mismatch(_))));
}

#[test]
fn wrong_types_are_refused_before_any_java_runs() {
    let (vm, guest) = start(config());
    let (add, heavier) = (guest.method("add").unwrap(), guest.method("heavier").unwrap());
    let (other, _) = start(config());
    let refusals = [
        add.typed::<(i32,), i32>().map(drop),
        add.typed::<(i32, i64), i32>().map(drop),
        add.typed::<(i32, i32), ()>().map(drop),
        add.call(&[1.into()]).map(drop),
        add.call(&[1.into(), 2i64.into()]).map(drop),
        add.call(&[1.into(), Value::Null]).map(drop),
        heavier.call(&[vm.string("no guest").unwrap().into(), 1.into()]).map(drop),
        guest
            .method("scale(long,java.lang.String)")
            .unwrap()
            .call(&[1.into(), other.string("m").unwrap().into()])
            .map(drop),
        vm.array(&[1, 2]).unwrap().get(2).map(drop),
        vm.array(&[1, 2]).unwrap().to_vec::<i64>().map(drop),
        guest.new_array(1).unwrap().set(0, "text"),
        guest.field("label").unwrap().get(None).map(drop),
    ];
    for (index, refusal) in refusals.iter().enumerate() {
        assert!(matches!(refusal, Err(Error::Mismatch(_))), "{index}: {refusal:?}");
    }
}

#[test]
fn a_wrong_name_gets_the_nearest_and_an_overload_its_choices() {
    let (vm, guest) = start(config());
    assert!(vm.class("Geust").unwrap_err().to_string().ends_with("did you mean Guest?"));
    assert!(guest.method("heaiver").unwrap_err().to_string().ends_with("did you mean heavier?"));
    assert!(guest.field("wieght").unwrap_err().to_string().ends_with("did you mean weight?"));
    let Err(Error::Ambiguous(choices)) = guest.method("scale") else { panic!() };
    assert!(choices.contains("Guest.scale(long, java.lang.String)"), "{choices}");
    assert_eq!(guest.method("scale(I)Ljava/lang/String;").unwrap().parameter_types(), ["int"]);
    // Neither a bridge nor the method that it overrides makes a name ambiguous.
    assert_eq!(
        vm.class("java.lang.String").unwrap().method("compareTo").unwrap().parameter_types(),
        ["java.lang.String"]
    );
    let missing = Vm::new(Config::new().class_path("absent.dex")).unwrap_err();
    assert!(matches!(&missing, Error::Input(message) if message.contains("absent.dex")), "{missing}");
}

#[test]
fn objects_fields_and_arrays_survive_collections() {
    let (vm, guest) = start(config());
    let object = guest.new_object(&[40.into()]).unwrap();
    let (weight, label) = (guest.field("weight").unwrap(), guest.field("label").unwrap());
    label.set(Some(&object), "na\u{ef}ve").unwrap();
    let (numbers, guests) = (vm.array(&[1.5, 2.5]).unwrap(), guest.new_array(2).unwrap());
    numbers.write(1, &[4.0]).unwrap();
    guests.set(1, object.clone()).unwrap();

    guest.method("churn").unwrap().call(&[]).unwrap();
    assert!(vm.statistics().gc_count > 0);
    assert_eq!(weight.get(Some(&object)).unwrap(), Value::Long(40));
    assert_eq!(label.get(Some(&object)).unwrap().into_object().unwrap().to_text().unwrap(), "na\u{ef}ve");
    assert_eq!(numbers.to_vec::<f64>().unwrap(), [1.5, 4.0]);
    assert_eq!([guests.get(0).unwrap(), guests.get(1).unwrap()], [Value::Null, object.into()]);
}

#[test]
fn a_dropped_handle_lets_its_object_go() {
    let (vm, _) = start(config());
    let bytes = vm.class("byte").unwrap();
    for _ in 0..20 {
        bytes.new_array(20 << 20).unwrap();
    }
}

#[test]
fn an_instance_call_goes_to_the_override() {
    let (vm, guest) = start(config());
    let heavier = guest.method("heavier").unwrap().typed::<(Object, i32), i64>().unwrap();
    assert_eq!(heavier.call((vm.class("Guest$Heavy").unwrap().new_object(&[]).unwrap(), 1)).unwrap(), 2002);
}

#[test]
fn compiled_code_sees_a_static_final_that_the_host_has_changed() {
    let (vm, guest) = start(config());
    let total = guest.method("total").unwrap().typed::<(i32,), i32>().unwrap();
    (0..20).for_each(|_| assert_eq!(total.call((100,)).unwrap(), 100));
    guest.field("TABLE").unwrap().set(None, vm.array(&[3]).unwrap()).unwrap();
    assert_eq!(total.call((100,)).unwrap(), 300);
}

#[test]
fn an_exception_has_its_class_message_trace_and_cause() {
    let (_vm, guest) = start(config());
    let error = guest.method("fail").unwrap().call(&[]).unwrap_err();
    let exception = error.exception().unwrap();
    assert_eq!(
        (exception.class_name(), exception.message()),
        ("java.lang.IllegalStateException", Some("outer"))
    );
    assert_eq!(exception.stack_trace()[0].to_string(), "Guest.fail(Guest.java:32)");
    assert_eq!(exception.cause().unwrap().to_string(), "java.lang.ArithmeticException: inner");
}

#[test]
fn system_exit_ends_the_vm_and_not_the_host() {
    let (_vm, guest) = start(config());
    let next = guest.method("next").unwrap();
    assert!(matches!(guest.method("exit").unwrap().call(&[3.into()]), Err(Error::Exit(3))));
    assert!(matches!(next.call(&[]), Err(Error::Exit(3))));
    assert!(matches!(guest.new_object(&[40.into()]), Err(Error::Exit(3))));
}

#[test]
fn streams_and_properties_are_the_hosts_to_choose() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let (vm, guest) = start(
        config().property("who", "host").stdin(Cursor::new("typed")).stdout(Stream::Writer(Box::new(writer))),
    );
    guest.method("greet").unwrap().call(&[]).unwrap();
    drop((vm, guest));
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    assert_eq!(printed, "hello host typed\n");
}

#[test]
fn vms_and_plug_ins_each_have_their_own_statics() {
    let (empty, (_other, other_guest)) = (Vm::new(Config::new()).unwrap(), start(config()));
    let bytes = std::fs::read(guest::CLASSES.join("Guest.class")).unwrap();
    let plug_ins = [empty.load(&*guest::CLASSES).unwrap(), empty.load_bytes("guest", bytes).unwrap()];
    for class in plug_ins.iter().map(|loader| loader.class("Guest").unwrap()).chain([other_guest]) {
        let next = class.method("next").unwrap();
        assert_eq!([next.call(&[]).unwrap(), next.call(&[]).unwrap()], [1.into(), 2.into()]);
    }
    assert!(matches!(empty.class("Guest"), Err(Error::NotFound(_))));
}

#[test]
fn a_plug_in_is_unloaded_when_the_host_drops_its_last_member() {
    let vm = Vm::new(Config::new()).unwrap();
    let collect = vm.class("java.lang.System").unwrap().method("gc").unwrap();
    let guest = vm.load(&*guest::CLASSES).unwrap().class("Guest").unwrap();
    let mirror = guest.object().unwrap().into();
    let weak = vm.class("java.lang.ref.WeakReference").unwrap().new_object(&[mirror]).unwrap();
    let is_loaded = || {
        collect.call(&[]).unwrap();
        weak.call("refersTo", &[Value::Null]).unwrap() == false.into()
    };
    let next = guest.method("next").unwrap();
    assert_eq!(next.call(&[]).unwrap(), 1.into());
    drop(guest);
    assert!(is_loaded());
    assert_eq!(next.call(&[]).unwrap(), 2.into());
    drop(next);
    assert!(!is_loaded());
}

#[test]
fn each_host_thread_is_one_java_thread() {
    let (_vm, guest) = start(config());
    let calls = guest.method("callsOnThisThread").unwrap().typed::<(), i32>().unwrap();
    let churn = guest.method("churn").unwrap();
    std::thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| {
                (1..=50).for_each(|expected| assert_eq!(calls.call(()).unwrap(), expected));
                churn.call(&[]).unwrap();
            });
        }
    });
}
