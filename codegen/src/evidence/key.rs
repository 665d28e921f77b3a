//! Which field of an object a path parameter stands for.
//!
//! A wrong answer addresses someone else's object, so where two fields could be meant there is no answer.

use std::rc::Rc;

use heck::ToSnakeCase;

use crate::openapi::{Document, Kind, Location, Parameter, Route, Shape};
use crate::words::{mentions, singular, words};

/// What a server calls the key that it hands out.
const IDS: [&str; 8] = ["id", "uuid", "uid", "gid", "guid", "pk", "sid", "identifier"];
/// What else objects are addressed by.
const HANDLES: [&str; 9] = ["name", "slug", "key", "username", "login", "number", "index", "iid", "handle"];
/// Objects that hold their owner's key, as in `metadata.name`.
const HOLDERS: [&str; 4] = ["metadata", "meta", "identity", "sys"];

/// A field that a path could hold.
#[derive(Clone)]
pub struct Candidate {
    /// Dotted, as overrides write it.
    pub path: String,
    /// The last step, in snake case.
    pub name: String,
    shape: Rc<Shape>,
}

pub enum Finding {
    /// With the evidence, as a clause.
    Field(Candidate, &'static str),
    /// Any of these could be meant. There may be none.
    Unclear(Vec<Candidate>),
}

/// Whether a key of this name is handed out by the server, not chosen by the user.
pub fn is_id(name: &str) -> bool {
    words(name).last().is_some_and(|last| IDS.contains(&last.as_str()))
}

fn is_key_word(word: &str) -> bool {
    IDS.contains(&word) || HANDLES.contains(&word)
}

/// Whether a parameter's name, such as `index` or `id_or_name`, doesn't say whose key it is.
pub fn is_anonymous(name: &str) -> bool {
    words(name).iter().all(|word| is_key_word(word) || word == "or")
}

/// For the last parameter of the route's path, if it has one.
pub fn find_own(document: &Document, route: &Route, object: &Shape) -> Option<Finding> {
    find_all(document, route, object).pop()
}

/// For each parameter of the path of a route that addresses `object`.
pub fn find_all(document: &Document, route: &Route, object: &Shape) -> Vec<Finding> {
    // What the path calls the object: `cdn` and `endpoint`, in `/projects/{project}/cdn/endpoints/{id}`.
    let steps = route.path.trim_end_matches('/').rsplit('/').skip_while(|step| step.contains('{'));
    let nouns: Vec<_> = steps.take_while(|step| !step.contains('{')).map(singular).collect();
    let initials: String = nouns
        .iter()
        .take(1)
        .flat_map(|noun| noun.split('_'))
        .filter_map(|word| word.chars().next())
        .collect();
    let subject = words(&format!("{} {} {initials}", nouns.join(" "), object.schema_names().join(" ")));
    let search = Search { fields: candidates(document, object), subject };
    let parameters =
        document.signature(route).parameters.into_iter().filter(|it| it.location == Location::Path);
    let find = |it: Parameter| {
        search.find(
            &it.name.to_snake_case(),
            it.field.description.unwrap_or_default(),
            document.shape(&it.field).kind,
        )
    };
    parameters.map(find).collect()
}

fn candidates(document: &Document, object: &Shape) -> Vec<Candidate> {
    let of = |shape: &Shape, prefix: &str| -> Vec<_> {
        let candidate = |(name, field): (&String, _)| Candidate {
            path: format!("{prefix}{name}"),
            name: name.to_snake_case(),
            shape: document.shape(field),
        };
        shape.fields.iter().map(candidate).collect()
    };
    let mut fields = of(object, "");
    let holders = fields.iter().filter(|it| HOLDERS.contains(&it.name.as_str()));
    let nested: Vec<_> = holders.flat_map(|it| of(&it.shape, &format!("{}.", it.path))).collect();
    fields.extend(nested);
    fields.retain(|it| matches!(it.shape.kind, Kind::String | Kind::Number) && !it.shape.write_only);
    fields
}

/// What a parameter's name says.
enum Name {
    /// Which key of this object it is: `team_id` under `/teams` gives `id`.
    Own(String),
    /// It is another object's key, as `user_id` is under `/members`.
    Foreign,
    /// Nothing, as with `org`.
    Bare,
}

struct Search {
    fields: Vec<Candidate>,
    /// The words that the path and the schemas call the object.
    subject: Vec<String>,
}

impl Search {
    fn find(&self, name: &str, description: &str, kind: Kind) -> Finding {
        if let Some(field) = self.field(name) {
            // `{id}`, described as "the number of the issue".
            return match self.described(description).filter(|it| name == "id" && !is_id(&it.name)) {
                Some(other) => Finding::Unclear(vec![other, field]),
                None => Finding::Field(field, "it has the same name"),
            };
        }
        let described = || self.described(description).map(|it| (it, "the parameter's description says so"));
        let only_key = || {
            self.only_key(kind).filter(|_| self.is_subject(name)).map(|it| (it, "no other field could be"))
        };
        // A `{token}` that is "identified by ID" is not the field that the server's code calls `Token`.
        let aliased = self
            .aliased(name)
            .filter(|it| self.described(description).is_none_or(|other| other.path == it.path));
        let found =
            aliased.map(|it| (it, "the server's code calls it that")).or_else(|| match self.split(name) {
                Name::Own(word) => {
                    self.called(&word).map(|it| (it, "the parameter's name says so")).or_else(described)
                }
                Name::Foreign => None,
                Name::Bare => described().or_else(only_key),
            });
        found.map_or_else(
            || Finding::Unclear(self.key_like(kind)),
            |(field, because)| Finding::Field(field, because),
        )
    }

