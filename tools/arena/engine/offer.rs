//! An option that an engine advertises, and the command that sets it.

use std::ops::RangeInclusive;

use anyhow::{bail, ensure};

pub const LONGEST_NAME: usize = 200;
/// The choices of a longer line are not kept, so that a flood of them takes no memory.
const LONGEST_COMBO: usize = 4096;
const TYPES: [&str; 5] = ["check", "spin", "combo", "button", "string"];
/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

pub struct Offer {
    pub name: String,
    kind: Kind,
}

enum Kind {
    Check,
    /// A whole number. UGI gives it no range.
    Spin(Option<RangeInclusive<i128>>),
    /// The choices, if they are known.
    Combo(Vec<String>),
    Button,
    /// A string, or a type that UCI does not have.
    Text,
}

impl Offer {
    /// Reads `NAME type TYPE [default D] [min A] [max B] [var V]...`.
    pub fn parse(text: &str) -> Option<Offer> {
        let words: Vec<&str> = text.split_whitespace().collect();
        // The name may have the word `type` in it too.
        let mut marks = (1..words.len().saturating_sub(1)).filter(|&at| words[at] == "type");
        let mark = marks.clone().find(|&at| TYPES.contains(&words[at + 1])).or(marks.next())?;
        let (name, details) = (words[..mark].join(" "), &words[mark + 2..]);
        let bound = |key| details.iter().skip_while(|&&word| word != key).nth(1)?.parse().ok();
        let kind = match words[mark + 1] {
            "check" => Kind::Check,
            "spin" => {
                let range = bound("min").zip(bound("max")).map(|(min, max)| min..=max);
                Kind::Spin(range.filter(|range| !range.is_empty()))
            }
            "combo" if text.len() > LONGEST_COMBO => Kind::Combo(Vec::new()),
            "combo" => {
                let choices = details.split(|&word| word == "var").skip(1);
                Kind::Combo(choices.map(|choice| choice.join(" ")).collect())
            }
            "button" => Kind::Button,
            _ => Kind::Text,
        };
        (name.len() <= LONGEST_NAME).then_some(Offer { name, kind })
    }

    pub fn is_named(&self, name: &str) -> bool {
        same_words(&self.name, name)
    }

    /// The command that gives this option `value`; `None` for a button that is not pressed.
    pub fn setoption(&self, value: &str) -> anyhow::Result<Option<String>> {
        let (name, shown) = (&self.name, self.name.escape_debug());
        let value = match (&self.kind, truth(value), value.trim()) {
            (Kind::Button, Some(false), _) => return Ok(None),
            (Kind::Button, Some(true), _) | (Kind::Button, _, "") => {
                return Ok(Some(format!("setoption name {name}")));
            }
            (Kind::Check, Some(true), _) => "true",
            (Kind::Check, Some(false), _) => "false",
            (Kind::Check | Kind::Button, None, _) => {
                bail!("the option {shown} takes true or false, not {value:?}")
            }
            (Kind::Spin(Some(range)), _, number) => {
                let (min, max) = (range.start(), range.end());
                let fits = number.parse().is_ok_and(|number| range.contains(&number));
                ensure!(fits, "the option {shown} takes {min} to {max}, not {value:?}");
                number
            }
            (Kind::Spin(None), _, number) => {
                let is_whole = number.parse::<i128>().is_ok();
                ensure!(is_whole, "the option {shown} takes a whole number, not {value:?}");
                number
            }
            (Kind::Combo(_), _, "") => bail!("the option {shown} needs one of its choices"),
            (Kind::Text, _, "") => EMPTY,
            (Kind::Combo(_) | Kind::Text, ..) => value,
        };
        Ok(Some(format!("setoption name {name} value {value}")))
    }

    /// Whether this is a list of choices that `value` is not on.
    pub fn lacks_choice(&self, value: &str) -> bool {
        let Kind::Combo(choices) = &self.kind else { return false };
        !choices.is_empty() && !choices.iter().any(|choice| same_words(choice, value))
    }

    pub fn takes_text(&self) -> bool {
        matches!(self.kind, Kind::Text)
    }

    /// `seed`, brought into this option's range, if the option takes numbers.
    pub fn fit(&self, seed: u32) -> Option<i128> {
        let seed = i128::from(seed);
        match &self.kind {
            Kind::Spin(Some(range)) if !range.contains(&seed) => {
                let count = range.end().saturating_sub(*range.start()).saturating_add(1);
                Some(range.start() + seed % count)
            }
            Kind::Spin(_) | Kind::Text => Some(seed),
            Kind::Check | Kind::Combo(_) | Kind::Button => None,
        }
    }
}

fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Some(true),
        "false" | "0" | "off" | "no" => Some(false),
        _ => None,
    }
}

/// UCI ignores case, and how much white space there is.
fn same_words(a: &str, b: &str) -> bool {
    a.to_ascii_lowercase().split_whitespace().eq(b.to_ascii_lowercase().split_whitespace())
}
