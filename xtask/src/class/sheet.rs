//! A CSV file, as a course site or a spreadsheet has saved it.

use std::path::Path;

use anyhow::{Result, ensure};

#[derive(Clone)]
pub struct Sheet {
    pub delimiter: u8,
    /// Whether anything stands above the header.
    pub has_title: bool,
    pub header: Vec<String>,
    /// Each at least as long as the header, with its line in the file.
    pub rows: Vec<(u64, Vec<String>)>,
}

impl Sheet {
    /// The header is the first line that `is_header` knows, whatever parts its cells.
    pub fn read(path: &Path, is_header: impl Fn(&Self) -> bool) -> Result<Option<Self>> {
        let text = files::read_text(path)?;
        if let Some(byte) = text.find(char::REPLACEMENT_CHARACTER) {
            let line = files::text::line_number(&text, byte);
            anyhow::bail!("line {line} is not UTF-8; save the file as \"CSV UTF-8\"");
        }
        for delimiter in *b",;\t" {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
            let mut sheet =
                Self { delimiter, has_title: false, header: Vec::new(), rows: Vec::new() };
            let mut found = false;
            for record in reader.from_reader(text.as_bytes()).records() {
                let record = record?;
                let mut cells: Vec<_> = record.iter().map(String::from).collect();
                if !found {
                    sheet.has_title = !sheet.header.is_empty();
                    sheet.header = cells;
                    found = is_header(&sheet);
                } else if cells.iter().any(|cell| !cell.trim().is_empty()) {
                    // A record begins with the line ends before it.
                    let (line, byte) =
                        record.position().map_or((0, 0), |it| (it.line(), it.byte() as usize));
                    let ends = text.as_bytes()[byte..].iter().take_while(|it| b"\r\n".contains(it));
                    let line = line + ends.filter(|it| **it == b'\n').count() as u64;
                    let is_whole =
                        cells.iter().skip(sheet.header.len()).all(|it| it.trim().is_empty());
                    ensure!(is_whole, "line {line} has a cell under no heading");
                    cells.resize(sheet.header.len(), String::new());
                    sheet.rows.push((line, cells));
                }
            }
            if found {
                return Ok(Some(sheet));
            }
        }
        Ok(None)
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|it| it.trim().eq_ignore_ascii_case(name))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        // Excel reads accents rightly only after a byte-order mark.
        let mut writer = csv::WriterBuilder::new();
        let writer = writer.delimiter(self.delimiter).terminator(csv::Terminator::CRLF);
        let mut writer = writer.from_writer(Vec::from("\u{feff}"));
        writer.write_record(&self.header)?;
        self.rows.iter().try_for_each(|(_, cells)| writer.write_record(cells))?;
        Ok(writer.into_inner()?)
    }
}

/// With a point or a comma before its decimals. `1,000` could be either of two numbers, and is none.
pub fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let is_plain = cell.split_once(',').is_none_or(|(_, decimals)| decimals.len() != 3);
    cell.replace(',', ".").parse().ok().filter(|it: &f64| is_plain && it.is_finite() && *it >= 0.0)
}

/// Keeps a spreadsheet from taking text for a formula. Where the list separator is `;`, a cell
/// can begin after one of those too.
pub fn as_text(text: &str) -> String {
    let guard = |piece: &str| {
        if piece.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{piece}")
        } else {
            piece.into()
        }
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(guard).collect()
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_name_becomes_a_formula() {
        assert_eq!(as_text("Zoë Smith-Jones"), "Zoë Smith-Jones");
        assert_eq!(as_text("=1+1"), "'=1+1");
        assert_eq!(as_text(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(as_text("a;-2+3"), "a;'-2+3");
    }
}
