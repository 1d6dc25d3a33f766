//! Work without the GIL, which Ctrl-C can stop and `fork` can copy.
//!
//! Python runs signal handlers only on its main thread, so only that thread takes the GIL to look.
//! No other may: a daemon thread that attaches while the interpreter shuts down crashes it.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, ptr, thread};

use hoptable::internal::Stop;
use hoptable::{Error, ErrorKind, Result, Solver};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::error::raise;

/// How long Ctrl-C may wait. Each look takes the GIL.
const PATIENCE: Duration = Duration::from_millis(100);

thread_local! {
    /// When signals were last looked for. Only Python's main thread has such a time.
    static LOOKED: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler raised during the running call.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    /// Made once, so that a short query allocates nothing.
    static STOP: Stop = Stop::when(is_interrupted);
}

#[pyfunction]
fn mark_main_thread() {
    LOOKED.set(Some(Instant::now()));
}

/// Finds Python's main thread, which need not be the one that imports the module.
pub fn find_main_thread(module: &Bound<PyModule>) -> PyResult<()> {
    extern "C" fn on_main_thread(_: *mut c_void) -> c_int {
        mark_main_thread();
        0
    }
    // SAFETY: the function ignores its argument, and Python never unloads an extension.
    if unsafe { pyo3::ffi::Py_AddPendingCall(Some(on_main_thread), ptr::null_mut()) } != 0 {
        return Err(PyRuntimeError::new_err("Python's queue of pending calls is full"));
    }
    // The thread that forks is the main thread of the child.
    if let Some(register) = module.py().import("os")?.getattr_opt("register_at_fork")? {
        let hook = [("after_in_child", wrap_pyfunction!(mark_main_thread, module)?)];
        register.call((), Some(&hook.into_py_dict(module.py())?))?;
    }
    Ok(())
}

/// Runs Python's signal handlers if it is time to, and says whether one has raised in this call.
fn is_interrupted() -> bool {
    let Some(looked) = LOOKED.get() else { return false };
    if looked.elapsed() >= PATIENCE && RAISED.with_borrow(Option::is_none) {
        // A finalizer may ask a query during shutdown, when not even this thread can attach.
        RAISED.set(Python::try_attach(|py| py.check_signals()).and_then(PyResult::err));
        LOOKED.set(Some(Instant::now()));
    }
    RAISED.with_borrow(Option::is_some)
}

/// Locks a mutex. No Python code may run and the GIL must stay held until it is unlocked, so that
/// `fork` never copies a locked one. The same goes for a shared level and the pool of solvers.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Works without the GIL. What a signal handler raises meanwhile takes the place of the result.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let result = py.detach(work).map_err(raise);
    RAISED.take().map_or(result, Err)
}

/// Has a solver look for signals in work that is `detached`.
pub fn watch_for_signals(solver: &mut Solver) {
    solver.set_stop(STOP.with(Stop::clone));
}

/// Runs a job whose work is on other threads, which leaves this one free to look for signals.
pub fn supervising(py: Python, job: impl FnOnce(&Stop) -> Result<()> + Send) -> PyResult<()> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let seen_by_job = Arc::clone(&interrupted);
    let stop = Stop::when(move || seen_by_job.load(Relaxed));
    detached(py, || {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the job ends, however it ends.
            let (running, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                job(&stop)
            });
            let no_thread =
                |cause| Error::new(ErrorKind::Io, format!("cannot start a thread: {cause}"));
            let worker = worker.map_err(no_thread)?;
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                interrupted.store(is_interrupted(), Relaxed);
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    })
}
