//! A hint to the cache.

#![allow(unsafe_code)]

/// Starts to load `value`, which begins a cache line or lies within one. Only x86-64 takes the hint.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(64) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has the instruction, and it reads nothing that a program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_line, std::arch::x86_64::_MM_HINT_T0);
        }
    }
}
