//! Registry pages, laid out as the registries expect, with every fact that the model has on an attribute.

use serde::Serialize;
use tfsmith_model::{
    Attribute, Check, Condition, Literal, Mode, OnChange, OnRemoval, Provider, Resource, Schema, Source,
    Type, UpdateStyle,
};

use super::job::{Job, job};
use super::markdown::Templates;
use crate::lower::{Kind, Model};

#[derive(Serialize, Default)]
struct Page<'a> {
    provider: &'a str,
    name: &'a str,
    /// "Resource", "Data Source" and so on. Empty for the index.
    kind: &'a str,
    category: &'a str,
    description: &'a str,
    deprecated: Option<&'a str>,
    /// What the reader needs to know before the example.
    notes: Vec<String>,
    examples: Vec<&'a str>,
    rules: Vec<&'a str>,
    /// The type's own attributes, then each nested object, depth first.
    sections: Vec<Section>,
    import: Option<Import>,
}

#[derive(Serialize)]
struct Section {
    path: Vec<&'static str>,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    title: &'static str,
    has_write_only: bool,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    label: String,
    is_write_only: bool,
    is_nested: bool,
    description: &'static str,
    facts: Vec<String>,
    deprecated: Option<&'static str>,
}

#[derive(Serialize)]
struct Import {
    id: String,
    /// Each key's entry, and a value for it in HCL.
    keys: Vec<(Entry, String)>,
    /// The length of the longest key's name, to align the values as `terraform fmt` does.
    width: usize,
}

pub fn jobs<'a>(model: &'a Model, templates: &'a Templates) -> Vec<Job<'a>> {
    let provider = model.provider;
    let mut jobs = Vec::new();
    let mut add = |folder: &str, name: &str, page: Box<dyn FnOnce() -> Page<'a> + Send + 'a>| {
        let file = name.strip_prefix(provider.schema.name).and_then(|name| name.strip_prefix('_'));
        let path = file.map_or("docs/index.md".to_owned(), |file| format!("docs/{folder}/{file}.md"));
        jobs.push(job(path, move || templates.render("page.md.jinja", page())));
    };
    add("", "", Box::new(move || page(model, None, &provider.schema, None)));
    for (schema, resource) in provider.resource_types() {
        add("resources", schema.name, Box::new(move || resource_page(model, &schema, resource)));
    }
    for resource in provider.resources.iter().filter(|resource| resource.is_listable()) {
        add("list-resources", resource.schema.name, Box::new(move || list_page(model, resource)));
    }
    for (kind, schema) in model.schemas().filter(|(kind, _)| *kind != Kind::Resource) {
        add(kind.folder(), schema.name, Box::new(move || page(model, Some(kind), schema, None)));
    }
    jobs
}

fn page<'a>(model: &'a Model, kind: Option<Kind>, schema: &Schema, resource: Option<&Resource>) -> Page<'a> {
    let mut rules: Vec<_> = schema.rules.iter().map(|rule| rule.message).collect();
    rules.dedup();
    let mut sections = Vec::new();
    let facts = Facts { provider: kind.is_none().then_some(model.provider), resource };
    facts.sections(schema.attributes, Vec::new(), &mut sections);
    let folder = kind.map_or("provider".to_owned(), |kind| format!("{}/{}", kind.folder(), schema.name));
    let needs = (kind == Some(Kind::Action)).then(|| "Actions need Terraform 1.14 or later.".to_owned());
    Page {
        provider: model.provider.schema.name,
        name: schema.name,
        kind: kind.map_or("", |kind| ["Resource", "Data Source", "Action"][kind as usize]),
        category: kind
            .and_then(|kind| model.categories.get(&(kind, schema.name)).copied())
            .unwrap_or_default(),
        description: schema.description,
        deprecated: schema.deprecated,
        notes: Vec::from_iter(needs),
        examples: examples(model, &folder),
        rules,
        sections,
        import: None,
    }
}

