//! `libandroid.so`: assets and shared memory. Windows, input, sensors and loopers are not supplied.
//!
//! An asset is copied to the guest's heap when it is opened. An `AAsset` is that block, which begins with the size
//! and the position. An `AAssetDir` is a block too: the offset of the next name, then the names, then an empty one.

use rustix::io::Errno;

use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text, WrittenBytes};
use crate::kernel::description::{Description, MemoryFile, flag};
use crate::kernel::status;

const SIZE: u64 = 0;
const POSITION: u64 = 8;
const CONTENTS: u64 = 16;

pub fn register(t: &mut Table) {
    t.add("AAssetManager_fromJava", |g: &mut Guest, _environment: u64, manager: u64| {
        Ok(Pointer(if manager == 0 { 0 } else { g.constant("AAssetManager")? }))
    });
    t.add("AAssetManager_open", |g: &mut Guest, _: u64, Text(name): Text, _mode: i32| {
        let name = g.text(name)?;
        let bytes = g.host.asset(&name).ok_or(Errno::NOENT)?;
        let asset = g.allocate(CONTENTS + bytes.len() as u64 + 1)?;
        g.at(asset).set_all(0, &[bytes.len() as u64, 0])?;
        g.put_string(asset + CONTENTS, &bytes).map(|_| Pointer(asset))
    });
    t.add("AAsset_close AAssetDir_close", |g: &mut Guest, block: u64| g.free(block));
    t.add_pure("AAsset_getBuffer", |asset: u64| Pointer(asset.wrapping_add(CONTENTS)));
    t.add_pure("AAsset_isAllocated", |_: u64| true);
    t.add("AAsset_getLength AAsset_getLength64", |g: &mut Guest, asset: u64| {
        Ok(g.at(asset).get::<u64>(SIZE)?)
    });
    t.add("AAsset_getRemainingLength AAsset_getRemainingLength64", |g: &mut Guest, asset: u64| {
        remaining(g, asset)
    });
    t.add("AAsset_read", |g: &mut Guest, asset: u64, WrittenBytes(out): WrittenBytes, wanted: u64| {
        let (count, position) = (remaining(g, asset)?.min(wanted), g.at(asset).get::<u64>(POSITION)?);
        g.memory.copy(out, (asset + CONTENTS).wrapping_add(position), count)?;
        g.at(asset).set(POSITION, position + count)?;
        Ok(count)
    });
    t.add("AAsset_seek AAsset_seek64", |g: &mut Guest, asset: u64, offset: i64, whence: u32| {
        let (size, position): (u64, u64) = (g.at(asset).get(SIZE)?, g.at(asset).get(POSITION)?);
        let target =
            [0, position, size].get(whence as usize).and_then(|base| base.checked_add_signed(offset));
        let target = target.filter(|&target| target <= size).ok_or(Errno::INVAL)?;
        Ok(g.at(asset).set(POSITION, target).map(|()| target)?)
    });
    t.add(
        "AAsset_openFileDescriptor AAsset_openFileDescriptor64",
        |g: &mut Guest, asset: u64, start: u64, length: u64| {
            let size = g.at(asset).get(SIZE)?;
            g.memory.write(start, 0u64).and(g.memory.write(length, size))?;
            let object = MemoryFile::open(&g.process.space, g.bytes(asset + CONTENTS, size)?)?;
            g.add_descriptor(Description::new("/memfd:asset (deleted)", flag::READ_ONLY, object))
        },
    );
    register_folders(t);

    t.add("ASharedMemory_create", |g: &mut Guest, _: Text, size: u64| {
        require(size > 0, Errno::INVAL)?;
        let object = MemoryFile::open(&g.process.space, Vec::new())?;
        let description = Description::new("/memfd:shared (deleted)", flag::READ_WRITE, object);
        description.truncate(size)?;
        g.add_descriptor(description)
    });
    t.add("ASharedMemory_getSize", |g: &mut Guest, number: i32| {
        Ok(g.description(number)
            .and_then(|description| status::of(&description))
            .map_or(0, |status| status.size))
    });
    // As on a device where nobody records a system trace.
    t.add_pure("ATrace_isEnabled", || false);
    t.add_pure(
        "ATrace_beginSection ATrace_beginAsyncSection ATrace_endAsyncSection ATrace_setCounter",
        |_: Text| (),
    );
    t.add_pure("ATrace_endSection", || ());
}

fn register_folders(t: &mut Table) {
    const NAMES: u64 = 8;
    t.add("AAssetManager_openDir", |g: &mut Guest, _: u64, Text(folder): Text| {
        let folder = g.text(folder)?;
        let prefix = if folder.is_empty() { folder } else { format!("{}/", folder.trim_end_matches('/')) };
        let mut all = g.host.asset_names();
        all.sort();
        let inside = all.iter().filter_map(|path| path.strip_prefix(&prefix));
        let names = inside
            .filter(|name| !name.is_empty() && !name.contains('/'))
            .flat_map(|name| name.bytes().chain([0]));
        g.new_string(&NAMES.to_le_bytes().into_iter().chain(names).collect::<Vec<_>>()).map(Pointer)
    });
    t.add("AAssetDir_getNextFileName", |g: &mut Guest, folder: u64| {
        let offset: u64 = g.memory.read(folder)?;
        let name = folder.wrapping_add(offset);
        match g.memory.string_length(name, u64::MAX)? {
            0 => Ok(Text(0)),
            length => Ok(g.memory.write(folder, offset.wrapping_add(length + 1)).map(|()| Text(name))?),
        }
    });
    t.add("AAssetDir_rewind", |g: &mut Guest, folder: u64| Ok(g.memory.write(folder, NAMES)?));
}

fn remaining(g: &Guest, asset: u64) -> Outcome<u64> {
    Ok(g.at(asset).get::<u64>(SIZE)?.saturating_sub(g.at(asset).get(POSITION)?))
}
