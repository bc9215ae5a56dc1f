//! Commands as text, in the quoting of the system's own shell.

use anyhow::{Context, Result};

/// The program and its arguments.
pub fn split(command: &str) -> Result<Vec<String>> {
    if cfg!(windows) { split_for_windows(command) } else { shlex::split(command) }
        .context("its command has an unclosed quote")
}

/// A path as one word of a command.
pub fn quote(path: &str) -> String {
    match shlex::try_quote(path) {
        Ok(word) if !cfg!(windows) => word.into_owned(),
        _ => format!("\"{path}\""),
    }
}

/// There a backslash is part of a path, and only double quotes hold a word together.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let mut is_quoted = false;
    let is_gap = |sign: char| {
        is_quoted ^= sign == '"';
        sign.is_whitespace() && !is_quoted
    };
    let words = command.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect();
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split_for_windows(r#""C:\Bo's engines\a.exe"  --book D:\b.epd"#).unwrap();
        assert_eq!(words, [r"C:\Bo's engines\a.exe", "--book", r"D:\b.epd"]);
        assert_eq!(split_for_windows(r#""C:\a.exe"#), None);
    }

    #[test]
    fn a_quoted_path_is_one_word() {
        assert_eq!(split(&quote(r"Bo's engines\a b")).unwrap(), [r"Bo's engines\a b"]);
    }
}