    fn field(&self, name: &str) -> Option<Candidate> {
        self.fields.iter().find(|it| it.name == name).cloned()
    }

    fn sole(&self, is_wanted: impl Fn(&Candidate) -> bool) -> Option<Candidate> {
        let mut wanted = self.fields.iter().filter(|it| is_wanted(it));
        wanted.next().filter(|_| wanted.next().is_none()).cloned()
    }

    /// Whether a word of `name` names the object, in full or cut short: `rr` does for `rrset`, and `group` for `usergroup`.
    fn is_subject(&self, name: &str) -> bool {
        let is_part = |word: &str| {
            self.subject.iter().any(|own| own.starts_with(word) || word.len() > 3 && own.ends_with(word))
        };
        // Under `/teams`, a `team_user` is another thing if the object has a `user` or a `user_id`.
        let last = name.rsplit('_').next().unwrap_or(name);
        is_part(last)
            || name.split('_').any(is_part) && !self.fields.iter().any(|it| it.name.starts_with(last))
    }

    fn aliased(&self, name: &str) -> Option<Candidate> {
        self.sole(|it| it.shape.alias.is_some_and(|alias| alias.eq_ignore_ascii_case(&name.replace('_', ""))))
    }

    fn split(&self, name: &str) -> Name {
        // Of `project_name_or_id`, the id is the one that never changes.
        let name = name
            .replace("_or_name", "")
            .replace("_or_slug", "")
            .replace("name_or_", "")
            .replace("slug_or_", "");
        if is_key_word(&name) {
            return Name::Own(name);
        }
        if let Some((stem, word)) =
            name.rsplit_once('_').filter(|(_, word)| is_key_word(word) || self.field(word).is_some())
        {
            return if self.is_subject(stem) { Name::Own(word.to_owned()) } else { Name::Foreign };
        }
        let run_together = ["id", "name"]
            .into_iter()
            .find(|word| name.strip_suffix(word).is_some_and(|stem| self.is_subject(stem)));
        run_together.map_or(Name::Bare, |word| Name::Own(word.to_owned()))
    }

    /// The field that holds the object's `word`, such as its id.
    fn called(&self, word: &str) -> Option<Candidate> {
        let is_prefixed = |it: &Candidate| {
            it.name.strip_suffix(&format!("_{word}")).is_some_and(|stem| self.is_subject(stem))
        };
        // With `branch_name` beside `rule_name`, the first is not sure to be a branch protection's name.
        let has_rival = !is_id(word) && self.sole(|it| it.name.ends_with(&format!("_{word}"))).is_none();
        let synonym = || match word {
            "username" => self.field("login"),
            // A namespace's `namespace` is as likely to be its id as its `uuid` is.
            _ if self.fields.iter().any(|it| self.subject.contains(&it.name) && it.name != "key") => None,
            _ if is_id(word) => self
                .sole(|it| IDS.contains(&it.name.as_str()))
                .or_else(|| self.field("key").filter(|_| self.is_subject("key"))),
            _ => None,
        };
        self.field(word)
            .or_else(|| self.aliased(word))
            .or_else(|| self.sole(is_prefixed).filter(|_| !has_rival))
            .or_else(synonym)
    }

    /// The field that a description such as "name of the organization" speaks of.
    fn described(&self, description: &str) -> Option<Candidate> {
        if mentions(description, &IDS) {
            return self.called("id");
        }
        let mut spoken: Vec<_> = words(description)
            .into_iter()
            .filter(|word| HANDLES.contains(&word.as_str()) && !self.is_subject(word))
            .collect();
        spoken.dedup();
        if let [word] = &spoken[..] { self.called(word) } else { None }
    }

    /// The one key that a parameter of this type could hold.
    fn only_key(&self, kind: Kind) -> Option<Candidate> {
        self.sole(|it| is_key_word(&it.name) && it.fits(kind))
    }

    fn key_like(&self, kind: Kind) -> Vec<Candidate> {
        let ends_in_key =
            |it: &&Candidate| it.name.rsplit('_').next().is_some_and(is_key_word) && it.fits(kind);
        let mut found: Vec<_> = self.fields.iter().filter(ends_in_key).cloned().collect();
        found.sort_by_key(|it| !is_key_word(&it.name));
        found
    }
}

impl Candidate {
    /// A parameter that is text may hold a number too.
    fn fits(&self, parameter: Kind) -> bool {
        parameter != Kind::Number || self.shape.kind == Kind::Number
    }
}
