//! `java.io.UnixFileSystem`, behind `java.io.File`. Most of its methods report failure only as false or 0.

use std::io;
use std::path::{Component, Path, PathBuf};

use dalvik_core::{Arguments, Handle, Scope, Thrown, Throws};
use rustix::fs::{Access, AtFlags, CWD, FileType, Mode, OFlags, Stat, Timespec, Timestamps, UTIME_OMIT};
use rustix::io::Errno;

use crate::glue::{FromJava, native, natives};
use crate::os::failure::{IoException, errno};
use crate::os::{grants, path};

/// The path of a `java.io.File` parameter.
struct File(String);

impl<'s> FromJava<'s> for File {
    const LETTER: u8 = b'L';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let file = Handle::take(cx, arguments)?;
        let path = cx.object_field(file, "path").ok_or_else(|| cx.throw_null_pointer())?;
        Ok(Self(cx.string_to_rust(path)))
    }
}

/// One that the sandbox allows.
struct GrantedFile(String);

impl<'s> FromJava<'s> for GrantedFile {
    const LETTER: u8 = b'L';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let File(path) = File::take(cx, arguments)?;
        grants::require(cx, path.as_bytes()).map(|()| Self(path))
    }
}

/// Drops an error of the kernel's, but not the sandbox's exception.
fn quietly<T>(cx: &Scope<'_>, result: io::Result<T>) -> Throws<Option<T>> {
    if cx.thread().is_unwinding() { Err(Thrown::PENDING) } else { Ok(result.ok()) }
}

fn stat(cx: &mut Scope<'_>, file: &File) -> Throws<Option<Stat>> {
    let result = path::stat(cx, file.0.as_bytes(), AtFlags::empty());
    quietly(cx, result)
}

/// Resolves the longest leading part that exists, and only tidies the rest.
#[native("java.io.UnixFileSystem")]
fn canonicalize0<'s>(cx: &mut Scope<'s>, name: String) -> Result<String, IoException> {
    let (mut resolved, mut rest) = (PathBuf::new(), Path::new(&name));
    for leading in Path::new(&name).ancestors() {
        match path::resolve(cx, leading.as_os_str().as_encoded_bytes()) {
            Ok(found) => {
                resolved = String::from_utf8_lossy(&found).into_owned().into();
                rest = rest.strip_prefix(leading).unwrap_or(rest);
                break;
            }
            Err(error) if matches!(errno(&error), Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => {}
            Err(error) => return Err(error.into()),
        }
    }
    for component in rest.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
    }
    Ok(resolved.to_string_lossy().into_owned())
}

#[native("java.io.UnixFileSystem")]
fn get_boolean_attributes0<'s>(cx: &mut Scope<'s>, file: File) -> Throws<i32> {
    const EXISTS: i32 = 1;
    const REGULAR: i32 = 2;
    const DIRECTORY: i32 = 4;
    Ok(match stat(cx, &file)?.as_ref().map(path::file_type) {
        None => 0,
        Some(FileType::RegularFile) => EXISTS | REGULAR,
        Some(FileType::Directory) => EXISTS | DIRECTORY,
        Some(_) => EXISTS,
    })
}

/// Java's bits for read, write and execute are the kernel's.
#[native("java.io.UnixFileSystem")]
fn check_access<'s>(cx: &mut Scope<'s>, file: File, access: i32) -> Throws<bool> {
    let result = path::access(cx, file.0.as_bytes(), Access::from_bits_truncate(access as _));
    Ok(quietly(cx, result)?.is_some())
}

#[native("java.io.UnixFileSystem")]
fn get_last_modified_time<'s>(cx: &mut Scope<'s>, file: File) -> Throws<i64> {
    Ok(stat(cx, &file)?
        .map_or(0, |stat| stat.st_mtime.saturating_mul(1000) + stat.st_mtime_nsec as i64 / 1_000_000))
}

#[native("java.io.UnixFileSystem")]
fn get_length<'s>(cx: &mut Scope<'s>, file: File) -> Throws<i64> {
    Ok(stat(cx, &file)?.map_or(0, |stat| stat.st_size))
}

