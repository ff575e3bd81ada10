//! Calls Java from Rust, and Rust from Java.

use std::time::Duration;

use dalvik_run::{Config, Error, Value, Vm};

fn main() -> Result<(), Error> {
    // Add `.class_path("app.dex")` for code of your own.
    let vm = Vm::new(Config::new().max_heap(64 << 20))?;

    // A typed handle is checked once.
    let to_text = vm.class("java.lang.Long")?.method("toString(long,int)")?.typed::<(i64, i32), String>()?;
    println!("{}", to_text.call((48_879, 16))?);

    // A closure implements an interface.
    let shout = vm.class("java.util.function.UnaryOperator")?.implement(|_, arguments| match arguments {
        [Value::Object(word)] => Ok(word.to_text()?.to_uppercase().into()),
        _ => Ok(Value::Null),
    })?;
    println!(
        "{:?}",
        vm.string("hello")?.call("transform", &[shout.into()])?.into_object().unwrap().to_text()?
    );

    // An exception is an error, and so is a call that takes too long.
    println!("{}", vm.string("hello")?.call("charAt", &[9.into()]).unwrap_err());
    let sleep = vm.class("java.lang.Thread")?.method("sleep(long)")?;
    println!("{}", vm.timeout(Duration::from_millis(50), || sleep.call(&[60_000.into()])).unwrap_err());
    Ok(())
}
