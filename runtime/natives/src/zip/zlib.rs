//! A safe face for zlib's streams, which work on Java's arrays in place.

use std::ffi::{CStr, c_int, c_void};
use std::ops::Range;

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_core::{Handle, Scope};
use libz_sys as z;

const WINDOW_BITS: c_int = 15;
const MEMORY_LEVEL: c_int = 8;

pub enum Buffer<'s> {
    /// Part of a `byte[]`.
    Array(Handle<'s>, Range<usize>),
    Direct(&'s mut [u8]),
}

impl Buffer<'_> {
    /// The address holds while `cx` stays borrowed.
    fn place(self, cx: &Scope<'_>) -> (*mut u8, u32) {
        match self {
            Self::Array(array, range) => {
                // SAFETY: the slice serves only to check the type and the bounds.
                let length = unsafe { cx.get(array).elements::<u8>() }[range.clone()].len();
                (
                    cx.get(array).address().wrapping_add(ARRAY_DATA_OFFSET as usize + range.start),
                    length as u32,
                )
            }
            Self::Direct(bytes) => (bytes.as_mut_ptr(), bytes.len() as u32),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    End,
    NeedsDictionary,
    /// No progress is possible without more input, or more room.
    Stalled,
    OutOfMemory,
    Invalid(String),
}

pub struct Step {
    pub consumed: u32,
    pub produced: u32,
    pub status: Status,
}

pub enum Action {
    Inflate,
    Deflate { flush: c_int },
    SetParameters { level: c_int, strategy: c_int },
}

pub struct Stream {
    /// zlib keeps a pointer to it.
    raw: Box<z::z_stream>,
    deflates: bool,
}

// SAFETY: zlib's state belongs to no thread, and the buffers' addresses are set anew for each call.
unsafe impl Send for Stream {}

unsafe extern "C" fn allocate(_: *mut c_void, count: u32, size: u32) -> *mut c_void {
    // SAFETY: any sizes will do.
    unsafe { libc::malloc(count as usize * size as usize) }
}

unsafe extern "C" fn free(_: *mut c_void, memory: *mut c_void) {
    // SAFETY: zlib frees what `allocate` gave it.
    unsafe { libc::free(memory) }
}

impl Stream {
    /// A stream that is `bare` has no header or checksum.
    pub fn inflating(bare: bool) -> Result<Self, Status> {
        // SAFETY: `new` passes a fresh stream.
        Self::new(false, bare, |raw, window, size| unsafe {
            z::inflateInit2_(raw, window, z::zlibVersion(), size)
        })
    }

    pub fn deflating(level: c_int, strategy: c_int, bare: bool) -> Result<Self, Status> {
        // SAFETY: `new` passes a fresh stream.
        Self::new(true, bare, |raw, window, size| unsafe {
            z::deflateInit2_(
                raw,
                level,
                z::Z_DEFLATED,
                window,
                MEMORY_LEVEL,
                strategy,
                z::zlibVersion(),
                size,
            )
        })
    }

    fn new(
        deflates: bool,
        bare: bool,
        start: impl FnOnce(z::z_streamp, c_int, c_int) -> c_int,
    ) -> Result<Self, Status> {
        use std::ptr::null_mut;
        let raw = Box::new(z::z_stream {
            next_in: null_mut(),
            avail_in: 0,
            total_in: 0,
            next_out: null_mut(),
            avail_out: 0,
            total_out: 0,
            msg: null_mut(),
            state: null_mut(),
            zalloc: allocate,
            zfree: free,
            opaque: null_mut(),
            data_type: 0,
            adler: 0,
            reserved: 0,
        });
        let mut stream = Self { raw, deflates };
        let window = if bare { -WINDOW_BITS } else { WINDOW_BITS };
        let code = start(&raw mut *stream.raw, window, size_of::<z::z_stream>() as c_int);
        if code == z::Z_OK { Ok(stream) } else { Err(stream.status(code)) }
    }

    fn status(&self, code: c_int) -> Status {
        match code {
            z::Z_OK => Status::Ok,
            z::Z_STREAM_END => Status::End,
            z::Z_NEED_DICT => Status::NeedsDictionary,
            z::Z_BUF_ERROR => Status::Stalled,
            z::Z_MEM_ERROR => Status::OutOfMemory,
            _ if self.raw.msg.is_null() => Status::Invalid(format!("zlib error {code}")),
            // SAFETY: zlib's messages are static C strings.
            _ => Status::Invalid(unsafe { CStr::from_ptr(self.raw.msg) }.to_string_lossy().into_owned()),
        }
    }

    pub fn run(&mut self, cx: &Scope<'_>, action: Action, input: Buffer<'_>, output: Buffer<'_>) -> Step {
        let raw = &mut *self.raw;
        (raw.next_in, raw.avail_in) = input.place(cx);
        (raw.next_out, raw.avail_out) = output.place(cx);
        let (offered, room) = (raw.avail_in, raw.avail_out);
        // SAFETY: the buffers stay in place while `cx` is borrowed, and zlib checks the stream's direction.
        let code = unsafe {
            match action {
                Action::Inflate => z::inflate(raw, z::Z_SYNC_FLUSH),
                Action::Deflate { flush } => z::deflate(raw, flush),
                Action::SetParameters { level, strategy } => z::deflateParams(raw, level, strategy),
            }
        };
        Step { consumed: offered - raw.avail_in, produced: room - raw.avail_out, status: self.status(code) }
    }

    pub fn set_dictionary(&mut self, cx: &Scope<'_>, dictionary: Buffer<'_>) -> Status {
        let (bytes, length) = dictionary.place(cx);
        let set = if self.deflates { z::deflateSetDictionary } else { z::inflateSetDictionary };
        // SAFETY: the buffer stays in place while `cx` is borrowed, and zlib copies it.
        let code = unsafe { set(&raw mut *self.raw, bytes, length) };
        self.status(code)
    }

    /// About how many bytes zlib takes for it, by the figures of `zconf.h`.
    pub fn footprint(&self) -> usize {
        const STATE: usize = 8 << 10;
        STATE
            + if self.deflates {
                (1 << (WINDOW_BITS + 2)) + (1 << (MEMORY_LEVEL + 9))
            } else {
                1 << WINDOW_BITS
            }
    }

    pub fn checksum(&self) -> u32 {
        self.raw.adler as u32
    }

    pub fn reset(&mut self) {
        let reset = if self.deflates { z::deflateReset } else { z::inflateReset };
        // SAFETY: the stream was started, in this direction.
        unsafe { reset(&raw mut *self.raw) };
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let end = if self.deflates { z::deflateEnd } else { z::inflateEnd };
        // SAFETY: zlib ignores a stream that failed to start.
        unsafe { end(&raw mut *self.raw) };
    }
}
