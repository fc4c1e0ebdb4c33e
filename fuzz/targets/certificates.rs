#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    fourfold_fuzz::checks::certificates::check(data);
});
