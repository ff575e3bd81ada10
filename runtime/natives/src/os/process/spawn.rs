//! `ProcessImpl`: starting a program.

use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::Known;
use rustix::fs::Access;
use rustix::io::Errno;

use crate::glue::{native, natives};
use crate::os::JavaHome;
use crate::os::descriptor::Fd;
use crate::os::failure::{self, errno};

/// A descriptor of this number asks for a pipe, and in the answer says that there is none.
const PIPE: i32 = -1;

/// The first `count` of the C strings in a block.
fn texts(block: &[u8], count: i32) -> impl Iterator<Item = &OsStr> {
    block.split(|&byte| byte == 0).take(count as usize).map(OsStr::from_bytes)
}

struct Launch<'a> {
    program: &'a OsStr,
    arguments: Vec<&'a OsStr>,
    environment: Option<Vec<&'a OsStr>>,
    folder: Option<&'a OsStr>,
}

impl Launch<'_> {
    fn words(&self) -> impl Iterator<Item = &OsStr> {
        let lists = self.arguments.iter().chain(self.environment.iter().flatten());
        lists.copied().chain([self.program]).chain(self.folder)
    }

    /// Java searches its own `PATH`, not the one that it gives the child.
    fn find_program(&self) -> io::Result<PathBuf> {
        if self.program.as_bytes().contains(&b'/') {
            return Ok(self.program.into());
        }
        let folders = std::env::var_os("PATH").unwrap_or_else(|| ":/bin:/usr/bin".into());
        let mut cause = Errno::NOENT;
        for candidate in
            std::env::split_paths(&folders).map(|folder| Path::new(".").join(folder).join(self.program))
        {
            let as_child_sees_it = Path::new(self.folder.unwrap_or_default()).join(&candidate);
            match rustix::fs::access(&as_child_sees_it, Access::EXEC_OK) {
                Ok(()) if as_child_sees_it.is_file() => return Ok(candidate),
                Err(Errno::ACCESS) => cause = Errno::ACCESS,
                _ => {}
            }
        }
        Err(cause.into())
    }

    fn start(&self, streams: &[OwnedFd]) -> io::Result<u32> {
        let program = self.find_program()?;
        match self.spawn(Command::new(&program).arg0(self.program), streams) {
            // A script that does not name its interpreter.
            Err(error) if errno(&error) == Errno::NOEXEC => {
                self.spawn(Command::new("/bin/sh").arg(program), streams)
            }
            result => result,
        }
    }

    fn spawn(&self, command: &mut Command, streams: &[OwnedFd]) -> io::Result<u32> {
        if let Some(environment) = &self.environment {
            command.env_clear();
            for entry in environment {
                let mut parts = entry.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
                command.env(parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
            }
        }
        if let Some(folder) = self.folder {
            command.current_dir(folder);
        }
        command
            .stdin(streams[0].try_clone()?)
            .stdout(streams[1].try_clone()?)
            .stderr(streams[2].try_clone()?);
        // The library waits for the child by its id.
        Ok(command.args(&self.arguments).spawn()?.id())
    }
}

/// Starts the child with the `wanted` streams, and returns its id and our ends of the pipes.
fn start_with_streams(
    cx: &mut Scope<'_>,
    launch: &Launch<'_>,
    wanted: &[i32],
    merges_errors: bool,
) -> io::Result<(u32, Vec<i32>)> {
    for word in launch.words() {
        JavaHome::of(cx).prepare_for(cx, word.as_bytes())?;
    }
    let (mut theirs, mut ours) = (Vec::<OwnedFd>::new(), Vec::<Option<OwnedFd>>::new());
    for (stream, &fd) in wanted.iter().enumerate() {
        let (their_end, our_end) = if stream == 2 && merges_errors {
            (theirs[1].try_clone()?, None)
        } else if fd == PIPE {
            let (reader, writer) = io::pipe()?;
            if stream == 0 {
                (reader.into(), Some(writer.into()))
            } else {
                (writer.into(), Some(reader.into()))
            }
        } else {
            let descriptor = Fd(fd).get(cx)?;
            let fd = descriptor
                .fd()
                .map_err(|_| io::Error::other("a stream that the host supplies cannot be inherited"))?;
            (fd.try_clone_to_owned()?, None)
        };
        theirs.push(their_end);
        ours.push(our_end);
    }
    let id = cx.blocking(|| launch.start(&theirs))?;
    let adopt = |end: Option<OwnedFd>| end.map_or(Ok(PIPE), |end| Fd::adopt(cx, end).map(|fd| fd.0));
    Ok((id, ours.into_iter().map(adopt).collect::<Result<_, _>>()?))
}

#[allow(clippy::too_many_arguments, reason = "the library declares them")]
#[native("java.lang.ProcessImpl", needs = Processes)]
fn fork_and_exec<'s>(
    cx: &mut Scope<'s>,
    _mechanism: i32,
    _helper: Option<Handle<'s>>,
    program: Vec<u8>,
    arguments: Vec<u8>,
    argument_count: i32,
    environment: Option<Vec<u8>>,
    environment_count: i32,
    folder: Option<Vec<u8>>,
    streams: Handle<'s>,
    merges_errors: bool,
) -> Throws<i32> {
    let launch = Launch {
        program: texts(&program, 1).next().unwrap_or_default(),
        arguments: texts(&arguments, argument_count).collect(),
        environment: environment.as_ref().map(|block| texts(block, environment_count).collect()),
        folder: folder.as_ref().and_then(|folder| texts(folder, 1).next()),
    };
    let wanted = cx.get(streams).to_vec();
    let (id, ours) = start_with_streams(cx, &launch, &wanted, merges_errors).map_err(|error| {
        let message = format!("error={}, {}", errno(&error).raw_os_error(), failure::describe(&error));
        cx.throw_new(Known::IOException, message)
    })?;
    cx.get(streams).set_elements(0, &ours);
    Ok(id as i32)
}

#[native("java.lang.ProcessImpl")]
fn init() {}

natives![fork_and_exec, init];
