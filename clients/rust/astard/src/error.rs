//! Errors, and the crossing to C and back.

use std::ffi::{c_char, CStr, CString};
use std::mem::MaybeUninit;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::{fmt, slice};

use astard_sys as sys;

/// Why a call failed. "No path" is an [`Outcome`](crate::Outcome), not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, query, edit or file that cannot be right.
    InvalidInput,
    /// A file, map or heuristic that does not exist.
    NotFound,
    /// Input past a stated limit, or no memory left.
    OverLimit,
    /// A heuristic failed or broke its promise.
    HeuristicFailed,
    /// The map is not at the revision that an edit expected, or its name is taken.
    Conflict,
    /// A [`Canceller`](crate::Canceller) or a progress closure stopped the call.
    Cancelled,
    /// The daemon wants a token, or one with more rights.
    NotAllowed,
    /// The daemon cannot be reached, or did not answer in time.
    Unavailable,
    /// Anything else, such as a file that cannot be written.
    System,
}

/// A failure, whose message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What fallible calls return.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Why the call failed.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Calls a function of the library with a place for its message.
pub(crate) fn call(function: impl FnOnce(*mut sys::astar_error) -> sys::astar_status) -> Result<()> {
    let mut error = MaybeUninit::<sys::astar_error>::uninit();
    let kind = match function(error.as_mut_ptr()) {
        sys::ASTAR_OK => return Ok(()),
        sys::ASTAR_INVALID_INPUT => ErrorKind::InvalidInput,
        sys::ASTAR_NOT_FOUND => ErrorKind::NotFound,
        sys::ASTAR_OVER_LIMIT => ErrorKind::OverLimit,
        sys::ASTAR_CALLBACK_FAILED => ErrorKind::HeuristicFailed,
        sys::ASTAR_CONFLICT => ErrorKind::Conflict,
        sys::ASTAR_CANCELLED => ErrorKind::Cancelled,
        _ => ErrorKind::System,
    };
    // SAFETY: a failed call has written a C string at the start of the struct.
    let message = unsafe { CStr::from_ptr(error.as_ptr().cast()) }.to_string_lossy().into_owned();
    Err(Error { kind, message })
}

/// Likewise, for a function that makes a handle.
pub(crate) fn make<T>(
    function: impl FnOnce(*mut *mut T, *mut sys::astar_error) -> sys::astar_status,
) -> Result<NonNull<T>> {
    let mut handle = ptr::null_mut();
    call(|error| function(&mut handle, error))?;
    Ok(NonNull::new(handle).expect("the library succeeded without making a handle"))
}

pub(crate) fn c_text(text: impl AsRef<[u8]>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text)
        .map_err(|_| Error::invalid(format!("{:?} has a NUL character in it", String::from_utf8_lossy(text))))
}

pub(crate) fn c_path(path: &Path) -> Result<CString> {
    c_text(path.as_os_str().as_encoded_bytes())
}

pub(crate) fn or_null(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}

/// # Safety
/// Unless it is null, `items` must lead to `count` values that do not change for `'a`.
pub(crate) unsafe fn borrow<'a, T>(items: *const T, count: usize) -> &'a [T] {
    if items.is_null() {
        &[]
    } else {
        slice::from_raw_parts(items, count)
    }
}

/// # Safety
/// `name` must be a C string that lasts for `'a`.
pub(crate) unsafe fn borrow_name<'a>(name: *const c_char) -> &'a str {
    CStr::from_ptr(name).to_str().expect("the library's names are ASCII")
}

/// Calls a function that writes text as `snprintf` would, given the room, its size and where the whole length goes.
pub(crate) fn written_by(
    write: impl Fn(*mut std::ffi::c_char, usize, &mut usize, *mut sys::astar_error) -> sys::astar_status,
) -> Result<Vec<u8>> {
    let (mut text, mut length) = (Vec::<u8>::new(), 0);
    while length >= text.len() {
        text.resize(length + 1, 0);
        call(|error| write(text.as_mut_ptr().cast(), text.len(), &mut length, error))?;
    }
    text.truncate(length);
    Ok(text)
}
