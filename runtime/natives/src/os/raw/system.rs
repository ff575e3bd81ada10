//! Calls that only the C library offers: accounts, record locks and local time.

use std::ffi::{CStr, CString, c_char, c_int};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};

use rustix::io::{Errno, Result};

use super::check;

/// Runs one of the `getpwuid_r` family, and reads the record while its buffer lasts.
fn look_up<Record, T>(
    call: impl Fn(*mut Record, *mut c_char, usize, *mut *mut Record) -> c_int,
    read: impl FnOnce(&Record) -> T,
) -> Result<Option<T>> {
    let mut buffer = vec![0; 1024];
    loop {
        let (mut record, mut found) = (MaybeUninit::uninit(), std::ptr::null_mut());
        match call(record.as_mut_ptr(), buffer.as_mut_ptr(), buffer.len(), &raw mut found) {
            // SAFETY: on success `found` is null or points to the record, which has been filled in.
            0 => return Ok(unsafe { found.as_ref() }.map(read)),
            libc::ERANGE => buffer.resize(2 * buffer.len(), 0),
            libc::EINTR => {}
            libc::ENOENT | libc::ESRCH => return Ok(None),
            errno => return Err(Errno::from_raw_os_error(errno)),
        }
    }
}

pub fn user_name(id: u32) -> Result<Option<Vec<u8>>> {
    // SAFETY: `look_up` passes valid places, and a record's name is a C string in its buffer.
    unsafe {
        let call = |record, buffer, length, found| libc::getpwuid_r(id, record, buffer, length, found);
        look_up(call, |user| CStr::from_ptr(user.pw_name).to_bytes().to_vec())
    }
}

/// The name and home of the user who runs this process.
pub fn own_account() -> Result<Option<(String, String)>> {
    let text = |string: &CStr| string.to_string_lossy().into_owned();
    // SAFETY: as in `user_name`, and the same holds of a record's home.
    unsafe {
        let id = libc::getuid();
        let call = |record, buffer, length, found| libc::getpwuid_r(id, record, buffer, length, found);
        look_up(call, |user| (text(CStr::from_ptr(user.pw_name)), text(CStr::from_ptr(user.pw_dir))))
    }
}

pub fn group_name(id: u32) -> Result<Option<Vec<u8>>> {
    // SAFETY: as in `user_name`.
    unsafe {
        let call = |record, buffer, length, found| libc::getgrgid_r(id, record, buffer, length, found);
        look_up(call, |group| CStr::from_ptr(group.gr_name).to_bytes().to_vec())
    }
}

pub fn user_id(name: &[u8]) -> Result<Option<u32>> {
    let name = CString::new(name).map_err(|_| Errno::INVAL)?;
    // SAFETY: `look_up` passes valid places.
    let call = |record, buffer, length, found| unsafe {
        libc::getpwnam_r(name.as_ptr(), record, buffer, length, found)
    };
    look_up(call, |user| user.pw_uid)
}

pub fn group_id(name: &[u8]) -> Result<Option<u32>> {
    let name = CString::new(name).map_err(|_| Errno::INVAL)?;
    // SAFETY: `look_up` passes valid places.
    let call = |record, buffer, length, found| unsafe {
        libc::getgrnam_r(name.as_ptr(), record, buffer, length, found)
    };
    look_up(call, |group| group.gr_gid)
}

#[derive(Clone, Copy)]
pub enum Lock {
    Shared = libc::F_RDLCK as isize,
    Exclusive = libc::F_WRLCK as isize,
    Released = libc::F_UNLCK as isize,
}

/// Locks part of a file, or fails at once. The lock belongs to this opening of the file, not to the process,
/// so two VMs in one process exclude each other.
pub fn try_lock(file: BorrowedFd<'_>, lock: Lock, start: i64, length: i64) -> Result<()> {
    let l_len = if length == i64::MAX { 0 } else { length };
    let range =
        libc::flock { l_type: lock as i16, l_whence: libc::SEEK_SET as i16, l_start: start, l_len, l_pid: 0 };
    // SAFETY: this command takes a pointer to a `flock`.
    check(unsafe { libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLK, &raw const range) }).map(drop)
}

pub fn seconds_east_of_greenwich() -> i64 {
    let mut local = MaybeUninit::uninit();
    // SAFETY: both places are valid, and the result is null or the second of them, filled in.
    unsafe { libc::localtime_r(&libc::time(std::ptr::null_mut()), local.as_mut_ptr()).as_ref() }
        .map_or(0, |time| time.tm_gmtoff)
}
