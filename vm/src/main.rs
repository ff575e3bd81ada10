//! The `dalvik-run` command.

mod cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    // To keep huge pages from its own arenas, mimalloc has turned them off for the process. The Java heap asks for them.
    // SAFETY: it changes only how pages are supplied.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 0usize, 0usize, 0usize, 0usize) };
    // glibc would grow the arena of Java's main thread a page at a time, with a system call for each.
    #[cfg(target_env = "gnu")]
    // SAFETY: no other thread exists yet.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, 1 << 20);
        // Setting anything stops glibc from raising this by itself.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 16 << 20);
        // Each further arena reserves 64 MiB of addresses.
        if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
    cli::main()
}
