//! Games in Portable Game Notation, as the arena and other match runners write them.

use std::collections::HashSet;
use std::io::BufRead;

use crate::board::{Player, RESULTS};
use crate::formats::positions::entry::Entry;
use crate::formats::positions::names::Field;
use crate::formats::positions::source::Source;
use crate::formats::positions::words::plain;
use crate::formats::positions::{ReadFault, Result};
use crate::system::text::LONGEST_LINE;

/// The name, in small letters, and the value of each tag in a line such as `[Event "?"]`.
pub fn tags(line: &str) -> Vec<(String, &str)> {
    let tags = line.trim().split_inclusive("\"]").map(|tag| {
        let (name, value) = tag.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
        let is_name = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        is_name.then(|| (name.to_lowercase(), value))
    });
    tags.collect::<Option<_>>().unwrap_or_default()
}

/// Reads the game that starts on `line`, up to its result.
pub fn read(line: &str, source: &mut Source<impl BufRead>) -> Result<Entry> {
    let (mut entry, mut line, mut names) = (Entry::default(), line.to_owned(), HashSet::new());
    let (mut start, mut movetext) = ("startpos".to_owned(), Movetext::default());
    loop {
        let own = if movetext.is_in_comment { Vec::new() } else { tags(&line) };
        if own.is_empty() && !line.starts_with('%') {
            movetext.add(&line);
        }
        for (name, value) in own {
            match name.as_str() {
                "fen" => start = value.to_owned(),
                "rules" => entry.add(Field::Rules, "Rules", value),
                "variant" => entry.add(Field::LineLength, "Variant", value.replace("connect", "")),
                "swap" => entry.add(Field::SwapRule, "Swap", value),
                "swapped" => entry.add(Field::Swapped, "Swapped", value),
                "white" => entry.add(Field::Name(Player::First), "White", unescaped(value)),
                "black" => entry.add(Field::Name(Player::Second), "Black", unescaped(value)),
                _ => {}
            }
            names.insert(name);
        }
        let mut words: Vec<&str> = movetext.main_line.split_whitespace().collect();
        if words.pop_if(|last| RESULTS.contains(last)).is_some() {
            // After a FEN the numbers need not start at 1, so they go unchecked.
            let bare = words.iter().filter_map(|word| word.rsplit('.').next()).collect();
            let moves = if start == "startpos" { words } else { bare }.join(" ");
            entry.add(Field::Position, "", format!("{start} moves {moves}"));
            return Ok(entry);
        }
        // The next game's tags end one that was cut short, even before its first move.
        let is_new = |name: &String| !words.is_empty() || names.contains(name);
        let is_cut = source.peek(0).is_some_and(|next| tags(next).iter().any(|it| is_new(&it.0)));
        let is_endless = movetext.main_line.len().max(names.len()) > LONGEST_LINE / 8;
        let next = if is_cut || is_endless { None } else { source.take()? };
        line = plain(&next.ok_or(ReadFault::NoResult)?).into_owned();
    }
}

fn unescaped(value: &str) -> String {
    value.replace("\\\"", "\"").replace("\\\\", "\\")
}

#[derive(Default)]
struct Movetext {
    /// The moves, their numbers and the result, without comments, variations or annotations.
    main_line: String,
    is_in_comment: bool,
    open_variations: usize,
}

impl Movetext {
    fn add(&mut self, line: &str) {
        let mut is_in_glyph = false;
        for character in line.chars() {
            is_in_glyph = character == '$' || (is_in_glyph && character.is_ascii_digit());
            match character {
                _ if self.is_in_comment => self.is_in_comment = character != '}',
                ';' => break,
                '{' => self.is_in_comment = true,
                '(' => self.open_variations += 1,
                ')' if self.open_variations > 0 => self.open_variations -= 1,
                '!' | '?' | '+' | '#' => {}
                _ if self.open_variations == 0 && !is_in_glyph => self.main_line.push(character),
                _ => {}
            }
            if "})".contains(character) {
                self.main_line.push(' ');
            }
        }
        self.main_line.push(' ');
    }
}
