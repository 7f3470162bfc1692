//! Splits a line of a suite's definition into statements.

/// The line's statements, without its comment. A semicolon ends a statement, unless it stands in a quoted value.
pub fn in_line(line: &str) -> Vec<&str> {
    let mut statements = Vec::new();
    let mut start = 0;
    let mut end = line.len();
    let mut open_quote = None;
    for (at, character) in line.char_indices() {
        match (character, open_quote) {
            ('\'' | '"', None) => open_quote = Some(character),
            (_, Some(quote)) if character == quote => open_quote = None,
            (';', None) => {
                statements.push(line[start..at].trim());
                start = at + 1;
            }
            ('#', None) => {
                end = at;
                break;
            }
            _ => {}
        }
    }
    statements.push(line[start..end].trim());
    statements
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}