fn resource_page<'a>(model: &'a Model, schema: &Schema, resource: &Resource) -> Page<'a> {
    let mut page = page(model, Some(Kind::Resource), schema, Some(resource));
    if schema.name != resource.schema.name {
        // An alias only points to the page of its successor.
        return Page { category: "Deprecated", rules: Vec::new(), sections: Vec::new(), ..page };
    }
    page.notes.extend(resource.data_loss.map(|(when, loss)| match when {
        Condition::ALWAYS => format!("Replacing it destroys data. {loss}"),
        _ => format!("Replacing it destroys data when {when}. {loss}"),
    }));
    page.notes.extend(
        resource
            .disruption
            .map(|effect| format!("Some arguments change in place, but disruptively. {effect}")),
    );
    let sample = |key: &Attribute| match (key.source, key.checks.first(), key.kind) {
        (Source::Format(only), ..) => Literal::Str(only).value(),
        (_, Some(Check::OneOf([first, ..])), _) => first.value(),
        (.., Type::Number) => 1.into(),
        _ => key.name.to_uppercase().into(),
    };
    // The id stands in a shell command and in HCL, so a sample that needs quoting gives way to the key's name.
    let is_plain = |text: &str| text.chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it));
    let sample = |key: &Attribute| {
        Some(sample(key)).filter(|it| is_plain(&it.text())).unwrap_or_else(|| key.name.to_uppercase().into())
    };
    let plain = Facts { provider: None, resource: None };
    page.import = (!resource.keys.is_empty()).then(|| Import {
        id: resource
            .key_attributes()
            .map(|key| sample(key).text().into_owned())
            .collect::<Vec<_>>()
            .join("/"),
        width: resource.keys.iter().map(|key| key.len()).max().unwrap_or_default(),
        keys: resource.key_attributes().map(|key| (plain.entry(key), sample(key).to_string())).collect(),
    });
    page
}

fn list_page<'a>(model: &'a Model, resource: &Resource) -> Page<'a> {
    let page =
        page(model, Some(Kind::Resource), &Schema { attributes: &[], rules: &[], ..resource.schema }, None);
    Page {
        kind: "List Resource",
        description: "Finds every such object for `terraform query`, which can write the configuration that imports them.",
        notes: vec!["`terraform query` needs Terraform 1.14 or later.".to_owned()],
        examples: examples(model, &format!("list-resources/{}", resource.schema.name)),
        sections: Vec::new(),
        ..page
    }
}

/// The files in one folder of examples, the plainest name first.
fn examples<'a>(model: &'a Model, folder: &str) -> Vec<&'a str> {
    let prefix = format!("{folder}/");
    let mut files: Vec<_> =
        model.examples.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix)).collect();
    files.sort_by_key(|(path, _)| path.len());
    files.into_iter().map(|(_, text)| text.as_str()).collect()
}

struct Facts<'a> {
    /// Set for the provider's own settings.
    provider: Option<&'a Provider>,
    resource: Option<&'a Resource>,
}

