//! "Did you mean".

/// The candidate that `word` most likely misspells, if any is close. Case is ignored.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const CLOSE_ENOUGH: f64 = 0.6;
    let word = word.to_lowercase();
    let score = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let similarity = strsim::normalized_damerau_levenshtein(&word, &candidate);
        // A word that is part of a longer name is close to it, however long the rest is.
        if word.len() > 2 && candidate.contains(&word) { 0.8 + similarity / 5.0 } else { similarity }
    };
    let scored = candidates.into_iter().map(|candidate| (score(candidate), candidate));
    let close = scored.filter(|(score, _)| *score >= CLOSE_ENOUGH);
    close.min_by(|left, right| right.0.total_cmp(&left.0)).map(|(_, candidate)| candidate)
}
