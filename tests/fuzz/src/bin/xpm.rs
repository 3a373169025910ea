#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| cub3d::internal::fuzz_xpm(input));
