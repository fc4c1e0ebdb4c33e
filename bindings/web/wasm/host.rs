//! What the worker does for the module: see `src/worker/host.ts`.

use std::error::Error;

use fourfold::Rules;
use fourfold::engine::Wait;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn pause(for_input: bool);

    #[wasm_bindgen(js_name = takeLine)]
    fn take_line() -> Option<String>;

    #[wasm_bindgen(js_name = useBook)]
    fn use_book(name: &str);

    /// Sends whole lines, without the last line break.
    pub fn print(text: &str);
}

/// The next line that has come. Now and then, this lets the worker take in its messages.
pub fn receive(wait: Wait) -> Option<String> {
    pause(wait == Wait::ForInput);
    take_line()
}

/// Tells the package which book would serve, by its name in `books`. There may be no such book.
pub fn use_board(rules: Rules) {
    use_book(&rules.to_string().replace(" without diagonals", "-no-diagonals"));
}

/// Ends the engine, with `error` as the cause.
pub fn fail(error: &dyn Error) -> ! {
    wasm_bindgen::throw_str(&error.to_string())
}
