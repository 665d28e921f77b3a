//! Lowers `was` and `removed`: what a type and its attributes used to be.

mod former;

use std::collections::BTreeSet;

use tfsmith_model::history::{UPGRADED_FROM, attributes_at, predecessor_keys};
use tfsmith_model::{
    Attribute, Grouping, History, Loss, Origin, Predecessor, Regrouping, Release, Removal, RemovedType,
    Schema, dotted, leak, leak_str,
};

use self::former::former;
use crate::overrides::{Kind, Node};

pub const PROVIDER_KEYS: &[&str] = &["was", "removed"];
pub const TYPE_KEYS: &[&str] = &["was", "removed"];
pub const ATTRIBUTE_KEYS: &[&str] = &["was"];
const ORIGIN_KEYS: &[&str] = &["before", "unless", "implied", "note", "groups", "others"];

pub struct Declared {
    /// `None` for the provider block.
    pub kind: Option<Kind>,
    pub node: Node,
    pub provider: Node,
    /// The pointer to each attribute that has overrides, with no step for a list's index, and those overrides.
    pub attributes: Vec<(String, Node)>,
}

/// Also adds the attribute that marks upgraded state, to a resource that needs it.
pub fn lower(declared: &Declared, type_name: &'static str, attributes: &mut Vec<Attribute>) -> History {
    let Declared { kind, node, provider, .. } = declared;
    let predecessor = provider.get("was").map(|was| Predecessor {
        name: was.only(&[&["name", "before", "kept"]]).required_text("name"),
        before: was.require("before").and_then(|before| release(&before)).unwrap_or_default(),
    });
    let schema = Schema { name: type_name, attributes: attributes.clone().leak(), ..Schema::BLANK };
    let past = Past { declared, schema, prefix: provider.text("name").unwrap_or_default(), predecessor };
    let history = match kind {
        None => past.provider(node),
        Some(Kind::DataSource) => past.data_source(node),
        Some(Kind::Resource) => {
            let history = past.resource(node);
            attributes.extend(history.predecessor.map(|Predecessor { name, .. }| Attribute {
                name: UPGRADED_FROM,
                description: leak_str(format!(
                    "`{name}` from the upgrade of {name} state until the first apply, and otherwise null."
                )),
                ..Attribute::BLANK
            }));
            history
        }
        Some(Kind::Action) => {
            let own = TYPE_KEYS.iter().filter_map(|key| node.get(key));
            for key in own.chain(declared.attributes.iter().filter_map(|(_, node)| node.get("was"))) {
                key.error("the past of an action is not followed", "remove this key");
            }
            History::BLANK
        }
    };
    History { kept: past.kept(node, &history), ..history }
}

/// What declarations of the past are read against.
struct Past<'a> {
    declared: &'a Declared,
    schema: Schema,
    /// What type names begin with.
    prefix: &'static str,
    predecessor: Option<Predecessor>,
}

