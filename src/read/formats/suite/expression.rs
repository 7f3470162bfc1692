//! Finds the nodes that a trigger's expression names. The times show which of them released a run, so the expression
//! is never evaluated.

use super::statements::is_name_character;

/// ecFlow takes these in exactly this letter case, so a task may well be called `NE`.
const OPERATORS: [&str; 13] = ["and", "AND", "or", "OR", "not", "eq", "ne", "lt", "le", "gt", "ge", "set", "clear"];
const STATES: [&str; 7] = ["complete", "aborted", "active", "queued", "submitted", "suspended", "unknown"];

pub struct Reference<'e> {
    /// It is absolute or relative, as it was written.
    pub path: &'e str,
    /// Whether it can be met while the node still runs.
    pub on_progress: bool,
}

pub fn references(expression: &str) -> Vec<Reference<'_>> {
    let expression = expression.trim_start();
    // These flags join the expression to an earlier one, with "and" or with "or".
    let expression = ["-a ", "-o "].iter().find_map(|flag| expression.strip_prefix(flag)).unwrap_or(expression);
    let tokens = tokens(expression);
    let mut references = Vec::new();
    let mut rest = &tokens[..];
    while let [word, after @ ..] = rest {
        let mut add = |path, on_progress| references.push(Reference { path, on_progress });
        rest = match after {
            // Whatever is compared with a state is a node, even if it is called `00` or `set`.
            [comparison @ ("==" | "eq" | "!=" | "ne"), state, later @ ..] if STATES.contains(state) => {
                add(*word, matches!((*comparison, *state), ("==" | "eq", "active" | "submitted")));
                later
            }
            ["<", "flag", ">", _, later @ ..] => {
                add(*word, true);
                later
            }
            _ => {
                // An event, a meter or a variable follows its node's path after a colon.
                match word.split_once(':') {
                    Some((path, attribute)) if !attribute.starts_with(':') => add(path, true),
                    None if is_bare_path(word) => add(*word, false),
                    _ => {}
                }
                after
            }
        };
    }
    references.retain(|reference| !matches!(reference.path, "" | "/"));
    references
}

/// The words and the signs of comparison. Brackets and other signs only separate them.
fn tokens(expression: &str) -> Vec<&str> {
    let is_sign = |character| matches!(character, '=' | '!' | '<' | '>');
    let mut tokens = Vec::new();
    for mut rest in expression.split(|character| !is_sign(character) && !is_path_character(character)) {
        while !rest.is_empty() {
            let starts_with_sign = rest.starts_with(is_sign);
            let length = rest.find(|character| is_sign(character) != starts_with_sign).unwrap_or(rest.len());
            tokens.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    tokens
}

fn is_path_character(character: char) -> bool {
    is_name_character(character) || matches!(character, '/' | ':')
}

fn is_bare_path(word: &str) -> bool {
    // An instant is written `20260318T000000`.
    let is_number_or_instant = word.split('T').all(|part| part.parse::<u64>().is_ok());
    word.starts_with(is_path_character)
        && !is_number_or_instant
        && !OPERATORS.contains(&word)
        && !STATES.contains(&word)
}
