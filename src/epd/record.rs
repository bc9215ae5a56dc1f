//! One line of EPD: a position's fields, and then operations.

/// The board, the side to move, castling and en passant.
const FIELDS: usize = 4;

pub struct Record<'a> {
    /// These may go on as a FEN does, with counters and a game's own words.
    fields: Vec<&'a str>,
    /// Each opcode with its operands.
    pub operations: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    pub fn read(line: &'a str) -> Record<'a> {
        let mut parts = parts(line).into_iter();
        let (mut fields, mut rest) = (Vec::new(), parts.next().unwrap_or_default());
        loop {
            let (word, tail) = first_word(rest);
            let is_opcode = fields.len() >= FIELDS && word.starts_with(char::is_alphabetic) && !word.contains('=');
            if word.is_empty() || is_opcode {
                break;
            }
            fields.push(word);
            rest = tail;
        }
        let operations = [rest].into_iter().chain(parts).map(first_word).filter(|(opcode, _)| !opcode.is_empty());
        Record { fields, operations: operations.collect() }
    }

    /// The position, with the counters that `hmvc` and `fmvn` give.
    pub fn fen(&self) -> String {
        let (clock, number) = (self.operands("hmvc"), self.operands("fmvn"));
        let (board, tail) = self.fields.split_at(self.fields.len().min(FIELDS));
        if clock.is_none() && number.is_none() || board.is_empty() {
            return self.fields.join(" ");
        }
        let (counters, words): (Vec<&str>, Vec<&str>) = tail.iter().partition(|word| !word.contains(['+', '=']));
        // Checks that remain, as in 3+3, come before the counters. Checks given, as in +0+0, come after.
        let (before, after): (Vec<&str>, Vec<&str>) =
            words.iter().partition(|word| word.starts_with(|sign: char| sign.is_ascii_digit()));
        let counter = |index: usize, default| counters.get(index).copied().unwrap_or(default);
        let counters = [clock.unwrap_or(counter(0, "0")), number.unwrap_or(counter(1, "1"))];
        [board, &["-"; FIELDS][board.len()..], &before, &counters, &after].concat().join(" ")
    }

    pub fn operands(&self, wanted: &str) -> Option<&'a str> {
        let found = self.operations.iter().find(|(opcode, _)| opcode.eq_ignore_ascii_case(wanted));
        found.map(|&(_, operands)| operands).filter(|operands| !operands.is_empty())
    }
}

pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// Splits a line at the semicolons outside strings, up to a comment that starts with `#`.
/// After the opcodes of a problem, that sign means mate.
fn parts(line: &str) -> Vec<&str> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, line.len());
    let (mut is_quoted, mut last) = (false, ' ');
    let is_mate = |at: usize| {
        let opcode = line[..at].trim_end().rsplit([' ', '\t', ';']).next().unwrap_or_default();
        ["bm", "stip"].iter().any(|known| known.eq_ignore_ascii_case(opcode))
    };
    for (at, sign) in line.char_indices() {
        match sign {
            // A quote that nothing closes starts no string.
            '"' if last != '\\' => is_quoted = !is_quoted && line[at + 1..].contains('"'),
            ';' if !is_quoted => {
                parts.push(&line[start..at]);
                start = at + 1;
            }
            '#' if !is_quoted && (last.is_whitespace() || last == ';') && !is_mate(at) => {
                end = at;
                break;
            }
            _ => {}
        }
        last = sign;
    }
    parts.push(&line[start..end]);
    parts
}

#[cfg(test)]
mod tests {
    use super::Record;

    #[test]
    fn operations_give_the_counters() {
        for (line, fen) in [
            ("B w - - hmvc 96; fmvn 80;", "B w - - 96 80"),
            ("B w - - bm Qh7#; FMVN 80", "B w - - 0 80"),
            ("B w - - 3 4; hmvc 9;", "B w - - 9 4"),
            ("B w; hmvc 9;", "B w - - 9 1"),
            ("B w - - 2+3 hmvc 9;", "B w - - 2+3 9 1"),
            ("B w - - +1+0 dice=25 hmvc 9;", "B w - - 9 1 +1+0 dice=25"),
            ("B w - - c0 \"a; hmvc 5; # b\"; fmvn 7;", "B w - - 0 7"),
            ("B w - - c0 5\"; fmvn 7;", "B w - - 0 7"),
            ("B\tw - - 3 4 # hmvc 5", "B w - - 3 4"),
            (" # B w - -; hmvc 5;", ""),
        ] {
            assert_eq!(Record::read(line).fen(), fen, "{line}");
        }
    }
}
