//! `java.io.UnixFileSystem`, behind `java.io.File`. Most of its methods report failure only as false or 0.

use std::io;
use std::path::{Component, Path, PathBuf};

use dalvik_core::{Arguments, Handle, Scope, Thrown, Throws};
use dalvik_known as known;
use rustix::fs::{Access, AtFlags, CWD, FileType, Mode, OFlags, Stat, Timespec, Timestamps, UTIME_OMIT};
use rustix::io::Errno;

use crate::glue::{FromJava, native, natives};
use crate::os::failure::{IoException, errno};
use crate::os::grants::{Entry, Target};
use crate::os::path;

/// The path of a `java.io.File` parameter.
struct File(String);

impl<'s> FromJava<'s> for File {
    const LETTER: u8 = b'L';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let file = Handle::take(cx, arguments)?;
        let path = cx.object_field(file, known::file::PATH).ok_or_else(|| cx.throw_null_pointer())?;
        Ok(Self(cx.string_to_rust(path)))
    }
}

/// Drops an error of the kernel's, but not the sandbox's exception.
fn quietly<T>(cx: &Scope<'_>, result: io::Result<T>) -> Throws<Option<T>> {
    if cx.thread().is_unwinding() { Err(Thrown::PENDING) } else { Ok(result.ok()) }
}

fn on_target<T>(
    cx: &mut Scope<'_>,
    file: &File,
    call: impl FnOnce(&Path) -> Result<T, Errno>,
) -> Throws<Option<T>> {
    let result =
        Target::find(cx, file.0.as_bytes()).and_then(|target| Ok(cx.blocking(|| call(target.path()))?));
    quietly(cx, result)
}

/// Says whether the call succeeded.
fn on_entry(
    cx: &mut Scope<'_>,
    file: &File,
    call: impl FnOnce(&Entry<'_>) -> Result<(), Errno>,
) -> Throws<bool> {
    let result = Entry::find(cx, None, file.0.as_bytes()).and_then(|entry| Ok(cx.blocking(|| call(&entry))?));
    Ok(quietly(cx, result)?.is_some())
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
    file: File,
    access: i32,
    enable: bool,
    owner_only: bool,
) -> Throws<bool> {
    let bits = access as u32 * if owner_only { 0o100 } else { 0o111 };
    let change =
        |stat: Stat| Mode::from_raw_mode(if enable { stat.st_mode | bits } else { stat.st_mode & !bits });
    Ok(on_target(cx, &file, |path| rustix::fs::chmod(path, change(rustix::fs::stat(path)?)))?.is_some())
}

#[native("java.io.UnixFileSystem")]
fn set_read_only<'s>(cx: &mut Scope<'s>, file: File) -> Throws<bool> {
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
fn delete0<'s>(cx: &mut Scope<'s>, file: File) -> Throws<bool> {
    on_entry(cx, &file, |entry| {
        let remove = |flags| rustix::fs::unlinkat(entry.folder(), entry.name, flags);
        remove(AtFlags::empty()).or_else(|_| remove(AtFlags::REMOVEDIR))
    })
}

#[native("java.io.UnixFileSystem")]
fn list<'s>(cx: &mut Scope<'s>, file: File) -> Throws<Option<Vec<String>>> {
    let name =
        |entry: io::Result<std::fs::DirEntry>| Some(entry.ok()?.file_name().to_string_lossy().into_owned());
    let names = |folder: &Path| std::fs::read_dir(folder).ok()?.map(name).collect();
    Ok(on_target(cx, &file, |folder| Ok(names(folder)))?.flatten())
}

#[native("java.io.UnixFileSystem")]
fn create_directory<'s>(cx: &mut Scope<'s>, file: File) -> Throws<bool> {
    on_entry(cx, &file, |entry| rustix::fs::mkdirat(entry.folder(), entry.name, Mode::from_raw_mode(0o777)))
}

#[native("java.io.UnixFileSystem")]
fn rename0<'s>(cx: &mut Scope<'s>, from: File, to: File) -> Throws<bool> {
    let result = path::rename(cx, (None, from.0.as_bytes()), (None, to.0.as_bytes()));
    Ok(quietly(cx, result)?.is_some())
}

#[native("java.io.UnixFileSystem")]
fn set_last_modified_time<'s>(cx: &mut Scope<'s>, file: File, milliseconds: i64) -> Throws<bool> {
    let times = Timestamps {
        last_access: Timespec { tv_sec: 0, tv_nsec: UTIME_OMIT },
        last_modification: Timespec { tv_sec: milliseconds / 1000, tv_nsec: milliseconds % 1000 * 1_000_000 },
    };
    Ok(on_target(cx, &file, |path| rustix::fs::utimensat(CWD, path, &times, AtFlags::empty()))?.is_some())
}

#[native("java.io.UnixFileSystem")]
fn get_space<'s>(cx: &mut Scope<'s>, file: File, which: i32) -> Throws<i64> {
    const TOTAL: i32 = 0;
    const USABLE: i32 = 2;
    Ok(on_target(cx, &file, |path| rustix::fs::statvfs(path))?.map_or(0, |disk| {
        let blocks = match which {
            TOTAL => disk.f_blocks,
            USABLE => disk.f_bavail,
            _ => disk.f_bfree,
        };
        blocks.saturating_mul(disk.f_frsize) as i64
    }))
}

#[native("java.io.UnixFileSystem")]
fn get_name_max0<'s>(cx: &mut Scope<'s>, folder: Option<String>) -> Throws<i64> {
    const USUAL: i64 = 255;
    let Some(folder) = folder else { return Ok(USUAL) };
    Ok(on_target(cx, &File(folder), |path| rustix::fs::statvfs(path))?
        .map_or(USUAL, |disk| disk.f_namemax as i64))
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
