//! The types of UCI's options: how each is announced, and how its values are read.

use std::fmt::Display;
use std::str::FromStr;

/// The values that an option takes.
pub struct Values<T> {
    /// What follows `type` in the handshake.
    pub announced: String,
    /// What an error asks for.
    pub expected: String,
    pub read: Reader<T>,
}

type Reader<T> = Box<dyn Fn(&str) -> Option<T>>;

pub fn spin<T: FromStr + PartialOrd + Display + 'static>(default: T, min: T, max: T) -> Values<T> {
    Values {
        announced: format!("spin default {default} min {min} max {max}"),
        expected: format!("a whole number from {min} to {max}"),
        read: Box::new(move |text| text.parse().ok().filter(|it| min <= *it && *it <= max)),
    }
}

pub fn combo<T: Copy + PartialEq + 'static>(default: T, all: Vec<(&'static str, T)>) -> Values<T> {
    let names: Vec<_> = all.iter().map(|it| it.0).collect();
    let default = all.iter().find(|it| it.1 == default).unwrap_or(&all[0]).0;
    Values {
        announced: format!("combo default {default} var {}", names.join(" var ")),
        expected: format!("one of {}", names.join(", ")),
        read: Box::new(move |text| Some(all.iter().find(|it| it.0.eq_ignore_ascii_case(text))?.1)),
    }
}

pub fn check(default: bool) -> Values<bool> {
    let announced = format!("check default {default}");
    Values { announced, ..combo(default, vec![("true", true), ("false", false)]) }
}

pub fn string(default: impl Display) -> Values<String> {
    let announced = format!("string default {default}");
    Values { announced, expected: String::new(), read: Box::new(|text| Some(text.to_owned())) }
}

/// Some front ends give a button a value, so it takes any.
pub fn button() -> Values<String> {
    Values { announced: "button".into(), ..string("") }
}
