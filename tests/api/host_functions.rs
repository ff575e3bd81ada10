//! Java calling the host.

use dalvik_run::{Error, Exception, Value};

use crate::{config, start};

#[test]
fn a_native_method_returns_calls_back_throws_and_panics() {
    let (_vm, guest) = start(config());
    let ask = guest.method("askHost").unwrap().typed::<(i32,), String>().unwrap();
    assert!(ask.call((1,)).unwrap().starts_with("java.lang.UnsatisfiedLinkError"));

    let (add, fail) =
        (guest.method("add").unwrap().typed::<(i32, i32), i32>().unwrap(), guest.method("fail").unwrap());
    let host = guest.method("fromHost").unwrap().typed().unwrap();
    host.replace(move |(x,): (i32,)| match x {
        -1 => Err(Exception::new("java.io.IOException", "no disk").into()),
        -2 => panic!("oh dear"),
        -3 => fail.call(&[]).map(|_| 0),
        -4 => Err(Exception::new("java.lang.String", "no exception").into()),
        _ => add.call((x, 1)),
    })
    .unwrap();
    for _ in 0..20 {
        assert_eq!(ask.call((41,)).unwrap(), "42");
    }
    assert_eq!(ask.call((-1,)).unwrap(), "java.io.IOException: no disk");
    assert_eq!(ask.call((-2,)).unwrap(), "java.lang.Error: a host function panicked: oh dear");
    assert_eq!(ask.call((-3,)).unwrap(), "java.lang.IllegalStateException: outer");
    assert!(
        ask.call((-4,)).unwrap().starts_with("java.lang.RuntimeException: java.lang.String is no exception")
    );
}

#[test]
fn a_method_is_replaced_where_it_was_inlined() {
    let (vm, guest) = start(config());
    let total = guest.method("total").unwrap().typed::<(i32,), i32>().unwrap();
    (0..20).for_each(|_| assert_eq!(total.call((100,)).unwrap(), 100));
    assert!(vm.statistics().compiled_methods > 0);
    for price in [7, 9] {
        guest.method("price").unwrap().replace(move |_| Ok(Value::Int(price))).unwrap();
        (0..20).for_each(|_| assert_eq!(total.call((100,)).unwrap(), 100 * price));
    }
}

#[test]
fn a_wrong_result_is_an_exception_in_java() {
    let (_vm, guest) = start(config());
    guest.method("price").unwrap().replace(|_| Ok("dear".into())).unwrap();
    let error = guest.method("total").unwrap().call(&[1.into()]).unwrap_err();
    assert_eq!(error.exception().unwrap().class_name(), "java.lang.RuntimeException");
}

#[test]
fn each_implementation_of_an_interface_has_its_own_closure() {
    let (vm, guest) = start(config());
    let (interface, fold) =
        (vm.class("java.util.function.IntBinaryOperator").unwrap(), guest.method("fold").unwrap());
    let weighted = |weight| {
        interface.implement(move |method, arguments| match (&*method.name(), arguments) {
            ("applyAsInt", &[Value::Int(left), Value::Int(right)]) => Ok(Value::Int(left * weight + right)),
            other => panic!("{other:?}"),
        })
    };
    let operators = [weighted(1).unwrap(), weighted(10).unwrap()];
    assert_eq!(operators.map(|operator| fold.call(&[operator.into()]).unwrap()), [6.into(), 123.into()]);
    assert!(matches!(guest.implement(|_, _| Ok(Value::Void)), Err(Error::Mismatch(_))));
}

#[test]
fn the_class_of_an_interface_with_no_methods_outlives_its_objects() {
    let (vm, _guest) = start(config());
    let marker = vm.class("java.io.Serializable").unwrap();
    let mirror = || -> Value {
        let object = marker.implement(|_, _| Ok(Value::Void)).unwrap();
        object.class().object().unwrap().into()
    };
    let first = vm.class("java.lang.ref.WeakReference").unwrap().new_object(&[mirror()]).unwrap();
    vm.class("java.lang.System").unwrap().method("gc").unwrap().call(&[]).unwrap();
    assert_eq!(first.call("refersTo", &[mirror()]).unwrap(), Value::Boolean(true));
}

#[test]
fn recursion_through_the_host_ends_in_a_stack_overflow() {
    let (_vm, guest) = start(config());
    let host = guest.method("fromHost").unwrap().typed::<(i32,), i32>().unwrap();
    let again = host.clone();
    host.replace(move |(depth,)| again.call((depth + 1,))).unwrap();
    assert_eq!(
        host.call((0,)).unwrap_err().exception().unwrap().class_name(),
        "java.lang.StackOverflowError"
    );
}

#[test]
fn an_interface_can_be_implemented_in_the_sandbox() {
    let (vm, guest) = start(config().sandbox());
    let interface = vm.class("java.util.function.IntBinaryOperator").unwrap();
    let seven = interface.implement(|_, _| Ok(Value::Int(7))).unwrap();
    assert_eq!(guest.method("fold").unwrap().call(&[seven.into()]).unwrap(), Value::Int(7));
}

#[test]
fn a_closure_is_never_called_for_another_interface() {
    let (vm, _guest) = start(config());
    let implement = |name| vm.class(name).unwrap().implement(|_, _| Ok(Value::Void)).unwrap();
    let (task, resource) = (implement("java.lang.Runnable"), implement("java.lang.AutoCloseable"));
    let index = resource.class().field("function").unwrap().get(Some(&resource)).unwrap();
    task.class().field("function").unwrap().set(Some(&task), index).unwrap();
    let error = task.call("run", &[]).unwrap_err();
    assert_eq!(error.exception().unwrap().message(), Some("the host did not make this object"));
}
