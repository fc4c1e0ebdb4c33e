//! What the worker does for the module: see `src/worker/host.ts`.

use std::error::Error;

use fourfold::engine::Wait;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn pause(for_input: bool);

    #[wasm_bindgen(js_name = takeLine)]
    fn take_line() -> Option<String>;

    /// Sends whole lines, without the last line break.
    pub fn print(text: &str);
}

/// The next line that has come. Now and then, this lets the worker take in its messages.
pub fn receive(wait: Wait) -> Option<String> {
    pause(wait == Wait::ForInput);
    take_line()
}

/// Ends the engine, with `error` as the cause.
pub fn fail(error: &dyn Error) -> ! {
    wasm_bindgen::throw_str(&error.to_string())
}
