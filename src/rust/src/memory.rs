//! Makes running out of memory an error. Left alone, Rust aborts the process, and R with it.
//!
//! A task starts only if there is room to read its arguments and for a reserve. If an allocation
//! then fails, the task is cancelled and the reserve is freed, on which the task can reach its next
//! check and end as any cancelled task does. Stable Rust cannot unwind from an allocation, so a
//! thread that the reserve does not satisfy is stranded: it sleeps for good, with all that it holds.

use dlspc_core::monitor::Monitor;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Larger than any block that glibc keeps for itself when it is freed.
const RESERVE_BYTES: usize = 33 << 20;
/// Enough for extendr's table of R values, or for R to raise an error and save a fit.
const SPARE_BYTES: usize = 8 << 20;
/// The task's other threads give their memory back as they stop, so a request waits about a second for it.
const RETRIES: usize = 100;
const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// The running task's monitor and reserve. R runs one task at a time.
static RESERVE: Mutex<Option<(Arc<Monitor>, Vec<u8>)>> = Mutex::new(None);
/// For what extendr allocates on R's thread, before and after a task.
static SPARE: Mutex<Option<Vec<u8>>> = Mutex::new(None);
static RAN_SHORT: AtomicBool = AtomicBool::new(false);
static STRANDED: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_R_THREAD: Cell<bool> = const { Cell::new(false) });

/// A block that is never touched, and so takes address space only.
fn block(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok()?;
    Some(std::hint::black_box(block))
}

fn swap<T>(place: &Mutex<Option<T>>, value: Option<T>) -> Option<T> {
    std::mem::replace(&mut place.lock().unwrap_or_else(PoisonError::into_inner), value)
}

/// Whether R's thread could have this many bytes now, beside its spare block.
pub fn has_room(bytes: usize) -> bool {
    let probe = block(bytes);
    dlspc_hold_spare() && probe.is_some()
}

/// Makes sure that R's thread, which must be the caller, has its spare block. False if there is no room for it.
#[unsafe(no_mangle)]
pub extern "C" fn dlspc_hold_spare() -> bool {
    IS_R_THREAD.set(true);
    let spare = swap(&SPARE, None).or_else(|| block(SPARE_BYTES));
    let is_held = spare.is_some();
    swap(&SPARE, spare);
    is_held
}

/// Guards one task until it is dropped.
#[derive(Debug)]
pub struct Guard {
    /// A second reserve, which R gets back whatever becomes of the task.
    _for_r: Vec<u8>,
}

impl Guard {
    /// None unless there is room for the reserves and for `bytes` more.
    pub fn new(monitor: &Arc<Monitor>, bytes: usize) -> Option<Self> {
        has_room(bytes + RESERVE_BYTES + SPARE_BYTES).then_some(())?;
        let (for_task, _for_r) = (block(RESERVE_BYTES)?, block(SPARE_BYTES)?);
        swap(&RESERVE, Some((Arc::clone(monitor), for_task)));
        RAN_SHORT.store(false, SeqCst);
        STRANDED.store(false, SeqCst);
        Some(Self { _for_r })
    }

    pub fn ran_short(&self) -> bool {
        RAN_SHORT.load(SeqCst)
    }

    /// If so, the task will never end.
    pub fn is_stranded(&self) -> bool {
        STRANDED.load(SeqCst)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        swap(&RESERVE, None);
    }
}

#[inline]
fn insist(request: impl Fn() -> *mut u8) -> *mut u8 {
    let pointer = request();
    if pointer.is_null() { retry(&request) } else { pointer }
}

/// Must neither allocate nor panic.
#[cold]
fn retry(request: &dyn Fn() -> *mut u8) -> *mut u8 {
    if let Some((monitor, _reserve)) = swap(&RESERVE, None) {
        RAN_SHORT.store(true, SeqCst);
        monitor.cancel();
    }
    if IS_R_THREAD.get() {
        let pointer = request();
        if pointer.is_null() && swap(&SPARE, None).is_some() {
            return request();
        }
        return pointer;
    }
    for _ in 0..RETRIES {
        let pointer = request();
        if !pointer.is_null() {
            return pointer;
        }
        std::thread::sleep(RETRY_PAUSE);
    }
    STRANDED.store(true, SeqCst);
    loop {
        std::thread::sleep(Duration::MAX);
    }
}

struct Insistent;

#[global_allocator]
static ALLOCATOR: Insistent = Insistent;

// SAFETY: each call is passed on to `System` unchanged, and is repeated only if it failed, which changes nothing.
unsafe impl GlobalAlloc for Insistent {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        insist(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        insist(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        insist(|| unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
