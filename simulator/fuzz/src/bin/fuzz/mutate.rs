//! Mutations that keep an input well formed, so that it gets past the first parser. libFuzzer's
//! own, of bytes, mostly do not.

use serde_json::Value;
use std::hash::{DefaultHasher, Hash, Hasher};

struct Dice(DefaultHasher);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % count.max(1)
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// A small number, or one at or beside a power of two.
    fn edge(&mut self) -> u64 {
        let bits = [self.below(6), self.below(65), 31, 32, 63, 64][self.below(6)];
        ((1u128 << bits) + self.below(3) as u128 - 1).min(u64::MAX.into()) as u64
    }
}

/// None leaves this turn to libFuzzer.
pub fn by_structure(input: &[u8], words: &[String], seed: u32) -> Option<Vec<u8>> {
    let dice = &mut Dice(DefaultHasher::new());
    seed.hash(&mut dice.0);
    let Some(text) = std::str::from_utf8(input).ok().filter(|text| !text.contains("\0\0")) else {
        return binary_field(input, dice);
    };
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let (at, other) = (dice.below(lines.len()), dice.below(lines.len()));
    match dice.below(12) {
        0 => return None,
        1..3 if !text.starts_with('{') => return None,
        3 => drop(lines.remove(at)),
        4 => lines.insert(at, lines[other].clone()),
        5 => drop(lines.drain(at.min(other)..at.max(other))),
        _ => match serde_json::from_str(&lines[at]) {
            Ok(mut json @ Value::Object(_)) => {
                json_field(&mut json, words, dice)?;
                lines[at] = json.to_string();
            }
            _ => lines[at] = token(&lines[at], words, dice)?,
        },
    }
    Some(lines.join("\n").into())
}

/// Sets an aligned word, such as an offset or a size in an ELF header.
fn binary_field(input: &[u8], dice: &mut Dice) -> Option<Vec<u8>> {
    let (mut bytes, at) = (input.to_vec(), dice.below(input.len() / 2) * 4);
    let value = [dice.edge() as u32, (dice.edge() as u32).wrapping_neg()][dice.below(2)];
    bytes.get_mut(at..at + 4)?.copy_from_slice(&value.to_le_bytes());
    Some(bytes)
}

/// Replaces a number with another, or a word with one of the dictionary or of the text.
fn token(text: &str, words: &[String], dice: &mut Dice) -> Option<String> {
    let joins = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let tokens: Vec<_> = text.split(|c| !joins(c)).filter(|token| !token.is_empty()).collect();
    let old = dice.pick(&tokens).copied().unwrap_or(text);
    let new = match dice.below(8) {
        0 => dice.pick(&tokens)?.to_string(),
        1 => format!("{old}{}{}", dice.pick(&["+", "-", "*", "<<", ", ", ":"])?, dice.edge()),
        2 => format!("-{}", dice.edge()),
        3..7 if old.starts_with(|c: char| c.is_ascii_digit()) => dice.edge().to_string(),
        _ => dice.pick(words)?.clone(),
    };
    let at = old.as_ptr().addr() - text.as_ptr().addr();
    Some([&text[..at], &new, &text[at + old.len()..]].concat())
}

/// Changes one value, and keeps its type.
fn json_field(value: &mut Value, words: &[String], dice: &mut Dice) -> Option<()> {
    match value {
        Value::Object(fields) => {
            let at = dice.below(fields.len());
            json_field(fields.values_mut().nth(at)?, words, dice)?;
        }
        Value::Array(items) => match (dice.below(items.len()), dice.below(6)) {
            _ if items.is_empty() => items.push(dice.pick(words)?.as_str().into()),
            (at, 0) => drop(items.remove(at)),
            (at, 1) => items.push(items[at].clone()),
            (at, _) => json_field(&mut items[at], words, dice)?,
        },
        _ if dice.below(16) == 0 => *value = Value::Null,
        Value::Null if dice.below(2) == 0 => *value = dice.pick(words)?.as_str().into(),
        Value::Null => *value = dice.edge().into(),
        Value::Bool(flag) => *flag ^= true,
        Value::Number(old) => {
            let nearby = old.as_u64()?.wrapping_add(dice.below(9) as u64).wrapping_sub(4);
            *value = [nearby, dice.edge()][dice.below(2)].into();
        }
        Value::String(text) => match dice.below(4) {
            0 => *text = dice.pick(words)?.clone(),
            1 => *text = token(text, words, dice)?,
            2 => *text = text.repeat(dice.below(4)),
            _ => {
                let (mut bytes, size) = (text.clone().into_bytes(), text.len());
                bytes.resize(size + 16, 0);
                let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, size, size + 16);
                *text = String::from_utf8_lossy(&bytes[..size]).into();
            }
        },
    }
    Some(())
}
