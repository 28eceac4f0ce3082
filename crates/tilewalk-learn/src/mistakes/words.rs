//! An [`Explanation`] in words. One number proves little, so each mistake is a possibility.

use std::fmt;

use super::explanation::{Explanation, Mistake, Probe};
use crate::prose::wrap;

impl Explanation {
    /// The verdict and the possible mistakes, a paragraph each, with code between backticks.
    /// The right answer is not among them. `Display` gives the same words as plain text.
    pub fn paragraphs(&self) -> Vec<String> {
        let mistakes = self.mistakes.iter().flat_map(|it| [it.description.into(), it.probe.test()]);
        [self.verdict()]
            .into_iter()
            .chain(self.lead())
            .chain(mistakes)
            .chain(self.caveats())
            .collect()
    }

    /// The plain text, which may give the right answer away.
    pub fn to_text(&self, reveal: bool) -> String {
        let mut text = self.verdict() + "\n";
        if reveal && !self.correct {
            text += &format!("The right answer is {}.\n", self.expected);
        }
        text.extend(self.lead().map(|lead| wrap(&lead, "")));
        for Mistake { id, description, probe } in &self.mistakes {
            text += &format!("\n{id}\n{}{}", wrap(description, "  "), wrap(&probe.test(), "  "));
        }
        text.extend(self.caveats().map(|caveat| format!("\n{}", wrap(&caveat, ""))));
        text
    }

    fn verdict(&self) -> String {
        let (answer, part) = (&self.answer, self.part as u8);
        if self.correct {
            return format!("{answer} is right for part {part}.");
        }
        let is_high = i128::from(answer.truncated()) >= i128::from(self.expected);
        let side = if is_high { "high" } else { "low" };
        format!("{answer} is wrong for part {part}: it is too {side}.")
    }

    fn lead(&self) -> Option<String> {
        let lead = match self.mistakes.len() {
            _ if self.correct => return None,
            0 => "No known mistake gives that number on this input.",
            1 => "You may have made this mistake. It gives that number, but perhaps by chance:",
            _ => {
                "You may have made one of these mistakes. Each gives that number, but perhaps by \
                  chance:"
            }
        };
        Some(lead.to_owned())
    }

    fn caveats(&self) -> impl Iterator<Item = String> {
        self.untried.chunk_by(|a, b| a.reason == b.reason).map(|group| {
            let ids: Vec<_> = group.iter().map(|untried| untried.id).collect();
            format!("Not ruled out: {}, as {}.", ids.join(", "), group[0].reason)
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(false))
    }
}

impl Probe {
    /// How to find out whether the mistake is one's own.
    fn test(&self) -> String {
        let Self { input, expected, mistaken, needs_line_break } = self;
        let end = if *needs_line_break { ", with a line break at the end" } else { "" };
        let shown = match input.trim_end() {
            lines if lines.contains('\n') => format!("these lines{end}: `{lines}`"),
            line => format!("`{line}`{end}."),
        };
        format!(
            "Run your program on {shown} If it prints {mistaken}, this is it; the right answer is \
             {expected}."
        )
    }
}
