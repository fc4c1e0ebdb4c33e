//! JSON objects, as Kaggle's ConnectX and our own output have them: on lines, or in one document.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::BufRead;

use serde_json::{Deserializer, Value};

use crate::board::{Column, LONGEST_QUOTE, Rules, excerpt};
use crate::formats::positions::entry::{Context, Entry};
use crate::formats::positions::error::LONGEST_JSON;
use crate::formats::positions::names::{Field, known_in_full};
use crate::formats::positions::source::Source;
use crate::formats::positions::words::{is_fence, plain, without_file_marks};
use crate::formats::positions::{ReadFault, Record, Result};

/// Keys whose object describes the same position as the object around it.
const NESTS: [&str; 6] = ["position", "start", "observation", "configuration", "config", "rules"];

/// The objects of one line, or of a document.
#[derive(Default)]
pub struct Objects {
    unread: VecDeque<Value>,
    count: Option<usize>,
}

impl Objects {
    /// Reads `line`. If it is the first and is left open, the whole file is one document.
    pub fn read(&mut self, line: &str, source: &mut Source<impl BufRead>) -> Result<()> {
        let mut text = Cow::from(without_file_marks(line).trim_end());
        let is_open = self.count.replace(0).is_none()
            && (text.ends_with(['{', '[', ',']) || (text.starts_with('[') && !text.ends_with(']')));
        // A line that was cut short has an object of its own below it.
        let is_object = |line: &str| line.starts_with('{');
        if is_open && !(is_object(line) && source.peek(0).is_some_and(is_object)) {
            while let Some(line) = source.take()?.filter(|line| !is_fence(line)) {
                text.to_mut().extend(["\n", &line]);
                if text.len() > LONGEST_JSON {
                    return Err(ReadFault::LongDocument);
                }
            }
        }
        self.unread = match parse(&text)? {
            Value::Array(objects) if objects.iter().all(Value::is_object) => objects.into(),
            object => [object].into(),
        };
        self.count = Some(self.unread.len());
        Ok(())
    }

    /// The next record. A fault names its object, if there are several.
    pub fn next(&mut self, context: &Context, line: u64) -> Option<Result<Record>> {
        let record = entry(context, &self.unread.pop_front()?);
        Some(record.and_then(|it| it.validate(context, line)).map_err(|fault| match self.count {
            Some(count @ 2..) => ReadFault::InObject(count - self.unread.len(), Box::new(fault)),
            _ => fault,
        }))
    }
}

/// The value in `text`. Several in a row, as `jq` prints them, are given as an array.
pub fn parse(text: &str) -> Result<Value> {
    let parse = |it: &str| Deserializer::from_str(it).into_iter().collect::<Result<Vec<_>, _>>();
    // Python writes these for numbers that JSON lacks.
    let as_null = |text: String, number| text.replace(number, "null");
    let nulled = || ["NaN", "-Infinity", "Infinity"].into_iter().fold(text.to_owned(), as_null);
    match parse(text).or_else(|_| parse(&nulled())) {
        Ok(mut values) if values.len() == 1 => Ok(values.remove(0)),
        Ok(values) => Ok(Value::Array(values)),
        // The parser's message can repeat any amount of the text.
        Err(error) => Err(ReadFault::Json(excerpt(&error.to_string(), 2 * LONGEST_QUOTE))),
    }
}

/// Takes one object apart.
pub fn entry(context: &Context, object: &Value) -> Result<Entry> {
    let mut entry = Entry::default();
    add_fields(&mut entry, object);
    if let Some(steps) = object["steps"].as_array().filter(|_| object["steps"][0].is_array()) {
        entry.add(Field::Position, "steps", episode(entry.rules(context)?, steps)?);
    }
    let has_position = entry.0.iter().any(|(field, ..)| field.is_board());
    if has_position { Ok(entry) } else { Err(ReadFault::NoPositionKey) }
}

fn add_fields(entry: &mut Entry, object: &Value) {
    let has = |key| object.get(key).is_some();
    for (key, value) in object.as_object().into_iter().flatten() {
        match (value, known_in_full(key)) {
            (Value::Object(_), _) if NESTS.contains(&key.as_str()) => add_fields(entry, value),
            // An analysis has a list of `columns`.
            (Value::Null, _) | (_, None) | (Value::Array(_), Some(Field::Width)) => {}
            // Our own output has bounds where a limit left a score unknown.
            (_, Some(field)) if field.is_score() && has("bounds") => {}
            // In Kaggle's observations, `mark` is the observer's.
            _ if key == "mark" && (has("step") || has("remainingOverageTime")) => {}
            (_, Some(Field::Position)) if value == "" => entry.add(Field::Position, key, "[]"),
            // A review has an object for each move.
            (Value::Array(moves), _) if object["complete"] == true && value[0].is_object() => {
                let column = |it: &Value| it["played"]["column"].as_u64().unwrap_or(u64::MAX);
                let letter = |it| Column::new(column(it).try_into().unwrap_or(u8::MAX)).letter();
                entry.add(Field::Position, key, moves.iter().map(letter).collect::<String>());
            }
            (_, Some(field)) => entry.add(field, key, plain(text(value).trim())),
        }
    }
}

/// `value` as it would stand in a cell of a table. A list of long strings is the rows of a grid.
fn text(value: &Value) -> Cow<'_, str> {
    let items = match (value, value.as_u64()) {
        (Value::Array(items), _) => items,
        (Value::String(text), _) => return text.into(),
        // Most values are cells, which are worth no allocation each.
        (_, Some(mark @ 0..=2)) => return ["0", "1", "2"][mark as usize].into(),
        (other, _) => return other.to_string().into(),
    };
    let is_row = |item: &Value| item.as_str().is_some_and(|it| it.len() >= Rules::MIN_SIDE);
    let is_grid = (2..=Rules::MAX_SIDE).contains(&items.len()) && items.iter().all(is_row);
    let cell = |item| Some(text(item)).filter(|it| !it.trim().is_empty()).unwrap_or(".".into());
    let cells: Vec<_> = items.iter().map(cell).collect();
    if is_grid { cells.join("\n") } else { format!("[{}]", cells.join(",")) }.into()
}

/// The squares that a ConnectX episode fills. Its boards show them, while its actions include
/// those of the waiting agent, and one that was refused.
fn episode(rules: Rules, steps: &[Value]) -> Result<String> {
    let empty = vec![Value::from(0); rules.cells()];
    let (mut before, mut squares) = (&empty, Vec::new());
    for (step, agents) in steps.iter().enumerate() {
        let board = agents[0]["observation"]["board"].as_array();
        let board = board.filter(|it| it.len() == empty.len()).ok_or(ReadFault::BadStep(step))?;
        match (0..board.len()).filter(|&cell| board[cell] != before[cell]).collect::<Vec<_>>()[..] {
            [] => {}
            [cell] if board[cell] == 1 + squares.len() % 2 => {
                let column = Column::new((cell % rules.width()) as u8).letter();
                squares.push(format!("{column}{}", rules.height() - cell / rules.width()));
            }
            _ => return Err(ReadFault::BadStep(step)),
        }
        before = board;
    }
    Ok(format!("[{}]", squares.join(",")))
}
