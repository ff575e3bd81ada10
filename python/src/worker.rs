//! Runs Java so that Ctrl-C stops it. Python handles signals only on its main thread, so that one waits while another works.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use dalvik_run::Interrupter;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How long a signal may wait.
const PATIENCE: Duration = Duration::from_millis(50);

type Job = Box<dyn FnOnce() + Send>;

/// Its thread ends when this is dropped.
pub struct Worker(Sender<Job>);

impl Worker {
    pub fn start(stack_size: usize) -> PyResult<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = std::thread::Builder::new().name("dalvik-run".to_owned()).stack_size(stack_size);
        thread.spawn(move || queue.into_iter().for_each(|job| job()))?;
        Ok(Self(jobs))
    }

    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        interrupter: Option<&Interrupter>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> PyResult<T> {
        let (reply, mut replies) = mpsc::sync_channel(1);
        let _ = self.0.send(Box::new(move || _ = reply.send(job())));
        wait(py, interrupter, &mut replies)?
            .ok_or_else(|| PyRuntimeError::new_err("dalvik-run's thread has panicked"))
    }
}

/// `None` if the sender has gone. If a signal's handler raises, Java is stopped first, unless a second one raises meanwhile.
pub fn wait<T: Send>(
    py: Python<'_>,
    interrupter: Option<&Interrupter>,
    replies: &mut Receiver<T>,
) -> PyResult<Option<T>> {
    let mut raised = None;
    loop {
        let receiver = &mut *replies;
        match py.detach(move || receiver.recv_timeout(PATIENCE)) {
            Err(RecvTimeoutError::Timeout) => {}
            reply => return raised.map_or(Ok(reply.ok()), Err),
        }
        if let Err(error) = py.check_signals()
            && let Some(first) = raised.replace(error)
        {
            return Err(first);
        }
        // One interrupt would miss a call that has yet to start.
        interrupter.filter(|_| raised.is_some()).inspect(|interrupter| interrupter.interrupt());
    }
}
