//! Looks a name up, and offers the near ones when it is not there.

use crate::Error;

const MAX_LISTED: usize = 12;

/// The first few of `names`, as a phrase.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<&str> = names.iter().take(MAX_LISTED).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `text` cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The error for a `what` called `given` that is not among `known`.
pub(crate) fn unknown(what: &str, given: &str, known: &[impl AsRef<str>]) -> Error {
    let given = excerpt(given);
    let lower = given.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let part = !lower.is_empty() && name.contains(&lower);
        strsim::normalized_damerau_levenshtein(&lower, &name) + if part { 0.5 } else { 0.0 }
    };
    let mut ranked: Vec<(f64, &str)> =
        known.iter().map(|name| (likeness(name.as_ref()), name.as_ref())).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<&str> =
        ranked.iter().take(3).filter(|(score, _)| *score >= 0.6).map(|&(_, name)| name).collect();
    let offer = match (near.is_empty(), known.is_empty()) {
        (_, true) => String::new(),
        (true, _) => format!("; the choices are {}", listed(known)),
        (false, _) => format!("; did you mean {}?", near.join(" or ")),
    };
    Error::bad_input(format!("unknown {what} `{given}`{offer}"))
}

/// The one of `choices` called `given`, in any case.
pub(crate) fn choose<T: Copy>(
    what: &str,
    given: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, Error> {
    let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(given.trim()));
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&choice| name(choice)).collect();
        unknown(what, given, &names).in_field(what)
    })
}
