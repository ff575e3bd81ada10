//! `--call`: calls one method, and prints its result.

pub mod read;
mod show;
mod target;

use dalvik_run::{Error, Exception, Result, Value, Vm};
use target::Target;

use super::{Refusal, THROWN_STATUS, print};

/// Returns the exit status.
pub fn run(vm: &Vm, spelling: &str, arguments: &[String]) -> Result<i32, Refusal> {
    let target = Target::find(vm, spelling)?;
    let status = match call_and_print(vm, &target, arguments) {
        Err(Error::Exception(exception)) => report_uncaught(vm, &exception).map(|()| THROWN_STATUS),
        outcome => outcome.map(|()| 0),
    };
    // Shutdown hooks run, but threads that the call has left behind are not waited for.
    match status.and_then(|status| {
        vm.class("java.lang.System")?.method("exit")?.call(&[status.into()]).map(|_| status)
    }) {
        Ok(status) | Err(Error::Exit(status)) => Ok(status),
        Err(error) => Err(error.into()),
    }
}

fn call_and_print(vm: &Vm, target: &Target, texts: &[String]) -> Result<()> {
    let (method, arguments) =
        target.choose(texts.len(), |method| read::arguments(vm, &method.parameter_types(), texts))?;
    let result = target.call(vm, method, arguments)?;
    if result != Value::Void {
        print(&(show::plain(vm, &result)? + "\n"));
    }
    Ok(())
}

/// Hands the exception to this thread's handler, as if it had come out of `main`.
fn report_uncaught(vm: &Vm, exception: &Exception) -> Result<()> {
    let threads = vm.class("java.lang.Thread")?;
    let thread = threads.method("currentThread")?.call(&[])?;
    match threads.method("dispatchUncaughtException")?.call(&[thread, exception.object().cloned().into()]) {
        Err(Error::Exception(_)) => super::complain(format_args!("{exception:#}")),
        outcome => _ = outcome?,
    }
    Ok(())
}
