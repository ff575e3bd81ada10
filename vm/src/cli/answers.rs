//! `--batch` and `--scan`: a line of JSON for each answer.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use dalvik_run::Error;
use dalvik_run::analysis::{App, Rewritten, ScanOptions};
use rustix::stdio;

use super::{Refusal, call, complain};

/// The process's standard input and output, out of the program's reach.
pub struct Streams {
    requests: File,
    answers: File,
}

impl Streams {
    /// From now on, whatever else is printed goes to standard error, and whatever else reads finds nothing.
    pub fn take() -> io::Result<Self> {
        let [requests, answers] = [stdio::stdin(), stdio::stdout()].map(|stream| stream.try_clone_to_owned());
        stdio::dup2_stdin(File::open("/dev/null")?)?;
        stdio::dup2_stdout(stdio::stderr())?;
        Ok(Self { requests: requests?.into(), answers: answers?.into() })
    }

    /// Returns whether anyone is still reading.
    fn answer(&self, answer: impl Display) -> Result<bool, Refusal> {
        match (&self.answers).write_all(format!("{answer}\n").as_bytes()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            Err(cause) => Err(Refusal(format!("cannot write to standard output: {cause}"))),
            Ok(()) => Ok(true),
        }
    }
}

/// `limit` is for a request that gives none. Returns the exit status.
pub fn batch(app: &App, streams: &Streams, limit: Option<Duration>) -> Result<i32, Refusal> {
    let mut batch = app.batch(limit)?;
    for line in BufReader::new(&streams.requests).split(b'\n') {
        let line = line.map_err(|cause| Refusal(format!("cannot read standard input: {cause}")))?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        match batch.answer(line) {
            Ok(outcome) if streams.answer(&outcome)? => {}
            ended => return call::finish(app.vm(), ended.map(|_| 0)),
        }
    }
    call::finish(app.vm(), Ok(0))
}

/// With no method, it finds the decoders. Returns the exit status.
pub fn scan(
    app: &App,
    streams: &Streams,
    method: Option<&str>,
    options: ScanOptions,
    output: Option<&Path>,
) -> Result<i32, Refusal> {
    let mut is_read = Ok(true);
    let take = |site| {
        is_read = streams.answer(site);
        if let Ok(true) = is_read { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let scanned = match (method, output) {
        (_, Some(output)) => app.rewrite(method, options, take).and_then(|code| save(&code, output)),
        (Some(method), None) => app.scan(method, options, take),
        (None, None) => app.find_decoders(options, take),
    };
    is_read?;
    match scanned {
        Ok(()) | Err(Error::Exit(_)) => call::finish(app.vm(), scanned.map(|()| 0)),
        Err(error) => Err(error.into()),
    }
}

fn save(code: &Rewritten, output: &Path) -> Result<(), Error> {
    code.save(output)?;
    let kept = match code.kept {
        0 => String::new(),
        kept => format!("; {kept} of those are still made, for what else they do"),
    };
    complain(format_args!("wrote {}, with the strings of {} calls{kept}", output.display(), code.replaced));
    Ok(())
}
