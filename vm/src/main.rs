//! The `dalvik-run` command.

mod allocator;
mod cli;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator::new();

fn main() {
    // To keep huge pages from its own arenas, mimalloc has turned them off for the process. The Java heap asks for them.
    // SAFETY: it changes only how pages are supplied.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 0usize, 0usize, 0usize, 0usize) };
    // Each further arena of glibc's reserves 64 MiB of addresses.
    #[cfg(target_env = "gnu")]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: no other thread exists yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
    cli::main()
}
