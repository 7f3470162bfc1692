//! Takes out of an abort's text what differs from one failure to the next: numbers, ids and paths.

const NUMBER_OR_ID: &str = "#";
const PATH: &str = "<path>";

/// A small number after one of these words says what went wrong, so it stays.
const WORDS_BEFORE_CODE: [&str; 9] = ["exit", "exited", "code", "exitcode", "status", "signal", "errno", "rc", "http"];
/// Exit codes, signals and HTTP's statuses all have at most this many digits.
const MAX_CODE_DIGITS: usize = 3;
/// A word in capitals with more digits than this holds an id, and is no constant's name.
const MAX_DIGITS_IN_CONSTANT: usize = 2;

/// The text up to the command that ecFlow quotes when it cannot submit or kill a job. That command holds the job's
/// password, which is new each time and must not be repeated.
pub fn without_command(text: &str) -> &str {
    text.split_once(" [ ").filter(|_| text.starts_with("ECF_")).map_or(text, |(before, _)| before)
}

/// The text on one line, with `#` for each number or id and `<path>` for each path or address.
/// A text of which that would leave no word stays unmasked.
pub fn masked(text: &str) -> String {
    let masked = on_one_line(text, masked_word);
    let has_word = masked.split(PATH).any(|piece| piece.contains(char::is_alphanumeric));
    if has_word { masked } else { on_one_line(text, |word| word) }
}

fn on_one_line(text: &str, mask: fn(&str) -> &str) -> String {
    let mut result = String::with_capacity(text.len());
    // A text that is nothing but a small number is an exit code too.
    let mut expects_code = is_code(text.trim());
    let mut rest = without_command(text).trim();
    while let Some(first) = rest.chars().next() {
        let word = leading_word(rest);
        if word.is_empty() {
            if !first.is_whitespace() {
                result.push(first);
            } else if !result.ends_with(' ') {
                result.push(' ');
            }
            rest = &rest[first.len_utf8()..];
            continue;
        }
        // A full stop or a colon at the end belongs to the sentence.
        let (stem, punctuation) = word.split_at(word.trim_end_matches(['.', ':']).len());
        result.push_str(if expects_code && is_code(stem) { stem } else { mask(stem) });
        result.push_str(punctuation);
        expects_code = WORDS_BEFORE_CODE.iter().any(|known| known.eq_ignore_ascii_case(stem));
        rest = &rest[word.len()..];
    }
    result
}

/// A word is ASCII, so that a number does not take with it a whole sentence in a script that has no spaces.
fn leading_word(text: &str) -> &str {
    let is_in_word = |byte: &u8| byte.is_ascii_graphic() && !b"()[]{}<>\"'`,;=".contains(byte);
    &text[..text.bytes().take_while(is_in_word).count()]
}

fn masked_word(word: &str) -> &str {
    let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
    let slashes = word.bytes().filter(|byte| matches!(byte, b'/' | b'\\')).count();
    // One slash between letters, as in "I/O", makes no path.
    let is_path = slashes > 1 || (slashes == 1 && word.len() > 1 && (word.starts_with('/') || word.contains('.')));
    match (is_path, has_digit) {
        (true, _) => PATH,
        (false, true) if !is_constant(word) => NUMBER_OR_ID,
        (false, _) => word,
    }
}

/// Whether it is a name like `JOB_EXEC_FAIL1`, and not an id like `JOB_17` or `N07`.
fn is_constant(word: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_uppercase())
            && part.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
    };
    word.contains('_')
        && word.split('_').all(is_part)
        && word.bytes().filter(u8::is_ascii_digit).count() <= MAX_DIGITS_IN_CONSTANT
}

fn is_code(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    (1..=MAX_CODE_DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_varies_is_masked_and_codes_stay() {
        for (text, expected) in [
            ("BUFR table 39 not found.", "BUFR table # not found."),
            ("cannot open '/data/20261012/t.grb': I/O error", "cannot open '<path>': I/O error"),
            ("GET https://a.example/x?y gave HTTP 503 after 1.5 s", "GET <path> gave HTTP 503 after # s"),
            ("job 4f1a-77d0 on n07 at 04:00:12:\n  exit code: 137", "job # on # at #: exit code: 137"),
            ("rc=-9, status 20261012", "rc=-9, status #"),
            ("137", "137"),
            ("JOB_EXEC_FAIL1", "JOB_EXEC_FAIL1"),
            ("JOB_EXEC_FAIL2 in JOB_17 of RUN_A2026 on N07", "JOB_EXEC_FAIL2 in # of # on #"),
            ("SIGUSR1", "SIGUSR1"),
            ("E1234:\n /data/in.grb", "E1234: /data/in.grb"),
            ("3 files are missing", "# files are missing"),
            ("第12个文件不存在", "第#个文件不存在"),
            (
                "ECF_JOB_CMD PID(116) path(/s/t) exited with status 1 [ ./submit /s/t aBcDeFgH 1 ]",
                "ECF_JOB_CMD PID(#) path(<path>) exited with status 1",
            ),
            (" \t", ""),
        ] {
            assert_eq!(masked(text), expected);
        }
    }
}
