//! The choice of instruction set, made once at run time for every kernel.
//!
//! A kernel is written once, over an `Isa`. A value of such a type exists only where the CPU has
//! been seen to support it, and every vector is made from one, so kernels need no `unsafe`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod prefetch;
mod scalar;
mod shorts;
#[cfg(test)]
mod tests;
mod vector;

use std::sync::OnceLock;
use std::{env, fmt};

use crate::Error;

pub(crate) use prefetch::prefetch;
pub(crate) use shorts::{MOST_SHORTS, Part, Shorts};
pub(crate) use vector::{Isa, LANES, Line, Vector};

const VARIABLE: &str = "BACKTRAIL_SIMD";

/// Every name that the variable takes, on any CPU, from the narrowest vectors to the widest.
const NAMES: [&str; 4] = ["scalar", "neon", "avx2", "avx512"];

/// An instruction set that this CPU can run. All of them give the same answers.
///
/// ```
/// use backtrail_problems::Simd;
///
/// let names: Vec<_> = Simd::available().map(Simd::name).collect();
/// assert_eq!(names[0], "scalar");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl Simd {
    /// The best instruction set that the CPU has and `BACKTRAIL_SIMD` permits.
    ///
    /// The variable is a cap: `scalar`, `neon`, `avx2` or `avx512`, in rising order and in any
    /// letter case. Unset or empty, it permits all. Anything else is an error.
    pub fn from_env() -> Result<Self, Error> {
        match env::var_os(VARIABLE) {
            Some(cap) if !cap.is_empty() => Self::at_most(&cap.to_string_lossy()),
            _ => Ok(Self::best()),
        }
    }

    /// Every instruction set that this CPU has, whatever the cap, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Scalar),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Level::Neon),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// The name that `BACKTRAIL_SIMD` knows it by.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
        }
    }

    /// Runs the copy of `kernel` that was compiled for this instruction set.
    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Scalar => kernel.run(scalar::Scalar),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(isa) => kernel.run(isa),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(isa) => kernel.run(isa),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(isa) => kernel.run(isa),
        }
    }

    /// Calls `work`, which gains this instruction set's scalar bit instructions if it is marked
    /// `#[inline(always)]`, along with all that it calls.
    #[inline(always)]
    pub(crate) fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        struct Scalars<F>(F);

        impl<T, F: FnOnce() -> T> Kernel for Scalars<F> {
            type Output = T;

            #[inline(always)]
            fn run<I: Isa>(self, isa: I) -> T {
                isa.enable(self.0)
            }
        }

        self.run(Scalars(work))
    }

    fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Scalar))
    }

    fn at_most(cap: &str) -> Result<Self, Error> {
        let rank = NAMES.iter().position(|name| name.eq_ignore_ascii_case(cap));
        let unknown = || format!("{VARIABLE} is {cap:?}, expected scalar, avx2, avx512 or neon");
        let permitted = &NAMES[..=rank.ok_or_else(|| Error::new(unknown()))?];
        let best = Self::available().filter(|simd| permitted.contains(&simd.name())).last();
        Ok(best.unwrap_or(Self(Level::Scalar)))
    }
}

/// What kernels use unless told otherwise: [`Simd::from_env`], read once. A cap that it would
/// refuse is ignored, so call that first to report one.
impl Default for Simd {
    fn default() -> Self {
        static CHOSEN: OnceLock<Simd> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::from_env().unwrap_or_else(|_| Self::best()))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A computation that is written once and compiled for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Does the work, with its hot loops inside [`Isa::enable`].
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}
