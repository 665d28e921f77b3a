//! Finds what a pointer or a `$ref` names.
//!
//! A place in the document itself is a JSON pointer. One in a file that it refers to is `FILE#POINTER`.

use serde::Deserialize;
use serde_json::Value as Json;
use tfsmith_document::{Destination, Source};

use super::{Document, MAX_INDIRECTION};

/// The file, which is empty for the document itself, and the pointer into it.
fn split(place: &str) -> (&str, &str) {
    place.split_once('#').filter(|_| !place.starts_with('/')).unwrap_or(("", place))
}

impl Document {
    pub fn error(&self, place: &str, message: impl Into<String>, help: impl Into<String>) {
        let (file, pointer) = split(place);
        self.report.add(self.file(file).0.problem(pointer, message).with_help(help));
    }

    fn file(&self, name: &str) -> (&'static Source, &'static Json) {
        let part = self.spec.bundle.part(name);
        part.map_or((self.spec.source, self.spec.json), |part| (&part.source, &part.json))
    }

    fn get(&self, place: &str) -> Option<&'static Json> {
        let (file, pointer) = split(place);
        self.file(file).1.pointer(pointer)
    }

    pub(super) fn at(&self, place: &str) -> &'static Json {
        self.get(place).unwrap_or(&Json::Null)
    }

    /// Where the `$ref` at `place` leads.
    pub(super) fn target(&self, place: &str, reference: &str) -> Option<String> {
        let fail = |message: String, help: String| {
            self.error(&format!("{place}/$ref"), message, help);
            None
        };
        let (file, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let pointer = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        let target = match self.spec.bundle.resolve(split(place).0, file) {
            Destination::Root => pointer.into_owned(),
            Destination::Part(name, _) => format!("{name}#{pointer}"),
            Destination::Unreadable(problem) if problem.line.is_some() => {
                self.report.add(problem.clone());
                return None;
            }
            Destination::Unreadable(problem) => {
                let help = format!("{}: {}", problem.file, problem.message);
                return fail(format!("`{reference}` leads to a file that can't be read"), help);
            }
            Destination::OutOfReach => {
                let help = "save the document and its parts as JSON or YAML files that refer to one another by relative paths";
                return fail(
                    format!("`{reference}` is not in a local file beside the document"),
                    help.into(),
                );
            }
        };
        if self.get(&target).is_none() {
            let (parent, name) = target.rsplit_once('/').unwrap_or_default();
            let siblings: Vec<_> = self.at(parent).as_object().into_iter().flat_map(|it| it.keys()).collect();
            return fail(format!("`{reference}` leads nowhere"), crate::report::suggestion(name, &siblings));
        }
        Some(target)
    }

    /// The object at `place`, behind any references, and its own place.
    pub(super) fn follow(&self, mut place: String) -> Option<(String, &'static Json)> {
        for _ in 0..MAX_INDIRECTION {
            let json = self.at(&place);
            match json["$ref"].as_str() {
                Some(reference) => place = self.target(&place, reference)?,
                None => return Some((place, json)),
            }
        }
        self.error(&place, "these references go round in a circle", "make one of them the object itself");
        None
    }

    pub(super) fn parse<T: for<'de> Deserialize<'de>>(
        &self,
        place: &str,
        json: &Json,
        noun: &str,
    ) -> Option<T> {
        let help = "correct it in the document, or with an overlay action";
        T::deserialize(json)
            .map_err(|error| self.error(place, format!("this is not a valid {noun}: {error}"), help))
            .ok()
    }
}
