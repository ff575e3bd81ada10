//! The `dalvik-run` command.

mod allocator;
mod cli;

use rustix::process::{Resource, getrlimit};

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator::new();

fn main() {
    // To keep huge pages from its own arenas, mimalloc has turned them off for the process. The Java heap asks for them.
    // SAFETY: it changes only how pages are supplied.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 0usize, 0usize, 0usize, 0usize) };
    if [Resource::As, Resource::Data].into_iter().any(|resource| getrlimit(resource).current.is_some()) {
        // The VM shares out the addresses that are left when it starts, so the allocators must have taken theirs.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(allocator::LARGEST_BLOCK + 1)));
        // Each further arena of glibc's reserves 64 MiB of addresses.
        #[cfg(target_env = "gnu")]
        // SAFETY: no other thread exists yet.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1)
        };
    }
    cli::main()
}
