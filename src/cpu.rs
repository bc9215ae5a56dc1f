//! Lets a binary that was built for any x86-64 processor use the instructions of the one that it runs on.

/// Whether the processor has AVX2, and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn is_modern() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Evaluates an expression that is compiled twice: plainly, and for a modern processor. Only what is inlined gains.
macro_rules! at_full_speed {
    ($work:expr) => {
        $crate::cpu::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use at_full_speed;

/// A build for a modern processor needs no second copy, and a debug build is not worth one.
#[inline(always)]
pub fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2"), not(debug_assertions)))]
    if is_modern() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been asked for each of these features.
        return unsafe { modern(work) };
    }
    work()
}

/// Starts to load a value into the cache, for a use that is soon to come.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(value).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    let _ = value;
}
