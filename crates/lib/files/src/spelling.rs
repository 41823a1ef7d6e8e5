//! Help with a name that was typed wrong.

/// The end of a sentence that says `typed` is unknown: the nearest name, or else all of them.
pub fn advice(typed: &str, names: &[&str]) -> String {
    let likeness = |name: &&str| strsim::jaro_winkler(&typed.to_lowercase(), &name.to_lowercase());
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "; there are none".into(),
        Some(nearest) if likeness(nearest) > 0.75 => format!("; did you mean `{nearest}`?"),
        Some(_) => format!("; the names are `{}`", names.join("`, `")),
    }
}