impl Facts<'_> {
    fn sections(&self, attributes: &[Attribute], path: Vec<&'static str>, all: &mut Vec<Section>) {
        let group_of = |attribute: &Attribute| match attribute.mode {
            Mode::Required => "Required",
            Mode::Computed => "Read-Only",
            _ => "Optional",
        };
        let grouped = ["Required", "Optional", "Read-Only"]
            .map(|title| (title, attributes.iter().filter(|it| group_of(it) == title).collect::<Vec<_>>()));
        let group = |(title, members): &(&'static str, Vec<&Attribute>)| Group {
            title,
            has_write_only: members.iter().any(|member| member.mode == Mode::WriteOnly),
            entries: members.iter().map(|member| self.entry(member)).collect(),
        };
        all.push(Section {
            path: path.clone(),
            groups: grouped.iter().filter(|it| !it.1.is_empty()).map(group).collect(),
        });
        for nested in grouped.iter().flat_map(|(_, members)| members).filter(|it| it.kind.nesting().is_some())
        {
            // A member changes as its parent does, unless it says otherwise.
            let inherit = |member: &Attribute| match nested.on_change {
                OnChange::Replace => Attribute { on_change: OnChange::Replace, ..*member },
                _ => Attribute { disruptive: nested.disruptive, ..*member },
            };
            let members: Vec<_> = nested.kind.members().iter().map(inherit).collect();
            self.sections(&members, [path.as_slice(), &[nested.name]].concat(), all);
        }
    }

    fn entry(&self, attribute: &Attribute) -> Entry {
        let suffixes =
            [(attribute.sensitive, ", Sensitive"), (attribute.deprecated.is_some(), ", Deprecated")];
        let suffixes = suffixes.into_iter().filter_map(|(applies, suffix)| applies.then_some(suffix));
        Entry {
            name: attribute.name,
            label: label(&attribute.kind) + &suffixes.collect::<String>(),
            is_write_only: attribute.mode == Mode::WriteOnly,
            is_nested: attribute.kind.nesting().is_some(),
            description: attribute.description,
            facts: self.of_value(attribute).into_iter().chain(self.of_changes(attribute)).flatten().collect(),
            deprecated: attribute.deprecated,
        }
    }

    fn of_value(&self, attribute: &Attribute) -> Vec<Option<String>> {
        let each = attribute
            .checks
            .iter()
            .find_map(|it| if let Check::Each(each) = it { Some(*each) } else { None });
        let variable = self.provider.and_then(|provider| provider.environment_variable(attribute.name));
        vec![
            (attribute.kind == Type::Json).then(|| "Anything but a string is encoded as JSON.".to_owned()),
            must("Must", attribute.checks),
            must("Each element must", each.unwrap_or_default()),
            attribute.catalog.map(|_| "A new value is checked against the catalog at plan time.".to_owned()),
            variable.map(|variable| format!("Can also be set through `{variable}`.")),
            attribute.default.map(|default| format!("Defaults to `{}`.", default.value().text())),
            (!attribute.hidden_keys.is_empty())
                .then(|| format!("Leaves out `{}` unless configured.", attribute.hidden_keys.join("`, `"))),
            attribute.live.then(|| "Null when `live_attributes` is false.".to_owned()),
        ]
    }

    fn of_changes(&self, attribute: &Attribute) -> Vec<Option<String>> {
        let Some(resource) = self.resource.filter(|_| attribute.is_settable()) else { return Vec::new() };
        let say = |applies: bool, fact: &str| applies.then(|| fact.to_owned());
        let how = if attribute.disruptive { ", disruptively" } else { "" };
        let is_merged = attribute.update_style == UpdateStyle::Merge;
        vec![
            match attribute.on_change {
                OnChange::Replace => say(true, "Changing it replaces the resource."),
                OnChange::ReplaceWhen(when) => {
                    Some(format!("Changes in place{how}, but setting it replaces an object on which {when}."))
                }
                OnChange::InPlace => say(!attribute.update.is_empty(), &format!("Changes in place{how}.")),
            },
            say(attribute.grow_only, "It can only grow."),
            say(is_merged, "Keys that the configuration never held are left alone."),
            match attribute.on_removal {
                OnRemoval::Reset(_) if is_merged => None,
                OnRemoval::Reset(value) if Some(value) == attribute.default => {
                    say(true, "Removing it restores the default.")
                }
                OnRemoval::Reset(_) => say(true, "Removing it clears it."),
                OnRemoval::Keep => say(true, "Removing it keeps the current value."),
                OnRemoval::Forget => None,
            },
            say(
                attribute.on_removal != OnRemoval::Forget
                    && !attribute.is_read_back()
                    && !resource.is_imperative(),
                "The API does not report it, so after an import the configured value is taken as true.",
            ),
        ]
    }
}

/// Such as "Must be a whole number, at least 1 and at most 8."
fn must(subject: &str, checks: &[Check]) -> Option<String> {
    let phrases: Vec<_> =
        checks.iter().filter(|it| !matches!(it, Check::Each(_))).map(Check::to_string).collect();
    let shares_verb = phrases.iter().all(|phrase| phrase.starts_with("be "));
    let shortened =
        phrases.iter().enumerate().map(|(index, it)| if index > 0 && shares_verb { &it[3..] } else { it });
    let phrases: Vec<_> = shortened.collect();
    Some(match phrases.split_last()? {
        (only, []) => format!("{subject} {only}."),
        (last, others) => format!("{subject} {} and {last}.", others.join(", ")),
    })
}

fn label(kind: &Type) -> String {
    let collection = |name, element: &Type| match element {
        Type::Object(_) => format!("Attributes {name}"),
        _ => format!("{name} of {}", label(element)),
    };
    match kind {
        Type::String | Type::Json => "String".to_owned(),
        Type::Number => "Number".to_owned(),
        Type::Bool => "Boolean".to_owned(),
        Type::Object(_) => "Attributes".to_owned(),
        Type::List(element) => collection("List", element),
        Type::Set(element) => collection("Set", element),
        Type::Map(element) => collection("Map", element),
    }
}