impl Past<'_> {
    fn provider(&self, node: &Node) -> History {
        let (types, settings): (Vec<_>, Vec<_>) = node
            .table("removed")
            .into_iter()
            .partition(|(key, _)| matches!(*key, "resources" | "data_sources"));
        let types = types.iter().flat_map(|(kind, table)| {
            table.entries().into_iter().map(|(name, node)| RemovedType {
                name: self.type_name(name),
                is_data: *kind == "data_sources",
                before: self.before(&node),
                advice: advice(&node, &[]),
            })
        });
        History {
            predecessor: self.predecessor,
            removed_types: types.collect::<Vec<_>>().leak(),
            ..self.attributes(settings)
        }
    }

    fn data_source(&self, node: &Node) -> History {
        let history = self.attributes(node.table("removed"));
        // The list of a data source has no entry in `attributes`, which describes its items.
        let renamed_list = |was: &Node| {
            let former = was.get("list")?;
            let Some(list) = self.schema.attributes.iter().find(|it| it.kind.nesting() == Some("list"))
            else {
                former.error("this data source has no list of objects", "remove `list`");
                return None;
            };
            let sources = leak([self::former(&former, list, &[])]);
            Some(Origin { attribute: list.name, before: self.before(was), sources, ..Origin::BLANK })
        };
        let mut origins: Vec<_> =
            node.list("was").iter().filter_map(renamed_list).chain(history.origins.iter().copied()).collect();
        origins.sort_by_key(|origin| origin.before);
        History { names: self.names(node, &["kept", "list"]), origins: origins.leak(), ..history }
    }

    fn resource(&self, node: &Node) -> History {
        let schema = &self.schema;
        let listed = |key| {
            let lists = node.list("was").into_iter().flat_map(|was| was.list(key));
            &*lists.filter_map(|name| attribute_name(&name, schema.attributes)).collect::<Vec<_>>().leak()
        };
        let names = self.names(node, &["find_by", "kept", "lacked"]);
        let alias = |&(name, _): &(_, _)| {
            (
                name,
                leak_str(format!(
                    "Use `{}`. The provider's `migrate` command makes the change.",
                    schema.name
                )),
            )
        };
        let history = History {
            names,
            aliases: names.iter().map(alias).collect::<Vec<_>>().leak(),
            find_by: listed("find_by"),
            lacked: listed("lacked"),
            ..self.attributes(node.table("removed"))
        };
        // A new type name alone leaves the stored attributes as they are.
        let changes = History { names: &[], ..history }.releases();
        let later: BTreeSet<_> =
            changes.filter(|release| Some(*release) > self.predecessor.map(|it| it.before)).collect();
        let history = History {
            predecessor: self.predecessor,
            revisions: later.len() as u32,
            revised_in: Vec::from_iter(later).leak(),
            ..history
        };
        // State that can't be told from today's needs nothing done to it.
        let differs =
            !predecessor_keys(&Schema { history, ..*schema }).is_empty() || !history.lacked.is_empty();
        History { predecessor: self.predecessor.filter(|_| differs), ..history }
    }

    fn kept(&self, node: &Node, history: &History) -> &'static [&'static str] {
        let known = |path: Node| {
            let text = path.as_text()?;
            let (parent, name) = split(text);
            let was_changed_later = history.removal(parent, name).is_some()
                || history
                    .origins
                    .iter()
                    .any(|it| it.parent == parent && it.reads().any(|read| read == name));
            if !was_changed_later && attributes_at(&self.schema, parent).iter().all(|it| it.name != name) {
                path.error(
                    format!("`{text}` is no longer kept"),
                    "correct the name, or declare its successor's `was`, or list it in `removed`",
                );
            }
            Some(text)
        };
        node.list("was").iter().flat_map(|was| was.list("kept")).filter_map(known).collect::<Vec<_>>().leak()
    }

    fn type_name(&self, name: &str) -> &'static str {
        leak_str(format!("{}_{name}", self.prefix))
    }

    fn before(&self, node: &Node) -> Release {
        let release = match node.get("before") {
            Some(before) => release(&before),
            None => self.predecessor.map(|predecessor| predecessor.before).or_else(|| {
                node.error(
                    "this doesn't say when it changed",
                    "add `before`, the first release with the change, such as \"1.2\"",
                );
                None
            }),
        };
        release.unwrap_or_default()
    }

    fn names(&self, node: &Node, other_keys: &[&str]) -> &'static [(&'static str, Release)] {
        let name = |was: &Node| {
            let name = if was.json().is_object() {
                was.only(&[&["name", "before"], other_keys]).text("name")
            } else {
                was.as_text()
            };
            Some((self.type_name(name?), self.before(was)))
        };
        node.list("was").iter().filter_map(name).collect::<Vec<_>>().leak()
    }

    fn attributes(&self, removed: Vec<(&'static str, Node)>) -> History {
        let schema = &self.schema;
        let mut origins: Vec<(Origin, Node)> = Vec::new();
        for (pointer, node) in &self.declared.attributes {
            let Some(was) = node.get("was") else { continue };
            let (parent, name) = split(leak_str(dotted(pointer)));
            let siblings = attributes_at(schema, parent);
            let Some(attribute) = siblings.iter().find(|attribute| attribute.name == name) else { continue };
            origins.extend(
                was.items().into_iter().map(|node| (self.origin(&node, parent, attribute, siblings), node)),
            );
        }
        origins.sort_by_key(|(origin, _)| (origin.before, origin.parent, origin.attribute));
        for (origin, node) in origins.iter().filter(|(origin, _)| waits_for_itself(origin, &origins)) {
            node.error(
                format!("`unless` leads back to `{}`", origin.attribute),
                "let one of these attributes stand without the other",
            );
        }
        History {
            origins: origins.into_iter().map(|(origin, _)| origin).collect::<Vec<_>>().leak(),
            removals: removed
                .iter()
                .map(|(path, node)| self.removal(schema, path, node))
                .collect::<Vec<_>>()
                .leak(),
            ..History::BLANK
        }
    }

    fn origin(
        &self,
        node: &Node,
        parent: &'static str,
        attribute: &Attribute,
        siblings: &[Attribute],
    ) -> Origin {
        let sources: Vec<_> = match node.get("from") {
            Some(from) => {
                node.only(&[ORIGIN_KEYS, &["from"]]);
                from.items().iter().map(|source| former(source, attribute, &[])).collect()
            }
            // An argument that has only become required.
            None if node.get("implied").is_some()
                && ["name", "convert", "as"].iter().all(|key| node.get(key).is_none()) =>
            {
                node.only(&[ORIGIN_KEYS]);
                Vec::new()
            }
            None => vec![former(node, attribute, ORIGIN_KEYS)],
        };
        // The rewriter would take such an argument of today's for the former one.
        let is_taken = |name| {
            siblings.iter().any(|other| other.name == name && name != attribute.name && other.is_settable())
        };
        for source in sources.iter().filter(|source| is_taken(source.name)) {
            node.error(
                format!("`{}` can still be set", source.name),
                "a former name can't be given to another argument",
            );
        }
        let unless = node.list("unless").into_iter().flat_map(|other| match other.json().as_object() {
            Some(_) => other
                .entries()
                .into_iter()
                .map(|(name, value)| (name, Some(value.literal()), value))
                .collect(),
            None => Vec::from_iter(other.as_text().map(|name| (name, None, other))),
        });
        let unless = unless
            .filter(|(name, _, node)| is_among(name, node, siblings))
            .map(|(name, value, _)| (name, value));
        let groups = node.get("groups").map(|catalog| Regrouping::Groups(self.grouping(&catalog)));
        Origin {
            parent,
            attribute: attribute.name,
            before: self.before(node),
            sources: sources.leak(),
            regrouping: groups.or_else(|| Some(Regrouping::Others(self.grouping(&node.get("others")?)))),
            unless: unless.collect::<Vec<_>>().leak(),
            implied: node
                .get("implied")
                .filter(|_| node.get("as").is_none())
                .map(|implied| implied.literal()),
            note: node.prose("note").unwrap_or_default(),
        }
    }

    fn grouping(&self, node: &Node) -> Grouping {
        node.only(&[&["data_source", "list", "key", "group"]]);
        let [source, list, key, group] =
            ["data_source", "list", "key", "group"].map(|key| node.required_text(key));
        Grouping { source: self.type_name(source), list, key, group }
    }

    fn removal(&self, schema: &Schema, path: &'static str, node: &Node) -> Removal {
        const LOSSES: [(&str, Loss); 3] =
            [("argument", Loss::Argument), ("value", Loss::Value), ("refused_values", Loss::RefusedValues)];
        let (parent, name) = split(path);
        let loss = node.get("only").and_then(|only| {
            let word = only.as_text()?;
            let loss = LOSSES.iter().find(|(known, _)| *known == word).map(|(_, loss)| *loss);
            loss.or_else(|| {
                only.unknown("kind of removal", word, &LOSSES.map(|(known, _)| known));
                None
            })
        });
        let siblings = attributes_at(schema, parent);
        let today = siblings.iter().find(|attribute| attribute.name == name);
        match (loss, today.map(Attribute::is_settable)) {
            _ if siblings.is_empty() => node.error(
                format!("there is no object `{parent}`"),
                "give today's path to the object that held it",
            ),
            (None, Some(_)) => node.error(
                format!("`{path}` still exists"),
                "remove this entry, or say with `only` what it has lost",
            ),
            (Some(_), None) => node.error(format!("`{path}` no longer exists at all"), "remove `only`"),
            (Some(Loss::Argument), Some(true)) => {
                node.error(format!("`{path}` can still be set"), "remove this entry")
            }
            _ => {}
        }
        Removal {
            parent,
            name,
            before: self.before(node),
            loss: loss.unwrap_or(Loss::Attribute),
            advice: advice(node, &["only", "harmless", "inert"]),
            harmless: node.list("harmless").iter().map(Node::literal).collect::<Vec<_>>().leak(),
            inert: node.flag("inert"),
        }
    }
}

