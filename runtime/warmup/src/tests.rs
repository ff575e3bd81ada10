use std::cell::{Cell, RefCell};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use dalvik_dex::model::{self, Member, Text};
use dalvik_dex::verify::{Ancestry, Classes};
use dalvik_dex::{AccessFlags, Bytes};

use super::*;

fn place(folder: &Path) -> CachePlace {
    CachePlace { folder: folder.to_owned(), program: Key(1) }
}

fn value(number: u128) -> Bytes {
    vec![number as u8; 3000 + number as usize].into()
}

/// One run, which writes one batch.
fn put(folder: &Path, numbers: impl IntoIterator<Item = u128>) {
    let store = Store::open(place(folder));
    numbers.into_iter().for_each(|number| store.put(Key(number), value(number)));
    store.flush();
}

/// The keys below 64 that have a value, which must be the right one.
fn kept(folder: &Path) -> Vec<u128> {
    let store = Store::open(place(folder));
    let is_kept = |&number: &u128| {
        store.get(Key(number)).inspect(|found| assert_eq!(**found, *value(number))).is_some()
    };
    (0..64).filter(is_kept).collect()
}

fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    <[_; 1]>::try_from(files).map(|[file]| file).unwrap()
}

#[test]
fn each_run_adds_to_what_the_others_left() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), [1, 2]);
    put(folder.path(), [3]);
    assert_eq!(kept(folder.path()), [1, 2, 3]);
}

#[test]
fn damage_to_any_byte_loses_values_but_changes_none() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), [1, 2]);
    put(folder.path(), [3]);
    let (file, sound) = (only_file(folder.path()), fs::read(only_file(folder.path())).unwrap());
    let is_near_an_index = |at: &usize| *at < 100 || (6070..6150).contains(at) || at.is_multiple_of(500);
    for at in (0..sound.len()).filter(is_near_an_index) {
        let mut flipped = sound.clone();
        flipped[at] ^= 0x80;
        for damaged in [&flipped, &sound[..at]] {
            fs::write(&file, damaged).unwrap();
            let left = kept(folder.path());
            assert!(left.len() < 3, "byte {at} is not checked");
            put(folder.path(), [1, 2, 3].into_iter().filter(|number| !left.contains(number)));
            assert_eq!(kept(folder.path()), [1, 2, 3], "after byte {at}");
        }
    }
}

#[test]
fn a_file_that_changes_while_it_is_open_gives_nothing_wrong() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), [1]);
    let store = Store::open(place(folder.path()));
    fs::write(only_file(folder.path()), [7; 10_000]).unwrap();
    assert!(store.has(Key(1)) && store.get(Key(1)).is_none());
}

#[test]
fn runs_at_one_time_leave_a_sound_file() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|threads| {
        for run in 0..8 {
            let (folder, own) = (folder.path(), 8 * run..8 * run + 8);
            threads.spawn(move || {
                // A run that finds the file locked leaves it alone.
                for number in own {
                    while !kept(folder).contains(&number) {
                        put(folder, [number]);
                    }
                }
            });
        }
    });
    assert_eq!(kept(folder.path()).len(), 64);
}

#[test]
fn a_file_of_another_build_or_that_others_can_write_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), [1]);
    let file = only_file(folder.path());
    fs::copy(&file, file.with_file_name(format!("{:032x}.pack", 2))).unwrap();
    assert!(Store::open(CachePlace { program: Key(2), ..place(folder.path()) }).get(Key(1)).is_none());
    fs::set_permissions(&file, fs::Permissions::from_mode(0o666)).unwrap();
    assert_eq!(kept(folder.path()), []);
}

#[test]
fn the_files_used_longest_ago_make_room() {
    let folder = tempfile::tempdir().unwrap();
    for (age, name) in ["a.pack", "b.pack", "c.pack", "d.pack", "other"].into_iter().enumerate() {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_len(100).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(100 * age as u64)).unwrap();
    }
    let is_there = |name| folder.path().join(name).exists();
    store::evict(folder.path(), 350, 10);
    assert!(is_there("c.pack") && !is_there("d.pack"));
    store::evict(folder.path(), 350, 2);
    assert!(is_there("b.pack") && !is_there("c.pack") && is_there("other"));
}

/// Every class has this one superclass.
struct Hierarchy(&'static str, RefCell<Vec<Vec<u8>>>);

impl Classes for Hierarchy {
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
        self.1.borrow_mut().push(descriptor.to_vec());
        Some(Ancestry { is_interface: false, superclasses: vec![self.0.into()] })
    }

    fn declaring_class(&self, _: &Member) -> Option<Text> {
        None
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}

#[test]
fn a_verdict_holds_while_its_questions_get_the_same_answers() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), [1]);
    let class = model::Class::new("LT;".into(), AccessFlags::PUBLIC, None);
    let file = Arc::new(DexFile::open(dalvik_dex::write::write_file(&[class]).unwrap(), "T").unwrap());
    let is_verified_again = |superclass| {
        let (warmup, has_run) = (Warmup::new(Some(place(folder.path()))), Cell::new(false));
        let (lessons, classes) = (warmup.lessons_of(&file, None), Hierarchy(superclass, RefCell::default()));
        let verify = |classes: &dyn Classes| {
            has_run.set(true);
            classes.ancestry(b"LA;").and(classes.ancestry(b"LB;")).map(drop).ok_or(())
        };
        lessons.verify(0, &classes, verify).unwrap();
        assert!(classes.1.borrow().ends_with(&[b"LA;".to_vec(), b"LB;".to_vec()]));
        warmup.save();
        has_run.get()
    };
    assert_eq!(["LX;", "LX;", "LY;", "LY;"].map(is_verified_again), [true, false, true, false]);
}
