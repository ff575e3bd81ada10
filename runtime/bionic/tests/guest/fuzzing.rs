//! Senseless input, which may fail in any way but by a panic, and must stop when told to.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use dalvik_bionic::{Config, LibraryFile, Value, supplied_functions};
use fastrand::Rng;

use crate::support::App;

const EDGES: [u64; 15] = [
    0,
    1,
    2,
    3,
    8,
    100,
    4096,
    i32::MAX as u64,
    1 << 31,
    u32::MAX as u64,
    1 << 35,
    1 << 63,
    u64::MAX >> 1,
    !7,
    !0,
];

fn rounds(usual: usize) -> usize {
    usual * std::env::var("BIONIC_EFFORT").map_or(1, |factor| factor.parse().unwrap())
}

/// A small process, which is stopped whenever nothing has been sent for a few milliseconds.
fn watched_app() -> (App, Sender<()>) {
    let app = App::with(Config { memory_limit: 32 << 20, max_threads: 2, ..Config::default() });
    let (stopper, (progress, watched)) = (app.thread.stopper(), mpsc::channel());
    thread::spawn(move || {
        let wait = || watched.recv_timeout(Duration::from_millis(5)).inspect_err(|_| stopper.stop());
        while wait() != Err(RecvTimeoutError::Disconnected) {}
    });
    (app, progress)
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

#[test]
fn no_import_panics_on_senseless_arguments() {
    let contents: [&[u8]; 9] = [
        &[0; 512],
        &[0xff; 512],
        &[0x7f; 512],
        &[0x80; 512],
        b"w+\0",
        b"/proc/self/maps\0",
        b"-0x1.8p99999999999999999999 tail\0",
        b"%2147483647$*.*s%[^]%-0#999.99999a%ls%Z%E%9$n%\0",
        b"%c%G%V%s%U%I%u%z%Z %5s%d%Lf%n\0",
    ];
    let reals = [0.0, -1.5, 1e308, 5e-324, f64::NAN, f64::NEG_INFINITY];
    let (random, functions) = (&mut Rng::with_seed(1), Vec::from_iter(supplied_functions()));
    for some in functions.chunks(16) {
        let (mut app, progress) = watched_app();
        let buffers = contents.map(|_| app.thread.allocate(1024).unwrap());
        for &(library, name) in some {
            let function = loop {
                app.thread.stopper().resume();
                if let Ok(library) = app.thread.load_library(&mut app.world, library)
                    && let Ok(found) = app.thread.symbol(&mut app.world, &library, name)
                {
                    break found.expect(name);
                }
            };
            for _ in 0..rounds(16) {
                for (address, bytes) in buffers.iter().zip(contents) {
                    _ = app.thread.process().memory().write_bytes(*address, bytes);
                }
                let mut arguments =
                    vec![Value::Double(pick(random, &reals)), Value::Double(pick(random, &reals))];
                for _ in 0..8 {
                    let choices = if random.bool() { &buffers[..] } else { &EDGES };
                    arguments.push(Value::Integer(pick(random, choices)));
                }
                app.world.is_tracing = random.u8(..4) == 0;
                progress.send(()).unwrap();
                app.thread.stopper().resume();
                _ = app.thread.call(&mut app.world, function, &arguments);
                app.take_output();
            }
        }
    }
}

#[test]
fn no_damage_to_a_library_panics() {
    let (builder, random) = (App::new(), &mut Rng::with_seed(1));
    let base = builder.build("base", &[]);
    let originals = [
        builder.build("linked", &["-Wl,--pack-dyn-relocs=android+relr"]),
        builder.build("plugin", &[]),
        base.clone(),
    ];
    let mut loaded = 0;
    for _ in 0..rounds(20) {
        let (mut app, progress) = watched_app();
        std::fs::write(app.folder.path().join("libbase.so"), &base).unwrap();
        for number in 0..50 {
            let mut bytes = originals[random.usize(..originals.len())].clone();
            for _ in 0..random.usize(1..6) {
                // The headers and the tables are at the start.
                let reach = pick(random, &[700, 2500, bytes.len() - 8]);
                let at = random.usize(..reach);
                match random.u8(..4) {
                    0 => bytes[at] = random.u8(..),
                    1 => bytes[at] ^= 1 << random.u8(..8),
                    2 => bytes[at & !3..][..4].copy_from_slice(&pick(random, &EDGES).to_le_bytes()[..4]),
                    _ => bytes[at & !7..][..8].copy_from_slice(&pick(random, &EDGES).to_le_bytes()),
                }
            }
            progress.send(()).unwrap();
            app.thread.stopper().resume();
            let file = LibraryFile { path: format!("/lib{number}.so"), bytes };
            let Ok(library) = app.thread.load_file(&mut app.world, file) else { continue };
            loaded += 1;
            for name in ["record", "plugin_local", "shared_local", "exported_choice", "absent"] {
                if let Ok(Some(address)) = app.thread.symbol(&mut app.world, &library, name) {
                    assert_eq!(app.thread.process().describe(address).address, address);
                }
            }
        }
    }
    assert!(loaded > 0);
}
