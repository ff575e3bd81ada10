//! `-XshowSettings`, whose report is the library's own.

use dalvik_run::Vm;

use super::Refusal;

pub fn show(vm: &Vm, option: &str) -> Result<(), Refusal> {
    let show = vm.class("sun.launcher.LauncherHelper")?.method("showSettings")?;
    // The sizes are those that options have set; given none, it asks the VM.
    let (to_stderr, size) = (true, 0);
    Ok(show.typed::<(bool, String, i64, i64, i64), ()>()?.call((
        to_stderr,
        option.to_owned(),
        size,
        size,
        size,
    ))?)
}
