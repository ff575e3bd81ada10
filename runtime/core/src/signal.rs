//! Handlers of signals, which a VM installs only when it first needs one, and shares with its host.

use std::ffi::{c_int, c_void};
use std::sync::{Once, OnceLock};

pub(crate) type Action = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

pub(crate) struct Handler {
    signal: c_int,
    flags: c_int,
    installed: Once,
    previous: OnceLock<libc::sigaction>,
}

impl Handler {
    pub const fn new(signal: c_int, flags: c_int) -> Self {
        Self { signal, flags, installed: Once::new(), previous: OnceLock::new() }
    }

    /// # Safety
    /// `action` may interrupt any thread at any point.
    pub unsafe fn install(&self, action: Action) {
        // SAFETY: all zeros are a valid action, and ours has the signature that `SA_SIGINFO` calls for.
        self.installed.call_once(|| unsafe {
            let [mut ours, mut previous]: [libc::sigaction; 2] = std::mem::zeroed();
            libc::sigaction(self.signal, std::ptr::null(), &mut previous);
            self.previous.get_or_init(|| previous);
            (ours.sa_sigaction, ours.sa_flags) = (action as usize, libc::SA_SIGINFO | self.flags);
            libc::sigaction(self.signal, &ours, std::ptr::null_mut());
        });
    }

    /// Gives a signal that is not ours to the host's handler, and says whether there is one.
    ///
    /// # Safety
    /// The arguments are those that the kernel gave to our action.
    pub unsafe fn pass_on(&self, info: *mut libc::siginfo_t, context: *mut c_void) -> bool {
        let is_function =
            |action: &&libc::sigaction| ![libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction);
        let Some(previous) = self.previous.get().filter(is_function) else { return false };
        // SAFETY: it is a handler's address. One that takes only the number ignores the other two registers.
        unsafe { std::mem::transmute::<usize, Action>(previous.sa_sigaction)(self.signal, info, context) };
        true
    }
}
