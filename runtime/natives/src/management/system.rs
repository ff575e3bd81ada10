//! The machine and this process. The sandbox gives no figure that has to be read from `/proc`.

use dalvik_core::Scope;
use rustix::process::{Resource, getrlimit};
use rustix::system::Sysinfo;
use rustix::time::{ClockId, clock_gettime};

use super::UNKNOWN;
use crate::Settings;
use crate::glue::{native, natives};
use crate::os::descriptor::Fd;

const NANOSECONDS: i64 = 1_000_000_000;

fn memory(figure: impl Fn(&Sysinfo) -> u64) -> i64 {
    let system = rustix::system::sysinfo();
    (figure(&system) * u64::from(system.mem_unit)) as i64
}

#[native("dalvik.run.Machine")]
fn total_memory() -> i64 {
    memory(|system| system.totalram)
}

#[native("dalvik.run.Machine")]
fn free_memory() -> i64 {
    memory(|system| system.freeram)
}

#[native("dalvik.run.Machine")]
fn total_swap() -> i64 {
    memory(|system| system.totalswap)
}

#[native("dalvik.run.Machine")]
fn free_swap() -> i64 {
    memory(|system| system.freeswap)
}

fn read_proc(cx: &mut Scope<'_>, path: &str) -> Option<String> {
    if Settings::of(cx).sandbox { None } else { cx.blocking(|| std::fs::read_to_string(path).ok()) }
}

#[native("dalvik.run.Machine")]
fn virtual_memory(cx: &mut Scope<'_>) -> i64 {
    let pages =
        read_proc(cx, "/proc/self/statm").and_then(|text| text.split(' ').next()?.parse::<i64>().ok());
    pages.map_or(UNKNOWN, |pages| pages * rustix::param::page_size() as i64)
}

/// Those of this VM.
#[native("dalvik.run.Machine")]
fn open_descriptors(cx: &mut Scope<'_>) -> i64 {
    Fd::table(cx).count() as i64
}

#[native("dalvik.run.Machine")]
fn most_descriptors() -> i64 {
    getrlimit(Resource::Nofile).current.map_or(i64::MAX, u64::cast_signed)
}

#[native("dalvik.run.Machine")]
fn process_cpu_time() -> i64 {
    nanoseconds_of(ClockId::ProcessCPUTime)
}

#[native("dalvik.run.Machine")]
fn thread_cpu_time() -> i64 {
    nanoseconds_of(ClockId::ThreadCPUTime)
}

fn nanoseconds_of(clock: ClockId) -> i64 {
    let time = clock_gettime(clock);
    time.tv_sec * NANOSECONDS + time.tv_nsec
}

/// Busy and total nanoseconds, for all processors together and then for each. Empty if they are not known.
#[native("dalvik.run.Machine")]
fn processor_times(cx: &mut Scope<'_>) -> Vec<i64> {
    let tick = NANOSECONDS / rustix::param::clock_ticks_per_second() as i64;
    let text = read_proc(cx, "/proc/stat").unwrap_or_default();
    text.lines().map_while(busy_and_total).flatten().map(|ticks| ticks * tick).collect()
}

fn busy_and_total(line: &str) -> Option<[i64; 2]> {
    // The later columns are for guests, whose time the first two include.
    const COLUMNS: usize = 8;
    const IDLE: std::ops::Range<usize> = 3..5;
    let (_, columns) = line.strip_prefix("cpu")?.split_once(' ')?;
    let ticks: Vec<i64> = columns.split_whitespace().take(COLUMNS).map_while(|it| it.parse().ok()).collect();
    let total: i64 = ticks.iter().sum();
    Some([total - ticks.get(IDLE)?.iter().sum::<i64>(), total])
}

natives![
    total_memory,
    free_memory,
    total_swap,
    free_swap,
    virtual_memory,
    open_descriptors,
    most_descriptors,
    process_cpu_time,
    thread_cpu_time,
    processor_times,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_is_busy_unless_it_idles_or_waits_for_a_disk() {
        assert_eq!(busy_and_total("cpu  1 2 4 100 200 8 16 32 1000 1000"), Some([63, 363]));
        assert_eq!(busy_and_total("cpu7 1 0 0 9 0"), Some([1, 10]));
        assert_eq!(busy_and_total("intr 1 2 3 4 5"), None);
    }
}
