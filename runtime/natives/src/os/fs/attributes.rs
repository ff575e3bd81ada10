//! A file's status, owner, permissions, times and extended attributes.

use dalvik_core::{Handle, Scope, Thrown, Throws};
use dalvik_known as known;
use rustix::fs::{self, Access, AtFlags, CWD, Gid, Mode, Stat, Timespec, Timestamps, Uid, XattrFlags};
use rustix::io::Errno;

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::UnixException;
use crate::os::grants::{Entry, GrantedFd, Target};
use crate::os::path;
use crate::os::raw::memory::Address;
use crate::os::raw::system;

fn fill_in(cx: &Scope<'_>, attributes: Handle<'_>, stat: &Stat) {
    let attributes = cx.get(attributes);
    let ints = [
        (known::unix_file_attributes::ST_MODE, stat.st_mode),
        (known::unix_file_attributes::ST_NLINK, stat.st_nlink as u32),
        (known::unix_file_attributes::ST_UID, stat.st_uid),
        (known::unix_file_attributes::ST_GID, stat.st_gid),
    ];
    ints.into_iter().for_each(|(field, value)| attributes.set(field, value));
    let longs = [
        (known::unix_file_attributes::ST_INO, stat.st_ino),
        (known::unix_file_attributes::ST_DEV, stat.st_dev),
        (known::unix_file_attributes::ST_RDEV, stat.st_rdev),
        (known::unix_file_attributes::ST_SIZE, stat.st_size as u64),
        (known::unix_file_attributes::ST_ATIME_SEC, stat.st_atime as u64),
        (known::unix_file_attributes::ST_ATIME_NSEC, stat.st_atime_nsec),
        (known::unix_file_attributes::ST_MTIME_SEC, stat.st_mtime as u64),
        (known::unix_file_attributes::ST_MTIME_NSEC, stat.st_mtime_nsec),
        (known::unix_file_attributes::ST_CTIME_SEC, stat.st_ctime as u64),
        (known::unix_file_attributes::ST_CTIME_NSEC, stat.st_ctime_nsec),
    ];
    longs.into_iter().for_each(|(field, value)| attributes.set(field, value));
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn stat0<'s>(cx: &mut Scope<'s>, name: Address<'s>, attributes: Handle<'s>) -> Result<(), UnixException> {
    Ok(path::stat(cx, name.text(), AtFlags::empty()).map(|stat| fill_in(cx, attributes, &stat))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn lstat0<'s>(cx: &mut Scope<'s>, name: Address<'s>, attributes: Handle<'s>) -> Result<(), UnixException> {
    Ok(path::stat(cx, name.text(), AtFlags::SYMLINK_NOFOLLOW).map(|stat| fill_in(cx, attributes, &stat))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fstat<'s>(cx: &mut Scope<'s>, fd: i32, attributes: Handle<'s>) -> Result<(), UnixException> {
    Ok(Fd(fd).call(cx, |file| fs::fstat(file)).map(|stat| fill_in(cx, attributes, &stat))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fstatat0<'s>(
    cx: &mut Scope<'s>,
    folder: i32,
    name: Address<'s>,
    flags: i32,
    attributes: Handle<'s>,
) -> Result<(), UnixException> {
    let folder = Fd(folder).get(cx)?;
    let stat = path::stat_at(cx, Some(folder.fd()?), name.text(), AtFlags::from_bits_retain(flags as u32));
    Ok(stat.map(|stat| fill_in(cx, attributes, &stat))?)
}

/// The file's mode, or 0 if there is no such file.
#[native("sun.nio.fs.UnixNativeDispatcher")]
fn stat1<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Throws<i32> {
    let mode = path::stat(cx, name.text(), AtFlags::empty()).map_or(0, |stat| stat.st_mode as i32);
    if cx.thread().is_unwinding() { Err(Thrown::PENDING) } else { Ok(mode) }
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn exists0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Throws<bool> {
    Ok(stat1(cx, name)? != 0)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn access0<'s>(cx: &mut Scope<'s>, name: Address<'s>, access: i32) -> Result<(), UnixException> {
    Ok(path::access(cx, name.text(), Access::from_bits_retain(access as _))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn statvfs0<'s>(cx: &mut Scope<'s>, name: Address<'s>, attributes: Handle<'s>) -> Result<(), UnixException> {
    let file = Target::find(cx, name.text())?;
    let disk = cx.blocking(|| rustix::fs::statvfs(file.path()))?;
    let sizes = [
        (known::unix_file_store_attributes::F_FRSIZE, disk.f_frsize),
        (known::unix_file_store_attributes::F_BLOCKS, disk.f_blocks),
        (known::unix_file_store_attributes::F_BFREE, disk.f_bfree),
        (known::unix_file_store_attributes::F_BAVAIL, disk.f_bavail),
    ];
    sizes.into_iter().for_each(|(field, value)| cx.get(attributes).set(field, value));
    Ok(())
}

/// -1 leaves an owner as it is.
fn owners(user: i32, group: i32) -> (Option<Uid>, Option<Gid>) {
    ((user != -1).then(|| Uid::from_raw(user as u32)), (group != -1).then(|| Gid::from_raw(group as u32)))
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn chown0<'s>(cx: &mut Scope<'s>, name: Address<'s>, user: i32, group: i32) -> Result<(), UnixException> {
    let (user, group) = owners(user, group);
    let file = Target::find(cx, name.text())?;
    Ok(cx.blocking(|| fs::chown(file.path(), user, group))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn lchown0<'s>(cx: &mut Scope<'s>, name: Address<'s>, user: i32, group: i32) -> Result<(), UnixException> {
    let (user, group) = owners(user, group);
    let entry = Entry::find(cx, None, name.text())?;
    Ok(cx.blocking(|| fs::chownat(entry.folder(), entry.name, user, group, AtFlags::SYMLINK_NOFOLLOW))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fchown<'s>(cx: &mut Scope<'s>, fd: GrantedFd, user: i32, group: i32) -> Result<(), UnixException> {
    let (user, group) = owners(user, group);
    Ok(fd.0.call(cx, |file| fs::fchown(file, user, group))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn chmod0<'s>(cx: &mut Scope<'s>, name: Address<'s>, mode: i32) -> Result<(), UnixException> {
    let file = Target::find(cx, name.text())?;
    Ok(cx.blocking(|| fs::chmod(file.path(), Mode::from_raw_mode(mode as u32)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fchmod<'s>(cx: &mut Scope<'s>, fd: GrantedFd, mode: i32) -> Result<(), UnixException> {
    Ok(fd.0.call(cx, |file| fs::fchmod(file, Mode::from_raw_mode(mode as u32)))?)
}

const MICROSECONDS: i64 = 1_000_000;
const NANOSECONDS: i64 = 1_000_000_000;

fn timestamps(accessed: i64, modified: i64, per_second: i64) -> Timestamps {
    let time = |units: i64| Timespec {
        tv_sec: units.div_euclid(per_second),
        tv_nsec: units.rem_euclid(per_second) * (NANOSECONDS / per_second),
    };
    Timestamps { last_access: time(accessed), last_modification: time(modified) }
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn utimes0<'s>(
    cx: &mut Scope<'s>,
    name: Address<'s>,
    accessed: i64,
    modified: i64,
) -> Result<(), UnixException> {
    let times = timestamps(accessed, modified, MICROSECONDS);
    let file = Target::find(cx, name.text())?;
    Ok(cx.blocking(|| fs::utimensat(CWD, file.path(), &times, AtFlags::empty()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn lutimes0<'s>(
    cx: &mut Scope<'s>,
    name: Address<'s>,
    accessed: i64,
    modified: i64,
) -> Result<(), UnixException> {
    let times = timestamps(accessed, modified, MICROSECONDS);
    let entry = Entry::find(cx, None, name.text())?;
    Ok(cx.blocking(|| fs::utimensat(entry.folder(), entry.name, &times, AtFlags::SYMLINK_NOFOLLOW))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn futimes<'s>(cx: &mut Scope<'s>, fd: GrantedFd, accessed: i64, modified: i64) -> Result<(), UnixException> {
    Ok(fd.0.call(cx, |file| fs::futimens(file, &timestamps(accessed, modified, MICROSECONDS)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn futimens<'s>(
    cx: &mut Scope<'s>,
    fd: GrantedFd,
    accessed: i64,
    modified: i64,
) -> Result<(), UnixException> {
    Ok(fd.0.call(cx, |file| fs::futimens(file, &timestamps(accessed, modified, NANOSECONDS)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn getpwuid<'s>(cx: &mut Scope<'s>, user: i32) -> Result<Vec<u8>, UnixException> {
    Ok(cx.blocking(|| system::user_name(user as u32))?.ok_or(Errno::NOENT)?)
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn getgrgid<'s>(cx: &mut Scope<'s>, group: i32) -> Result<Vec<u8>, UnixException> {
    Ok(cx.blocking(|| system::group_name(group as u32))?.ok_or(Errno::NOENT)?)
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn getpwnam0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<i32, UnixException> {
    Ok(cx.blocking(|| system::user_id(name.text()))?.map_or(-1, u32::cast_signed))
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn getgrnam0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<i32, UnixException> {
    Ok(cx.blocking(|| system::group_id(name.text()))?.map_or(-1, u32::cast_signed))
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fgetxattr0<'s>(
    cx: &mut Scope<'s>,
    fd: GrantedFd,
    name: Address<'s>,
    value: Address<'s>,
    length: i32,
) -> Result<i32, UnixException> {
    let size = fd.0.call(cx, |file| match length {
        0 => fs::fgetxattr_query(file, name.text()),
        _ => fs::fgetxattr(file, name.text(), value.bytes(length)),
    });
    Ok(size? as i32)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fsetxattr0<'s>(
    cx: &mut Scope<'s>,
    fd: GrantedFd,
    name: Address<'s>,
    value: Address<'s>,
    length: i32,
) -> Result<(), UnixException> {
    Ok(fd.0.call(cx, |file| fs::fsetxattr(file, name.text(), value.bytes(length), XattrFlags::empty()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fremovexattr0<'s>(cx: &mut Scope<'s>, fd: GrantedFd, name: Address<'s>) -> Result<(), UnixException> {
    Ok(fd.0.call(cx, |file| fs::fremovexattr(file, name.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn flistxattr<'s>(
    cx: &mut Scope<'s>,
    fd: GrantedFd,
    names: Address<'s>,
    length: i32,
) -> Result<i32, UnixException> {
    Ok(fd.0.call(cx, |file| fs::flistxattr(file, names.bytes(length)))? as i32)
}

natives![
    stat0,
    lstat0,
    fstat,
    fstatat0,
    stat1,
    exists0,
    access0,
    statvfs0,
    chown0,
    lchown0,
    fchown,
    chmod0,
    fchmod,
    utimes0,
    lutimes0,
    futimes,
    futimens,
    getpwuid,
    getgrgid,
    getpwnam0,
    getgrnam0,
    fgetxattr0,
    fsetxattr0,
    fremovexattr0,
    flistxattr,
];
