//! Loads a library, runs its constructors for a moment, and looks at its symbols.
#![no_main]

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dalvik_bionic::{Config, Host, LibraryFile, Process};

/// A device on which every library is the input.
struct Device<'a>(&'a [u8]);

impl Host for Device<'_> {
    fn find_library(&mut self, name: &str) -> Option<LibraryFile> {
        Some(LibraryFile { path: format!("/data/app/{name}"), bytes: self.0.to_vec() })
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let process = Process::new(Config { memory_limit: 64 << 20, ..Config::default() }).unwrap();
    let (guest, device) = (process.new_thread().unwrap(), &mut Device(bytes));
    let (stopper, (_running, ended)) = (guest.stopper(), mpsc::channel::<()>());
    thread::spawn(move || ended.recv_timeout(Duration::from_millis(50)).map_err(|_| stopper.stop()));
    let Ok(library) = guest.load_library(device, "libinput.so").map_err(|error| error.to_string()) else {
        return;
    };
    for name in ["record", "plugin_local", "exported_choice", "JNI_OnLoad"] {
        if let Ok(Some(address)) = guest.symbol(device, &library, name) {
            process.describe(address).to_string();
        }
    }
});
