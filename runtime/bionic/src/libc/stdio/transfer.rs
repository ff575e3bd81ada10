//! Reading, writing and seeking in streams.

use rustix::fs::SeekFrom;
use rustix::io::Errno;

use super::backing::Backing;
use super::stream::BUFFER;
use super::{Buffering, flush_all, put, standard, with};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Table, Text};
use crate::kernel::files;
use crate::libc::multibyte::{encode, read_wide_text};
use crate::libc::{fortify, malloc};

const END_OF_FILE: i32 = -1;

pub fn register(t: &mut Table) {
    t.add("fgetc getc fgetc_unlocked getc_unlocked", fgetc);
    t.add("getchar getchar_unlocked", |g: &mut Guest| fgetc(g, standard(0)));
    t.add("ungetc", |g: &mut Guest, c: i32, file: u64| {
        let is_pushed = c != END_OF_FILE && with(g, file, |_, stream| Ok(stream.push_back(c as u8)))?;
        Ok(if is_pushed { c & 255 } else { END_OF_FILE })
    });
    t.add("fgets fgets_unlocked", fgets);
    t.add("__fgets_chk", |g: &mut Guest, out: u64, size: i32, file: u64, room: u64| {
        fortify::check("fgets", size as u64, room)?;
        fgets(g, out, size, file)
    });
    t.add("fread fread_unlocked", fread);
    t.add("__fread_chk", |g: &mut Guest, out: u64, size: u64, count: u64, file: u64, room: u64| {
        fortify::check("fread", size.saturating_mul(count), room)?;
        fread(g, out, size, count, file)
    });
    t.add("getdelim", getdelim);
    t.add("getline", |g: &mut Guest, line: u64, room: u64, file: u64| {
        getdelim(g, line, room, b'\n'.into(), file)
    });

    t.add("fputc putc fputc_unlocked putc_unlocked", fputc);
    t.add("putchar putchar_unlocked", |g: &mut Guest, c: i32| fputc(g, c, standard(1)));
    t.add("fputs fputs_unlocked", |g: &mut Guest, Text(text): Text, file: u64| {
        put(g, file, &g.string(text)?)
    });
    t.add("puts", |g: &mut Guest, Text(text): Text| {
        put(g, standard(1), &[&g.string(text)?[..], b"\n"].concat()).map(|()| i32::from(b'\n'))
    });
    t.add("fwrite fwrite_unlocked", fwrite);
    t.add("__fwrite_chk", |g: &mut Guest, bytes: u64, size: u64, count: u64, file: u64, room: u64| {
        fortify::check("fwrite", size.saturating_mul(count), room)?;
        fwrite(g, bytes, size, count, file)
    });
    t.add("fflush fflush_unlocked", |g: &mut Guest, file: u64| {
        if file == 0 { flush_all(g) } else { with(g, file, |g, stream| stream.flush(g)) }
    });
    register_wide(t);
    register_state(t);
}

fn register_wide(t: &mut Table) {
    let fputwc = |g: &mut Guest, c: u32, file: u64| put(g, file, encode(c)?.as_bytes()).map(|()| c);
    t.add("fputwc putwc", fputwc);
    t.add("putwchar", move |g: &mut Guest, c: u32| fputwc(g, c, standard(1)));
    t.add("fputws", |g: &mut Guest, text: u64, file: u64| {
        put(g, file, read_wide_text(g, text, u64::MAX)?.as_bytes())
    });
    t.add("fgetwc getwc", |g: &mut Guest, file: u64| {
        with(g, file, |g, stream| {
            let Some(first) = stream.peek(g, 0)? else { return Ok(END_OF_FILE) };
            let mut bytes = Vec::new();
            stream.read(g, first.leading_ones().clamp(1, 4).into(), None, |_, _, piece| {
                bytes.extend(piece);
                Ok(())
            })?;
            Ok(str::from_utf8(&bytes).ok().and_then(|text| text.chars().next()).ok_or(Errno::ILSEQ)? as i32)
        })
    });
    t.add("ungetwc", |g: &mut Guest, c: u32, file: u64| {
        let text = encode(c)?;
        require(
            with(g, file, |_, stream| Ok(text.bytes().rev().all(|byte| stream.push_back(byte))))?,
            Errno::NOMEM,
        )?;
        Ok(c)
    });
}

