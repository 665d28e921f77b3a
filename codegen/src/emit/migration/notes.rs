//! Puts a declared change into words.

use tfsmith_model::history::Term;
use tfsmith_model::{Conversion, Former, Literal, Loss, Origin, Regrouping, Removal};

pub fn is_renamed(origin: &Origin, former: &Former) -> bool {
    origin.keeps_value_of(former) && former.name != origin.attribute
}

pub fn describe(origin: &Origin, former: Option<&Former>) -> String {
    let code = |literal: Literal| format!("`{}`", Term::from(&literal.value()));
    let mut sentences = Vec::new();
    sentences.extend(former.filter(|former| is_renamed(origin, former)).map(|_| "Renamed.".to_owned()));
    sentences.extend(former.filter(|former| !former.member.is_empty()).map(|_| "Moved.".to_owned()));
    sentences.extend(former.and_then(|former| {
        Some(match former.conversion {
            Conversion::Same => return None,
            Conversion::BlankIsUnset => "An empty or zero value meant unset, and is dropped.".to_owned(),
            Conversion::One => "One value becomes a list.".to_owned(),
            Conversion::Split(separator) => format!("A string becomes a list, split at each `{}`.", Term::text(separator)),
            Conversion::KeyValues => "A list of `KEY=VALUE` strings becomes a map.".to_owned(),
            Conversion::Switch(on, off) => format!("`true` becomes `\"{on}\"` and `false` becomes `\"{off}\"`."),
            Conversion::Words(changes) => {
                let changes = changes.iter().map(|(from, to)| format!("`\"{from}\"` becomes {}.", code(*to)));
                changes.collect::<Vec<_>>().join(" ")
            }
            Conversion::Divide(divisor) => format!("The unit is {divisor} times as large."),
            Conversion::Command(_) => "A list of arguments becomes one string: plain words joined by spaces, and anything else as JSON.".to_owned(),
            Conversion::Entrypoint => "The list goes into the string's JSON form.".to_owned(),
        })
    }));
    sentences.extend(origin.regrouping.map(|regrouping| match regrouping {
        Regrouping::Groups(catalog) => {
            format!("Each value gives its `{}` in `{}`.", catalog.group, catalog.source)
        }
        Regrouping::Others(catalog) => {
            format!("Holds the rest of each `{}`, so the choice stays the same.", catalog.group)
        }
    }));
    sentences.extend(former.and_then(|former| former.implied).or(origin.implied).map(|implied| {
        match origin.implied_unless {
            [] => format!("Now required; unset becomes {}.", code(implied)),
            others => format!("Unset becomes {}, unless `{}` is set.", code(implied), others.join("` or `")),
        }
    }));
    sentences.extend(origin.unless.iter().map(|(other, value)| {
        format!("Left unset if `{other}` is {}.", value.map_or_else(|| "set".to_owned(), code))
    }));
    sentences.extend((!origin.note.is_empty()).then(|| origin.note.to_owned()));
    sentences.join(" ")
}

pub fn describe_removal(removal: &Removal) -> String {
    let what = match removal.loss {
        Loss::Attribute => "Removed. ",
        Loss::Argument => "Now read-only. ",
        Loss::Value => "Now always null. ",
        Loss::RefusedValues => "",
    };
    format!("{what}{}", removal.advice)
}
