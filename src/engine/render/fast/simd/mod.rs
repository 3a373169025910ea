//! The vector instructions that `vector` is written in, for each processor. A lane holds 32 bits.

/// Defines methods of `Simd`. Each body may use the token's instructions, and is inlined into `Simd::vectorize`.
macro_rules! operations {
    ($token:ident; $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {
        #[inline(always)]
        fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
            #[archmage::arcane]
            fn with_instructions<R>(_cpu: $token, code: impl FnOnce() -> R) -> R {
                code()
            }
            with_instructions(self, code)
        }
        $(
            #[inline(always)]
            fn $name(self, $($argument: $type),*) $(-> $result)? {
                #[archmage::arcane]
                fn with_instructions(_cpu: $token, $($argument: $type),*) $(-> $result)? $body
                with_instructions(self, $($argument),*)
            }
        )*
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod ssse3;
#[cfg(target_arch = "wasm32")]
mod wasm;

use bytemuck::Pod;

/// The proof that this processor has 128-bit vectors. On x86-64 it stands for SSSE3 and SSE4.
#[cfg(target_arch = "x86_64")]
pub type Token128 = archmage::X64V2Token;
#[cfg(target_arch = "aarch64")]
pub type Token128 = archmage::NeonToken;
#[cfg(target_arch = "wasm32")]
pub type Token128 = archmage::Wasm128Token;

/// Four texels that lie side by side in memory.
pub type Quad = [u32; 4];

pub trait Simd: Copy + Sync {
    type Vector: Pod;
    const LANES: usize = size_of::<Self::Vector>() / size_of::<u32>();

    /// Runs `code` with these instructions enabled. It must be inlined to benefit.
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R;

    fn splat(self, value: u32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Compares signed numbers, and sets all the bits of a lane or none.
    fn is_greater(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Selects each lane by the top bit of the mask.
    fn select(self, mask: Self::Vector, if_set: Self::Vector, if_clear: Self::Vector) -> Self::Vector;

    /// This and the next two work on the 16-bit halves of each lane, and wrap round.
    fn add_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn subtract_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn multiply_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds each byte, up to 255.
    fn add_channels(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Multiplies each byte by a 16-bit factor over 32,768, rounding down, up to 255. The first vector has the factors
    /// of the even bytes, and the second those of the odd.
    fn scale_channels(self, pixels: Self::Vector, factors: [Self::Vector; 2]) -> Self::Vector;

    /// Gives each lane the texel at its index, which must be in bounds.
    fn pick_from_quad(self, texels: &Quad, indices: Self::Vector) -> Self::Vector;

    /// Like `pick_from_quad`, with a texel for each lane to choose from.
    #[inline(always)]
    fn pick(self, texels: &[u32], indices: Self::Vector) -> Self::Vector {
        self.pick_from_quad(texels.first_chunk().expect("a vector has four lanes or more"), indices)
    }

    /// Fills the first four lanes and the last four. With only four lanes, the two must be the same.
    fn load_quads(self, first: &Quad, last: &Quad) -> Self::Vector;
    /// Transposes each block of 4x4 lanes.
    fn transpose(self, vectors: [Self::Vector; 4]) -> [Self::Vector; 4];

    /// Asks the cache for the value at `index`, which may be out of bounds. Stable Rust can do so only on x86.
    #[inline(always)]
    fn prefetch(self, _values: &[u32], _index: usize) {}

    /// Like `prefetch`, but only into the second level of the cache.
    #[inline(always)]
    fn prefetch_for_later(self, _values: &[u32], _index: usize) {}

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u32], vector: Self::Vector) {
        bytemuck::cast_slice_mut(&mut values[..Self::LANES]).copy_from_slice(bytemuck::bytes_of(&vector));
    }
}