fn register_state(t: &mut Table) {
    t.add("fseek fseeko fseeko64", |g: &mut Guest, file: u64, offset: i64, whence: i32| {
        with(g, file, |g, stream| stream.seek(g, files::seek_target(offset, whence)?))
    });
    t.add("ftell ftello ftello64", |g: &mut Guest, file: u64| {
        with(g, file, |g, stream| Ok(stream.position(g)? as i64))
    });
    t.add("fgetpos fgetpos64", |g: &mut Guest, file: u64, out: u64| {
        with(g, file, |g, stream| Ok(g.memory.write(out, stream.position(g)?)?))
    });
    t.add("fsetpos fsetpos64", |g: &mut Guest, file: u64, position: u64| {
        with(g, file, |g, stream| stream.seek(g, SeekFrom::Start(g.memory.read(position)?)))
    });
    t.add("rewind", |g: &mut Guest, file: u64| {
        with(g, file, |g, stream| stream.seek(g, SeekFrom::Start(0)).map(|()| stream.has_failed = false))
    });
    t.add("feof feof_unlocked", |g: &mut Guest, file: u64| with(g, file, |_, stream| Ok(stream.is_at_end)));
    t.add("ferror ferror_unlocked", |g: &mut Guest, file: u64| {
        with(g, file, |_, stream| Ok(stream.has_failed))
    });
    t.add("clearerr clearerr_unlocked", |g: &mut Guest, file: u64| {
        with(g, file, |_, stream| {
            (stream.is_at_end, stream.has_failed) = (false, false);
            Ok(())
        })
    });
    t.add("fileno fileno_unlocked", |g: &mut Guest, file: u64| {
        with(g, file, |_, stream| {
            if let Backing::Descriptor(number) = stream.backing { Ok(number) } else { fail(Errno::BADF) }
        })
    });
    t.add("setvbuf", setvbuf);
    t.add("setbuf setbuffer", |g: &mut Guest, file: u64, buffer: u64| {
        setvbuf(g, file, buffer, if buffer == 0 { 2 } else { 0 })
    });
    t.add("setlinebuf", |g: &mut Guest, file: u64| setvbuf(g, file, 0, 1));
}

/// The stream keeps to a buffer of its own.
fn setvbuf(g: &mut Guest, file: u64, _buffer: u64, mode: u32) -> Outcome {
    let buffering =
        *[Buffering::Full, Buffering::Line, Buffering::None].get(mode as usize).ok_or(Errno::INVAL)?;
    with(g, file, |g, stream| stream.flush(g).map(|()| stream.buffering = buffering))
}

pub fn fgetc(g: &mut Guest, file: u64) -> Outcome<i32> {
    with(g, file, |g, stream| {
        Ok(stream.peek(g, 0)?.inspect(|_| stream.skip(1)).map_or(END_OF_FILE, i32::from))
    })
}

pub fn fputc(g: &mut Guest, c: i32, file: u64) -> Outcome<i32> {
    put(g, file, &[c as u8]).map(|()| c & 255)
}

fn read_into(g: &mut Guest, file: u64, out: u64, most: u64, delimiter: Option<u8>) -> Outcome<u64> {
    with(g, file, |g, stream| {
        stream.read(g, most, delimiter, |g, done, piece| Ok(g.memory.write_bytes(out + done, piece)?))
    })
}

pub fn fgets(g: &mut Guest, out: u64, size: i32, file: u64) -> Outcome<Text> {
    require(size > 0, Errno::INVAL)?;
    match read_into(g, file, out, size as u64 - 1, Some(b'\n'))? {
        0 if size > 1 => Ok(Text(0)),
        length => Ok(g.at(out).set(length, 0u8).map(|()| Text(out))?),
    }
}

/// These two fail with a count of zero.
fn counting(g: &Guest, outcome: Outcome<u64>) -> Outcome<u64> {
    crate::failure::attempt(outcome)?.or_else(|errno| g.set_errno(errno).map(|()| 0))
}

pub fn fread(g: &mut Guest, out: u64, size: u64, count: u64, file: u64) -> Outcome<u64> {
    let read = read_into(g, file, out, size.saturating_mul(count), None);
    Ok(counting(g, read)?.checked_div(size).unwrap_or(0))
}

pub fn fwrite(g: &mut Guest, bytes: u64, size: u64, count: u64, file: u64) -> Outcome<u64> {
    let total = size.saturating_mul(count);
    let written = with(g, file, |g, stream| {
        let mut done = 0;
        while done < total {
            g.check_stop()?;
            let piece = g.bytes(bytes + done, (total - done).min(64 * BUFFER as u64))?;
            if !stream.write(g, &piece)? {
                break;
            }
            done += piece.len() as u64;
        }
        Ok(done)
    });
    Ok(counting(g, written)?.checked_div(size).unwrap_or(0))
}

fn getdelim(g: &mut Guest, line: u64, room: u64, delimiter: i32, file: u64) -> Outcome<i64> {
    let keep = |g: &mut Guest, done: u64, piece: &[u8]| {
        let (mut block, needed): (u64, _) = (g.memory.read(line)?, done + piece.len() as u64 + 1);
        if block == 0 || g.memory.read::<u64>(room)? < needed {
            block = malloc::realloc(g, block, needed.next_power_of_two())?.0;
            g.memory.write(line, block)?;
            g.memory.write(room, needed.next_power_of_two())?;
        }
        g.put_string(block.wrapping_add(done), piece).map(drop)
    };
    let length = with(g, file, |g, stream| stream.read(g, u64::MAX, Some(delimiter as u8), keep))?;
    Ok(if length == 0 { END_OF_FILE.into() } else { length as i64 })
}
