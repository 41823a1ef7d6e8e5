//! Numbers as a reader wants them.

use std::fmt;

/// One number, or several in brackets. Each has four figures, or as many as the precision asks.
pub struct Numbers<'a>(pub &'a [f32]);

impl fmt::Display for Numbers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = f.precision().unwrap_or(4).saturating_sub(1);
        let one = |number: &f32| {
            // Adding 0 turns −0 into 0.
            let rounded = format!("{number:.decimals$e}").parse().unwrap_or(*number) + 0.0;
            let is_plain = rounded == 0.0 || (1e-5..1e7).contains(&rounded.abs());
            if is_plain { rounded.to_string() } else { format!("{rounded:e}") }
        };
        match self.0 {
            [only] => f.write_str(&one(only)),
            all => write!(f, "({})", all.iter().map(one).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// As `1 triangle` or `4 triangles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    #[test]
    fn a_number_has_four_figures_and_no_noise() {
        let numbers = [-0.0, 0.1 + 0.2, 1234.56, -2e-9, 3e38, f32::NAN];
        assert_eq!(Numbers(&numbers).to_string(), "(0, 0.3, 1235, -2e-9, 3e38, NaN)");
        assert_eq!(format!("{:.6}", Numbers(&[0.999_912_3])), "0.999912");
    }
}
