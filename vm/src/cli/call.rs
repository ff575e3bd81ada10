//! `--call`: calls one method, and prints its result.

use dalvik_run::analysis::{App, Caller, Target, show_value};
use dalvik_run::{Error, Exception, Result, Value, Vm};

use super::{Refusal, THROWN_STATUS, print};

/// Returns the exit status.
pub fn run(app: &App, spelling: &str, caller: Option<&str>, texts: &[String]) -> Result<i32, Refusal> {
    let target = app.target(spelling)?;
    let caller = caller.map(|spelling| app.caller(spelling)).transpose()?;
    let status = match call_and_print(app.vm(), &target, caller.as_ref(), texts) {
        Err(Error::Exception(exception)) => report_uncaught(app.vm(), &exception).map(|()| THROWN_STATUS),
        outcome => outcome.map(|()| 0),
    };
    finish(app.vm(), status)
}

/// Runs the shutdown hooks, but does not wait for threads that calls have left behind. Returns the exit status.
pub fn finish(vm: &Vm, status: Result<i32>) -> Result<i32, Refusal> {
    let shut_down = |status: i32| vm.class("java.lang.Shutdown")?.method("exit")?.call(&[status.into()]);
    match status.and_then(|status| shut_down(status).map(|_| status)) {
        Ok(status) | Err(Error::Exit(status)) => Ok(status),
        Err(error) => Err(error.into()),
    }
}

fn call_and_print(vm: &Vm, target: &Target, caller: Option<&Caller>, texts: &[String]) -> Result<()> {
    let result = target.call(&texts.iter().map(String::as_str).collect::<Vec<_>>(), caller)?;
    if result != Value::Void {
        print(&(show_value(vm, &result)? + "\n"));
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
