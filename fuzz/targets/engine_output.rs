#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| _ = fourfold_fuzz::checks::engine_output::check(data));
