//! The files that describe the guest and its device: `/proc`, a few of `/dev`, and the processors in `/sys`.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use dalvik_arm64::{HWCAP, Protection};
use rustix::fs::FileType;
use rustix::io::Errno;

use super::clock::{self, Clock};
use super::description::{Description, FolderEntry, MemoryFile, Object, flag};
use super::{identity, paths};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::thread::Shared;

const EXECUTABLE: &str = "/system/bin/app_process64";
const OF_PROCESS: [&str; 10] =
    ["auxv", "cmdline", "comm", "exe", "fd", "maps", "stat", "status", "task", "wchan"];

/// The parts of a path, with its dots worked out.
fn parts(path: &[u8]) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(|&byte| byte == b'/') {
        match str::from_utf8(part).unwrap_or("?") {
            "" | "." => {}
            ".." => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    parts
}

pub fn is_virtual(path: &[u8]) -> bool {
    matches!(parts(path)[..], ["proc" | "sys", ..] | ["dev", "null" | "zero" | "random" | "urandom"])
        || path.starts_with(b"/memfd:")
}

/// `None` if the path is the host's to answer for.
pub fn open(g: &mut Guest, path: &[u8], flags: u32) -> Outcome<Option<Arc<Description>>> {
    let own = g.process.config.process_id.to_string();
    let parts = parts(path);
    let node = match parts[..] {
        ["dev", "null"] => Node::Device(Object::Null),
        ["dev", "zero"] => Node::Device(Object::Zero),
        ["dev", "random" | "urandom"] => Node::Device(Object::Random),
        ["sys", "devices", "system", "cpu", "online" | "possible" | "present"] => {
            Node::text(format!("0-{}\n", identity::processors() - 1))
        }
        ["sys", "devices", "system", "cpu"] => {
            Node::folder((0..identity::processors()).map(|n| format!("cpu{n}")))
        }
        ["proc"] => Node::folder(["self", "cpuinfo", "meminfo", "uptime", "version", &own]),
        ["proc", "cpuinfo"] => Node::text(processors()),
        ["proc", "meminfo"] => Node::text(memory(g)),
        ["proc", "uptime"] => Node::text(format!("{0:.2} {0:.2}\n", Clock::BOOT.now()?.as_secs_f64())),
        ["proc", "version"] => {
            Node::text(format!("Linux version {} {}\n", identity::RELEASE, identity::VERSION))
        }
        ["proc", "thread-self", ref rest @ ..] => of_thread(g, &g.thread.shared, rest)?,
        ["proc", process, ref rest @ ..] if process == "self" || process == own => {
            of_thread(g, g.process.threads.list().first().unwrap_or(&g.thread.shared), rest)?
        }
        ["proc" | "sys", ..] => return fail(Errno::NOENT),
        _ => return Ok(None),
    };
    let is_read_only = flags & flag::ACCESS == flag::READ_ONLY;
    require(flags & flag::DIRECTORY == 0 || matches!(node, Node::Folder(_)), Errno::NOTDIR)?;
    let object = match node {
        Node::Device(object) => object,
        Node::Link(text) if flags & flag::NO_FOLLOW != 0 => Object::Link(text),
        Node::Descriptor(it) if flags & flag::NO_FOLLOW != 0 => Object::Link(it.path.clone()),
        Node::Descriptor(it) => match &it.object {
            Object::Memory(file, _) if is_read_only || it.is_writable() => {
                Object::Memory(Arc::clone(file), AtomicU64::new(0))
            }
            Object::Host(_) => return paths::open_description(g, it.path.clone(), flags, 0).map(Some),
            _ => return Ok(Some(it)),
        },
        Node::File(bytes) if is_read_only => MemoryFile::open(&g.process.space, bytes)?,
        Node::Folder(entries) if is_read_only => Object::Folder(entries),
        _ => return fail(Errno::ACCESS),
    };
    Ok(Some(Description::new(path, flags, object)))
}

enum Node {
    Device(Object),
    File(Vec<u8>),
    Folder(Vec<FolderEntry>),
    Link(Vec<u8>),
    Descriptor(Arc<Description>),
}

impl Node {
    fn text(text: String) -> Node {
        Node::File(text.into_bytes())
    }

    fn folder(names: impl IntoIterator<Item = impl ToString>) -> Node {
        let names =
            [".".into(), "..".into()].into_iter().chain(names.into_iter().map(|name| name.to_string()));
        let entry = |(inode, name): (u64, String)| {
            let is_folder = name.starts_with('.') || name.ends_with(|c: char| c.is_ascii_digit());
            let kind = if is_folder { FileType::Directory } else { FileType::RegularFile };
            FolderEntry { name: name.into_bytes(), inode, kind }
        };
        Node::Folder((1..).zip(names).map(entry).collect())
    }
}

fn of_thread(g: &Guest, thread: &Shared, path: &[&str]) -> Outcome<Node> {
    let (process, name) = (g.process, String::from_utf8_lossy(&thread.name.lock()).into_owned());
    Ok(match *path {
        [] => Node::folder(OF_PROCESS),
        ["auxv"] => {
            let pairs = identity::auxiliary_vector(g)?.into_iter().chain([(0, 0)]);
            Node::File(pairs.flat_map(|(key, value)| [key, value]).flat_map(u64::to_le_bytes).collect())
        }
        ["cmdline"] => Node::text(format!("{}\0", process.config.name)),
        ["comm"] => Node::text(name + "\n"),
        ["exe"] => Node::Link(EXECUTABLE.into()),
        ["fd"] => Node::folder(process.kernel.descriptors.numbers()),
        ["fd", number] => {
            Node::Descriptor(number.parse().ok().and_then(|n| g.description(n).ok()).ok_or(Errno::NOENT)?)
        }
        ["maps"] => Node::text(maps(g)),
        ["stat"] => Node::text(stat(g, thread, &name)?),
        ["status"] => Node::text(status(g, thread, &name)),
        ["task"] => Node::folder(process.threads.list().iter().map(|thread| thread.id)),
        ["task", id, ref rest @ ..] if rest.first() != Some(&"task") => {
            let found = process.threads.list().into_iter().find(|thread| id.parse() == Ok(thread.id));
            of_thread(g, &*found.ok_or(Errno::NOENT)?, rest)?
        }
        ["wchan"] => Node::text("0".into()),
        _ => return fail(Errno::NOENT),
    })
}

fn maps(g: &Guest) -> String {
    let mut text = String::new();
    for (range, protection, label) in g.process.space.list() {
        let runs = Protection::EXECUTE | Protection::HOST;
        let letters = [(Protection::READ, 'r'), (Protection::WRITE, 'w'), (runs, 'x')];
        let rights =
            String::from_iter(letters.map(|(bits, c)| if protection.intersects(bits) { c } else { '-' }));
        let name = label.name.as_deref().unwrap_or_default();
        let (offset, device, inode) = match label.origin {
            Some(origin) => {
                (range.start.wrapping_sub(origin), "fe:05", crc32fast::hash(name.as_bytes()) >> 12)
            }
            None => (0, "00:00", 0),
        };
        let fields =
            format!("{:08x}-{:08x} {rights}p {offset:08x} {device} {inode} ", range.start, range.end);
        _ = writeln!(text, "{fields:0$}{name}", if name.is_empty() { 0 } else { 73 });
    }
    text
}

fn status(g: &Guest, thread: &Shared, name: &str) -> String {
    let (config, space, id) = (&g.process.config, &g.process.space, thread.id);
    let (process, user, parent) = (config.process_id, config.user_id, identity::PARENT);
    let (size, resident) = (space.memory.mapped_bytes() >> 10, space.used() >> 10);
    let (threads, pending, blocked) =
        (g.process.threads.list().len(), thread.signals.pending(), thread.signals.blocked());
    format!(
        "Name:\t{name}\nUmask:\t0077\nState:\tR (running)\nTgid:\t{process}\nNgid:\t0\nPid:\t{id}\nPPid:\t{parent}\n\
         TracerPid:\t0\nUid:\t{user}\t{user}\t{user}\t{user}\nGid:\t{user}\t{user}\t{user}\t{user}\nFDSize:\t128\n\
         Groups:\t9997\nVmPeak:\t{size:8} kB\nVmSize:\t{size:8} kB\nVmHWM:\t{resident:8} kB\nVmRSS:\t{resident:8} kB\n\
         Threads:\t{threads}\nSigPnd:\t{pending:016x}\nSigBlk:\t{blocked:016x}\nCapEff:\t0000000000000000\n\
         NoNewPrivs:\t0\nSeccomp:\t2\n"
    )
}

fn stat(g: &Guest, thread: &Shared, name: &str) -> Outcome<String> {
    let (space, parent, threads) = (&g.process.space, identity::PARENT, g.process.threads.list().len());
    let used = clock::ticks(Clock::PROCESS.now()?);
    let began = clock::ticks(Clock::BOOT.now()?.saturating_sub(g.process.started.elapsed()));
    Ok(format!(
        "{} ({name}) R {parent} {parent} 0 0 -1 4194624 0 0 0 0 {used} 0 0 0 20 0 {threads} 0 {began} {} {} {} 0 0 {}{}\n",
        thread.id,
        space.memory.mapped_bytes(),
        space.used() >> 12,
        u64::MAX,
        thread.stack.end,
        " 0".repeat(24)
    ))
}

fn memory(g: &Guest) -> String {
    let (total, free) = identity::memory(g);
    let rows = [("MemTotal:", total), ("MemFree:", free), ("MemAvailable:", free)];
    rows.map(|(name, bytes)| format!("{name:16}{:8} kB\n", bytes >> 10)).concat()
}

fn processors() -> String {
    const FEATURES: &str = "fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm jscvt fcma \
        lrcpc dcpop sha3 sm3 sm4 asimddp sha512 sve asimdfhm dit uscat ilrcpc flagm";
    let present = FEATURES.split(' ').enumerate().filter(|(bit, _)| HWCAP >> bit & 1 != 0);
    let features = present.map(|(_, name)| name).collect::<Vec<_>>().join(" ");
    let describe = |number| {
        format!(
            "processor\t: {number}\nBogoMIPS\t: 49.15\nFeatures\t: {features}\nCPU implementer\t: 0x41\n\
             CPU architecture: 8\nCPU variant\t: 0x1\nCPU part\t: 0xd0b\nCPU revision\t: 0\n\n"
        )
    };
    (0..identity::processors()).map(describe).collect()
}
