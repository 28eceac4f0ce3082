//! Lays out sentences as plain text that fits any terminal.

const COLUMNS: usize = 80;

/// Breaks a paragraph into indented lines. Code of several lines becomes a block of its own.
pub(super) fn wrap(paragraph: &str, indent: &str) -> String {
    let (mut text, mut sentences) = (String::new(), String::new());
    for (index, piece) in paragraph.split('`').enumerate() {
        if index % 2 == 0 {
            sentences += piece;
        } else if piece.contains('\n') {
            text += &fill(&std::mem::take(&mut sentences), indent);
            text += &format!("\n{}\n", block(piece, indent));
        } else {
            sentences += &format!("`{piece}`");
        }
    }
    text + &fill(&sentences, indent)
}

/// Sets lines off from the text around them.
pub(super) fn block(lines: &str, indent: &str) -> String {
    lines.lines().map(|line| format!("{indent}  {line}").trim_end().to_owned() + "\n").collect()
}

/// Joins items as in "a, b and c".
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The text without the codes that color it in a terminal.
pub(super) fn without_colors(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1))).collect()
}

fn fill(sentences: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in sentences.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COLUMNS => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