fn split(path: &'static str) -> (&'static str, &'static str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

fn release(node: &Node) -> Option<Release> {
    let parse = |text: &str| {
        text.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()))
    };
    node.json().as_str().and_then(parse).or_else(|| {
        node.error("this is not a release", "write a major and a minor version in quotes, such as \"2.10\"");
        None
    })
}

fn advice(node: &Node, other_keys: &[&str]) -> &'static str {
    let text = if node.json().is_object() {
        node.only(&[&["advice", "before"], other_keys]).require("advice")
    } else {
        Some(node.clone())
    };
    text.and_then(|text| text.as_text()).map(super::prose).unwrap_or_default()
}

fn is_among(name: &str, node: &Node, attributes: &[Attribute]) -> bool {
    let names: Vec<_> = attributes.iter().map(|attribute| attribute.name).collect();
    if !names.contains(&name) {
        node.unknown("attribute", name, &names);
    }
    names.contains(&name)
}

fn attribute_name(node: &Node, attributes: &[Attribute]) -> Option<&'static str> {
    node.as_text().filter(|name| is_among(name, node, attributes))
}

fn waits_for_itself(origin: &Origin, all: &[(Origin, Node)]) -> bool {
    let (mut seen, mut next) = (BTreeSet::new(), origin.unless.to_vec());
    while let Some((name, _)) = next.pop() {
        let others = all.iter().filter(|(other, _)| other.parent == origin.parent && other.attribute == name);
        next.extend(
            seen.insert(name).then_some(others).into_iter().flatten().flat_map(|(other, _)| other.unless),
        );
    }
    seen.contains(origin.attribute)
}
