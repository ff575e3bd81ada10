//! `--call`: calls one method, and prints its result.

pub mod read;
pub mod show;
pub mod target;

use dalvik_run::{Error, Exception, Result, Value, Vm};
use read::Argument;
use target::Target;

use super::caller::Caller;
use super::session::Session;
use super::{Refusal, THROWN_STATUS, print};

/// Returns the exit status.
pub fn run(session: Session, spelling: &str, caller: Option<&str>, texts: &[String]) -> Result<i32, Refusal> {
    let target = Target::find(session, spelling)?;
    let caller = caller.map(|spelling| Caller::named(session, spelling)).transpose()?;
    let status = match call_and_print(session, &target, caller, texts) {
        Err(Error::Exception(exception)) => report_uncaught(session.vm, &exception).map(|()| THROWN_STATUS),
        outcome => outcome.map(|()| 0),
    };
    finish(session.vm, status)
}

/// Runs the shutdown hooks, but does not wait for threads that calls have left behind. Returns the exit status.
pub fn finish(vm: &Vm, status: Result<i32>) -> Result<i32, Refusal> {
    let shut_down = |status: i32| vm.class("java.lang.Shutdown")?.method("exit")?.call(&[status.into()]);
    match status.and_then(|status| shut_down(status).map(|_| status)) {
        Ok(status) | Err(Error::Exit(status)) => Ok(status),
        Err(error) => Err(error.into()),
    }
}

fn call_and_print(session: Session, target: &Target, caller: Option<Caller>, texts: &[String]) -> Result<()> {
    let given: Vec<_> = texts.iter().map(|text| Argument::Text(text)).collect();
    let (method, arguments) = target.choose(&given)?;
    let receiver = |class: &_| target::receiver(session, class);
    let result = Caller::pose(caller, session, || target.call(method, arguments, receiver))?;
    if result != Value::Void {
        print(&(show::plain(session.vm, &result)? + "\n"));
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
