//! Has an app decode its own strings, and describe itself to a `Context`. `examples/apk/build` makes the app.
//!
//! `cargo run -p dalvik-examples --example analyse -- notes.apk`

use std::ops::ControlFlow;

use dalvik_run::analysis::{App, Outcome, ScanOptions, show_value};

fn main() -> dalvik_run::Result<()> {
    let app = App::open(std::env::args_os().nth(1).unwrap_or("notes.apk".into()))?;

    // One key comes from a native library for 32-bit ARM, which cannot run.
    app.stub(&["java.lang.System.loadLibrary", "notes.Vault.key=5"])?;
    for decoder in ["notes.Strings.reveal", "notes.Strings.unmask"] {
        app.scan(decoder, ScanOptions::default(), |site| {
            match site.outcome {
                Outcome::Returned { result } => println!("{} gets {result}", site.caller),
                Outcome::NotConstant => println!("{} gets what it is given", site.caller),
                failure => println!("{} fails: {failure}", site.caller),
            }
            ControlFlow::Continue(())
        })?;
    }

    // `reveal` takes its key from its caller's name.
    let reveal = app.method("notes.Strings.reveal")?.typed::<(String,), String>()?;
    let title = app.caller("notes.MainActivity.title")?.pose(|| reveal.call(("R~%styjx".into(),)))?;
    println!("{title}");

    let licence = app.method("notes.Licence.describe")?.call(&[app.context()?.into()])?;
    println!("{}", show_value(app.vm(), &licence)?);
    Ok(())
}
