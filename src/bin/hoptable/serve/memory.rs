//! Giving memory that is no longer in use back to the system.

use std::time::Duration;

use super::Service;

/// How long an idle solver may keep its scratch space. Making it anew costs a busy one little.
const RELEASE_PERIOD: Duration = Duration::from_secs(2);

/// Releases scratch space and freed memory from now on.
///
/// Left alone, glibc comes to serve blocks of up to 32 MiB from each thread's own arena, and keeps
/// them there once they are freed: a replaced table for every thread that ever loaded one. See
/// mallopt(3).
pub fn keep_releasing(service: &'static Service) -> std::io::Result<()> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these take no pointers, and only change where later blocks come from.
    unsafe {
        const LARGE_BLOCK: libc::c_int = 4 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
    }
    let release = move || {
        loop {
            std::thread::sleep(RELEASE_PERIOD);
            service.loaded().pool.release_scratch();
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            // SAFETY: it is thread-safe, and touches only blocks that are free.
            unsafe {
                libc::malloc_trim(0);
            }
        }
    };
    std::thread::Builder::new().name("release".into()).spawn(release).map(drop)
}
