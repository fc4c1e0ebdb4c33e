//! Prepares the network that the module embeds: the first bank alone, to keep the download small.

mod planes;

use std::path::Path;
use std::{env, fs};

use fourfold::Network;
use fourfold::network::Parameters;

const NETWORK: &str = "../../networks/fourfold.net";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={NETWORK}");
    let output = Path::new(&env::var("OUT_DIR")?).join("first-bank.planes");
    let small = Parameters::from(&Network::open(NETWORK)?).first_bank();
    Ok(fs::write(output, planes::split(&small.encode()))?)
}
