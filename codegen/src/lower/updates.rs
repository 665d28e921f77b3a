//! A resource's updates: which call takes which field, what every call must carry, and what renames a key.

use std::collections::BTreeMap;
use std::rc::Rc;

use heck::ToSnakeCase;
use tfsmith_model::{
    Attribute, Call, EVERY_UPDATE, FurtherUpdate, Method, OnChange, Resource, Target, leak_str,
};

use super::keys::Keys;
use super::lowering::Lowering;
use super::operations::Usage;
use crate::evidence::key::is_id;
use crate::openapi::{Field, Shape};
use crate::overrides;

pub struct Updates<'a> {
    usages: &'a [Usage],
    declared: &'static overrides::Resource,
    /// By the name that it has in the create, each field and the index of the first call that takes it.
    fields: BTreeMap<String, (usize, Field)>,
    /// The places of fields such as `new_name`.
    renaming: Vec<String>,
}

impl<'a> Updates<'a> {
    pub fn new(usages: &'a [Usage], create: &Usage, declared: &'static overrides::Resource) -> Self {
        let mut this = Self { usages, declared, fields: BTreeMap::new(), renaming: Vec::new() };
        for (index, usage) in usages.iter().enumerate() {
            let count_before = this.fields.len();
            for (name, mut field) in usage.request.fields.clone() {
                // Its own path only addresses the object.
                field.places.retain(|place| !place.starts_with("/path/"));
                if field.places.is_empty() {
                    continue;
                }
                let renamed = this.renamed_through(&name, create);
                this.renaming.extend(renamed.iter().map(|_| field.places[0].clone()));
                let is_required = field.required;
                let (taker, _) = this.fields.entry(renamed.unwrap_or(name.clone())).or_insert((index, field));
                if *taker != index && is_required {
                    let earlier = usages[*taker].call.operation.name;
                    let help = format!("put this call first, or give it `send: {{ {name}: VALUE }}`");
                    usage
                        .declared
                        .place
                        .error(format!("this call requires `{name}`, which `{earlier}` takes"), help);
                }
            }
            if index > 0 && this.fields.len() == count_before {
                usage.declared.place.error("this call has no field that an earlier one lacks", "remove it");
            }
        }
        for field in declared.shared.fields.attributes.values().filter_map(|it| it.changes.renamed_by) {
            let known: Vec<_> = usages.iter().flat_map(|usage| usage.request.fields.keys()).collect();
            if !known.iter().any(|name| *name == field.value) {
                field.place.unknown("field of an update", field.value, &known);
            }
        }
        this
    }

    /// The create's field that this field of an update gives a new value, as `new_name` does for `name`.
    fn renamed_through(&self, field: &str, create: &Usage) -> Option<String> {
        let mut attributes = self.declared.shared.fields.attributes.iter();
        let declared = attributes.find(|(_, it)| it.changes.renamed_by.is_some_and(|by| by.value == field));
        let snake = field.to_snake_case();
        let wanted = match declared {
            Some((name, it)) => it.source.api.iter().flatten().next().map_or(*name, |path| path.value),
            None if create.request.fields.contains_key(field) => return None,
            None => snake.strip_prefix("new_")?,
        };
        create.request.fields.keys().find(|name| name.to_snake_case() == wanted.to_snake_case()).cloned()
    }

    /// All that they can change, as one request.
    pub fn changes(&self) -> Option<Rc<Shape>> {
        let mut request = self.usages.first()?.request.clone();
        request.fields = self.fields.iter().map(|(name, (_, field))| (name.clone(), field.clone())).collect();
        Some(Rc::new(request))
    }

    /// Whether an update changes this key in place. A PUT's body repeats the key, which says nothing.
    pub fn renames(&self, key: &Attribute) -> bool {
        let Some((index, target)) = self.call_of(key).zip(key.update.first()) else { return false };
        let is_patch = self.usages[index].call.operation.method != Method::Put;
        self.renaming.iter().any(|place| place == target.at) || is_patch && !is_id(key.name)
    }

    fn call_of(&self, attribute: &Attribute) -> Option<usize> {
        let is_its = |field: &Field| attribute.update.iter().any(|target| is_within(target, field));
        self.fields.values().find(|(_, field)| is_its(field)).map(|(index, _)| *index)
    }

    /// A PUT replaces the object, so whatever it leaves out is lost.
    fn sends_all(&self, index: usize) -> bool {
        let is_put = self.usages[index].call.operation.method == Method::Put;
        self.declared.send_all.map_or(is_put, |flag| flag.value)
    }

    pub fn lower(
        &self,
        lowering: &mut Lowering,
        keys: &Keys,
        object: &Shape,
        resource: &mut Resource,
        attributes: &mut [Attribute],
    ) {
        if let (Some(flag), []) = (self.declared.send_all, self.usages) {
            flag.place.useless("send_all", "the resource has no `update`");
        }
        for attribute in attributes.iter_mut() {
            self.keep_sending_immutable(attribute);
            if self.call_of(attribute).is_some_and(|index| self.sends_all(index)) {
                attribute.send_with = &[EVERY_UPDATE];
            }
        }
        let mut further = Vec::new();
        for (index, usage) in self.usages.iter().enumerate() {
            let call = Call { returns: usage.returns(object), ..lowering.call(usage, keys) };
            if index == 0 {
                resource.update = Some(call);
            } else {
                let own = attributes.iter().filter(|attribute| self.call_of(attribute) == Some(index));
                further.push(FurtherUpdate {
                    call,
                    attributes: own.map(|it| it.name).collect::<Vec<_>>().leak(),
                });
            }
        }
        resource.further_updates = further.leak();
        resource.echoed = self.echoed(lowering, object, attributes);
    }

    /// `immutable` says that the value can't change, not that the update can do without it.
    fn keep_sending_immutable(&self, attribute: &mut Attribute) {
        let is_needed = |(index, field): &&(usize, Field)| {
            let is_its = attribute.create.iter().any(|target| is_within(target, field));
            is_its && (field.required || self.sends_all(*index))
        };
        if attribute.on_change == OnChange::Replace && self.fields.values().any(|it| is_needed(&it)) {
            let in_body = attribute.create.iter().filter(|target| target.at.starts_with("/body"));
            attribute.update = in_body.copied().collect::<Vec<_>>().leak();
            attribute.send_with = &[EVERY_UPDATE];
        }
    }

    /// The first call's fields that have no attribute, and that it would reset or miss.
    fn echoed(
        &self,
        lowering: &Lowering,
        object: &Shape,
        attributes: &[Attribute],
    ) -> &'static [(&'static str, &'static str)] {
        let echo = |(name, (index, field)): (&String, &(usize, Field))| {
            let shape = lowering.context.document.shape(field);
            let has_attribute =
                attributes.iter().flat_map(|it| it.update).any(|target| is_within(target, field));
            let is_needed = *index == 0 && (field.required || self.sends_all(0)) && !shape.read_only;
            // A read shows at best a mask in place of a secret.
            let read = object.fields.get(name).filter(|_| is_needed && !has_attribute && !shape.sensitive)?;
            let is_alike = lowering.context.document.shape(read).kind == shape.kind;
            is_alike.then(|| (leak_str(&read.places[0]), leak_str(&field.places[0])))
        };
        self.fields.iter().filter_map(echo).collect::<Vec<_>>().leak()
    }
}

fn is_within(target: &Target, field: &Field) -> bool {
    let mut rests = field.places.iter().filter_map(|place| target.at.strip_prefix(place.as_str()));
    rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
}
