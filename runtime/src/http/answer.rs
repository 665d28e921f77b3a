//! A successful answer, with the headers that carry meaning.

use percent_encoding::percent_decode_str;
use reqwest::header::{HeaderMap, LINK, LOCATION};
use reqwest::{StatusCode, Url};
use tfsmith_model::Value;

pub struct Answer {
    pub status: StatusCode,
    /// Where it came from, which is what relative links start at.
    pub url: Url,
    pub headers: HeaderMap,
    /// Null if there is none.
    pub body: Value,
}

impl Answer {
    /// Whether the server says that the work goes on after this answer.
    pub fn is_only_accepted(&self) -> bool {
        self.status == StatusCode::ACCEPTED
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The last parameter of `template` in the URL that the answer points at: `7` for `/gears/{id}` and
    /// `Location: /api/gears/7`. It is `None` if that URL is something else's.
    pub fn located_key(&self, template: &str) -> Option<String> {
        let location = self.header("operation-location").or(self.header(LOCATION.as_str()))?;
        let url = self.url.join(location).ok()?;
        let mut steps = url.path().trim_end_matches('/').rsplit('/');
        let mut key = None;
        for expected in template.trim_matches('/').rsplit('/') {
            let step = steps.next()?;
            match expected.split_once('{').zip(expected.split_once('}')) {
                Some(((before, _), (_, after))) => {
                    key = key.or(step.strip_prefix(before)?.strip_suffix(after))
                }
                None if step == expected => {}
                None => return None,
            }
        }
        Some(percent_decode_str(key?).decode_utf8().ok()?.into_owned())
    }

    /// The target of the `Link` (RFC 8288) that has this relation, as the server wrote it.
    pub fn link(&self, relation: &str) -> Option<&str> {
        let lines = self.headers.get_all(LINK).iter().filter_map(|line| line.to_str().ok());
        // A target may hold commas and semicolons, but never an angle bracket.
        let mut links = lines.flat_map(|line| line.split('<')).filter_map(|link| link.split_once('>'));
        let has_relation = |parameters: &str| {
            let pairs = parameters.split([';', ',']).filter_map(|parameter| parameter.split_once('='));
            // Sentry always links to a next page, and says beside the link whether that has anything.
            let is_void = parameters.contains(r#"results="false""#);
            !is_void
                && pairs
                    .filter(|(name, _)| name.trim().eq_ignore_ascii_case("rel"))
                    .flat_map(|(_, relations)| relations.trim().trim_matches('"').split_whitespace())
                    .any(|found| found.eq_ignore_ascii_case(relation))
        };
        links.find(|(_, parameters)| has_relation(parameters)).map(|(target, _)| target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_gives_a_key_only_for_the_path_that_it_fits() {
        let answer = Answer {
            status: StatusCode::CREATED,
            url: "http://127.0.0.1/api/shops/3/gears".parse().unwrap(),
            headers: HeaderMap::from_iter([(LOCATION, "gears/a%20b.json?v=1".parse().unwrap())]),
            body: Value::Null,
        };
        assert_eq!(answer.located_key("/shops/{shop}/gears/{name}.json").as_deref(), Some("a b"));
        assert_eq!(answer.located_key("/jobs/{id}"), None);
    }

    #[test]
    fn a_link_is_found_by_any_of_its_relations() {
        let lines =
            [r#"</a?ids=1,2;x>; rel="prev first", </b>;title="next";rel=last"#, r#"</c>; REL="Next""#];
        let answer = Answer {
            status: StatusCode::OK,
            url: "http://127.0.0.1/".parse().unwrap(),
            headers: lines.iter().map(|line| (LINK, line.parse().unwrap())).collect(),
            body: Value::Null,
        };
        let found = ["first", "last", "next", "up"].map(|relation| answer.link(relation));
        assert_eq!(found, [Some("/a?ids=1,2;x"), Some("/b"), Some("/c"), None]);
    }
}
