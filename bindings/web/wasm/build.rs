//! Prepares the network that the module embeds: the first bank alone, to keep the download small.

mod planes;

use std::path::Path;
use std::{env, fs};

use fourfold::tooling::training::first_bank;

const NETWORK: &str = "../../networks/any.net";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={NETWORK}");
    let output = Path::new(&env::var("OUT_DIR")?).join("any.planes");
    Ok(fs::write(output, planes::split(&first_bank(&fs::read(NETWORK)?)?))?)
}
