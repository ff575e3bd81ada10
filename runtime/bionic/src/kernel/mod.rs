//! What Linux does for an app. No system call of the guest's is passed on: each is a function here.

mod alarm;
pub mod clock;
mod denied;
pub mod description;
pub mod descriptors;
pub mod files;
pub mod identity;
pub mod memory;
pub mod paths;
mod pipes;
mod poll;
mod proc;
mod shared_mappings;
mod signal_calls;
pub mod signal_frame;
pub mod signals;
pub mod status;
pub mod system_calls;

use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use parking_lot::Mutex;

use crate::Config;
use crate::imports::Table;

pub struct Kernel {
    pub descriptors: descriptors::Descriptors,
    pub shared_mappings: shared_mappings::SharedMappings,
    pub alarm: Arc<alarm::Alarm>,
    actions: signals::Actions,
    working_folder: Mutex<Vec<u8>>,
    umask: AtomicU32,
    settings: identity::Settings,
}

impl Kernel {
    pub fn new(config: &Config) -> Kernel {
        Kernel {
            descriptors: descriptors::Descriptors::new(config.max_open_files),
            shared_mappings: Default::default(),
            alarm: Arc::default(),
            actions: Default::default(),
            working_folder: Mutex::new(config.working_folder.as_os_str().as_bytes().into()),
            umask: AtomicU32::new(0o077),
            settings: Default::default(),
        }
    }
}

pub fn register(t: &mut Table) {
    alarm::register(t);
    clock::register(t);
    denied::register(t);
    descriptors::register(t);
    files::register(t);
    identity::register(t);
    memory::register(t);
    paths::register(t);
    pipes::register(t);
    poll::register(t);
    signal_calls::register(t);
    status::register(t);
    system_calls::register(t);
}
