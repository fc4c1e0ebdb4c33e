//! `fourfold-check`, and the certificates that `fourfold prove certify` writes for it.

#![allow(clippy::unwrap_used, reason = "a failure in a test's helper is a failed test")]

#[path = "../common/mod.rs"]
mod common;
mod program;
mod random_hints;
