//! Text for a terminal.

use console::{StyledObject, Term, style};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

/// Long lines are hard to read, however wide the terminal is.
const WIDEST: usize = 110;

/// A green tick or a red cross.
pub fn sign(is_right: bool) -> StyledObject<&'static str> {
    if is_right { style("✓").green() } else { style("✗").red() }
}

/// Breaks lines at spaces to fit the terminal, and keeps a list's items in line. Output that goes
/// to a file or a pipe is left whole.
pub fn wrapped(text: &str) -> String {
    let Some((_, columns)) = Term::stdout().size_checked() else { return text.into() };
    let marker = Regex::new(r"^ *(• |\d+\. )?").expect("a valid pattern");
    let wrap = |line: &str| {
        let indent = " ".repeat(marker.find(line).map_or(0, |it| it.as_str().chars().count()));
        let options = textwrap::Options::new(WIDEST.min(columns.into())).subsequent_indent(&indent);
        textwrap::fill(
            line,
            options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}

/// The Markdown section under a heading, with one line to a paragraph and its code picked out.
pub fn section(markdown: &str, heading: &str) -> String {
    let lines = markdown.lines().skip_while(|line| line.trim() != heading).skip(1);
    let source = lines.take_while(|line| !line.starts_with("## ")).collect::<Vec<_>>().join("\n");

    let mut text = String::new();
    // The next number of each list that we are within; none, for a list of bullets.
    let mut lists: Vec<Option<u64>> = Vec::new();
    let mut events = Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, span)) = events.next() {
        let indent = "   ".repeat(lists.len());
        let is_line_start = text.is_empty() || text.ends_with('\n');
        match event {
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => _ = lists.pop(),
            Event::Start(Tag::Item) => {
                let number = lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                text += if is_line_start { "" } else { "\n" };
                text += &format!(
                    "{}{}",
                    &indent[3..],
                    number.map_or(" • ".into(), |it| format!("{it}. "))
                );
            }
            Event::Start(Tag::Paragraph) if is_line_start => text += &indent,
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)) if !is_line_start => {
                text += "\n"
            }
            // A wide table would be wrapped in mid-row, so each row becomes an item of a list.
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                text += if is_line_start { "" } else { "\n" };
                text += &format!("{indent} • ");
            }
            Event::End(TagEnd::TableCell) => text += " | ",
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                text.replace_range(text.len() - " | ".len().., "\n");
            }
            // Code is laid out already.
            Event::Start(tag @ Tag::CodeBlock(_)) => {
                events.find(|(event, _)| *event == Event::End(tag.to_end()));
                let start = source[..span.start].rfind('\n').map_or(0, |at| at + 1);
                let rows =
                    source[start..span.end].lines().filter(|row| !row.trim().starts_with("```"));
                text.extend(rows.map(|row| format!("  {}\n", style(row).cyan())));
            }
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &style(code).cyan().to_string(),
            Event::SoftBreak | Event::HardBreak => text += " ",
            _ => {}
        }
    }
    text.trim_end().into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_table_becomes_a_list() {
        let task =
            super::section("## Task\n\n| A | B |\n| --- | --- |\n| `x` | y |\n\nEnd.", "## Task");
        assert_eq!(console::strip_ansi_codes(&task), " • A | B\n • x | y\nEnd.");
    }

    #[test]
    fn a_task_keeps_its_numbers_and_its_code() {
        let readme = "# A\n\nNo.\n\n## Task\n\n1. Call\n   `f`:\n\n   ```rust\n   f(2 * x);\n   ```\n\n2. **Stop.**\n\nDone.\n\n## Try next\n\nNo.";
        let task = super::section(readme, "## Task");
        assert_eq!(console::strip_ansi_codes(&task), "1. Call f:\n     f(2 * x);\n2. Stop.\nDone.");
    }
}
