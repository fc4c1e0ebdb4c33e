//! The WebAssembly module of the npm package. It reads lines from its worker and writes lines back:
//! those of the text protocol, or the JSON of the typed calls.

mod calls;
mod game;
mod host;
mod json;
mod planes;

use fourfold::network::{FALLBACK_NETWORK, HOSTED_NETWORK};
use fourfold::protocol::serve_polled;
use fourfold::{Book, Engine, Network, Options, Position, ProofTree, Rules};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

const FIRST_BANK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/first-bank.planes"));

/// Makes the module ready to serve.
#[wasm_bindgen(start)]
pub fn start() -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let network = Network::from_bytes("embedded first bank", &planes::join(FIRST_BANK))?;
    FALLBACK_NETWORK.get_or_init(|| network);
    Ok(())
}

/// Takes in the network, for every search that starts from now on. Errors call it `name`.
#[wasm_bindgen]
pub fn load_network(name: &str, bytes: &[u8]) -> Result<(), JsError> {
    let network = Network::from_bytes(name, bytes)?;
    HOSTED_NETWORK.get_or_init(|| network);
    Ok(())
}

/// Takes in a book, for every search that starts from now on. Errors call it `name`.
#[wasm_bindgen]
pub fn load_book(name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
    fourfold::book::host(Book::from_bytes(name, bytes)?);
    Ok(())
}

/// Takes in a proof, for every typed call that starts from now on. Gives its empty board as JSON.
#[wasm_bindgen]
pub fn load_proof(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    let proof = ProofTree::from_bytes(name, bytes)?;
    let board = json::write(&Position::new(proof.rules()));
    calls::NEW_PROOF.set(Some(proof));
    Ok(board)
}

/// Takes a `GameInput` and gives a `Game`, both as JSON.
#[wasm_bindgen]
pub fn read(input: &str) -> Result<String, JsError> {
    let game = json::parse(input).and_then(game::GameInput::read).and_then(game::describe);
    Ok(json::write(&game.map_err(|error| JsError::new(&format!("{error:#}")))?))
}

/// The address of `bytes` of memory that are never freed, for the stack of a paused call.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> usize {
    vec![0_u32; bytes.div_ceil(size_of::<u32>())].leak().as_ptr().expose_provenance()
}

/// Speaks the text protocol until `quit`.
///
/// A paused call is resumed by calling it again, so it can have no arguments and no result.
#[wasm_bindgen]
pub fn serve_protocol() {
    let engine = Engine::new(Options::default()).unwrap_or_else(|error| host::fail(&error));
    let receive = |wait| host::receive(wait).map(String::into_bytes);
    let print = |text: &str| {
        host::print(text);
        Ok(())
    };
    serve_polled(engine, Rules::STANDARD.into(), receive, print, host::use_board)
        .unwrap_or_else(|error| host::fail(&error));
}

/// Answers typed calls, for ever.
#[wasm_bindgen]
pub fn serve_calls() {
    calls::serve();
}