#[native("java.io.UnixFileSystem")]
fn set_permission<'s>(
    cx: &mut Scope<'s>,
    file: GrantedFile,
    access: i32,
    enable: bool,
    owner_only: bool,
) -> bool {
    let bits = access as u32 * if owner_only { 0o100 } else { 0o111 };
    let change =
        |stat: Stat| Mode::from_raw_mode(if enable { stat.st_mode | bits } else { stat.st_mode & !bits });
    cx.blocking(|| rustix::fs::stat(&file.0).and_then(|stat| rustix::fs::chmod(&file.0, change(stat))))
        .is_ok()
}

#[native("java.io.UnixFileSystem")]
fn set_read_only<'s>(cx: &mut Scope<'s>, file: GrantedFile) -> bool {
    set_permission(cx, file, libc::W_OK, false, false)
}

#[native("java.io.UnixFileSystem")]
fn create_file_exclusively<'s>(cx: &mut Scope<'s>, name: String) -> Result<bool, IoException> {
    match path::open(
        cx,
        name.as_bytes(),
        OFlags::RDWR | OFlags::CREATE | OFlags::EXCL,
        Mode::from_raw_mode(0o666),
    ) {
        Ok(_) => Ok(true),
        Err(error) if matches!(errno(&error), Errno::EXIST | Errno::ISDIR) => Ok(false),
        Err(error) => Err(error.into()),
    }
}

#[native("java.io.UnixFileSystem")]
fn delete0<'s>(cx: &mut Scope<'s>, file: GrantedFile) -> bool {
    cx.blocking(|| rustix::fs::unlink(&file.0).or_else(|_| rustix::fs::rmdir(&file.0))).is_ok()
}

#[native("java.io.UnixFileSystem")]
fn list<'s>(cx: &mut Scope<'s>, file: GrantedFile) -> Option<Vec<String>> {
    let name =
        |entry: io::Result<std::fs::DirEntry>| Some(entry.ok()?.file_name().to_string_lossy().into_owned());
    cx.blocking(|| std::fs::read_dir(&file.0).ok()?.map(name).collect())
}

#[native("java.io.UnixFileSystem")]
fn create_directory<'s>(cx: &mut Scope<'s>, file: GrantedFile) -> bool {
    cx.blocking(|| std::fs::create_dir(&file.0)).is_ok()
}

#[native("java.io.UnixFileSystem")]
fn rename0<'s>(cx: &mut Scope<'s>, from: GrantedFile, to: GrantedFile) -> bool {
    cx.blocking(|| std::fs::rename(&from.0, &to.0)).is_ok()
}

#[native("java.io.UnixFileSystem")]
fn set_last_modified_time<'s>(cx: &mut Scope<'s>, file: GrantedFile, milliseconds: i64) -> bool {
    let times = Timestamps {
        last_access: Timespec { tv_sec: 0, tv_nsec: UTIME_OMIT },
        last_modification: Timespec { tv_sec: milliseconds / 1000, tv_nsec: milliseconds % 1000 * 1_000_000 },
    };
    cx.blocking(|| rustix::fs::utimensat(CWD, &file.0, &times, AtFlags::empty())).is_ok()
}

#[native("java.io.UnixFileSystem")]
fn get_space<'s>(cx: &mut Scope<'s>, file: GrantedFile, which: i32) -> i64 {
    const TOTAL: i32 = 0;
    const USABLE: i32 = 2;
    cx.blocking(|| rustix::fs::statvfs(&file.0)).map_or(0, |disk| {
        let blocks = match which {
            TOTAL => disk.f_blocks,
            USABLE => disk.f_bavail,
            _ => disk.f_bfree,
        };
        blocks.saturating_mul(disk.f_frsize) as i64
    })
}

#[native("java.io.UnixFileSystem")]
fn get_name_max0<'s>(cx: &mut Scope<'s>, folder: Option<String>) -> Throws<i64> {
    const USUAL: i64 = 255;
    let Some(folder) = folder else { return Ok(USUAL) };
    grants::require(cx, folder.as_bytes())?;
    Ok(cx.blocking(|| rustix::fs::statvfs(folder)).map_or(USUAL, |disk| disk.f_namemax as i64))
}

natives![
    canonicalize0,
    get_boolean_attributes0,
    check_access,
    get_last_modified_time,
    get_length,
    set_permission,
    set_read_only,
    create_file_exclusively,
    delete0,
    list,
    create_directory,
    rename0,
    set_last_modified_time,
    get_space,
    get_name_max0,
];
