//! Matches the path parameters of a type's operations with its attributes.

use heck::ToSnakeCase;
use tfsmith_model::{Attribute, Call, child_pointer};

use super::lowering::Lowering;
use super::needs::Role;
use super::operations::{PathParameter, Usage};
use crate::openapi::Field;
use crate::overrides::{self, At};

/// What is known about where a type's keys are.
#[derive(Default)]
pub struct Keys {
    /// The attribute for the parameter after each path prefix.
    by_prefix: Vec<(String, &'static str)>,
    /// The attribute that holds the object's own key.
    pub own: Option<&'static str>,
    names: Vec<&'static str>,
}

impl Keys {
    /// `main` is the operation whose parameters became attributes. `addressing` has the object's key last.
    pub fn infer(
        main: &Usage,
        addressing: Option<&Usage>,
        attributes: &[Attribute],
        declared: Option<&'static str>,
    ) -> Self {
        let mut keys = Self { names: attributes.iter().map(|it| it.name).collect(), ..Self::default() };
        for parameter in &main.path_parameters {
            let place = child_pointer("/path", parameter.name);
            let owner = attributes.iter().find(|it| it.create.iter().any(|target| target.at == place));
            keys.by_prefix.extend(owner.map(|owner| (parameter.prefix.clone(), owner.name)));
        }
        if let Some(last) = addressing.and_then(|usage| usage.path_parameters.last()) {
            let by_name = |name: &str| keys.names.iter().copied().find(|it| *it == name);
            keys.own = declared.or(keys.at(last)).or(by_name(&last.name.to_snake_case())).or(by_name("id"));
            keys.by_prefix.extend(keys.own.map(|own| (last.prefix.clone(), own)));
        }
        keys
    }

    fn at(&self, parameter: &PathParameter) -> Option<&'static str> {
        self.by_prefix.iter().find(|(prefix, _)| *prefix == parameter.prefix).map(|(_, name)| *name)
    }
}

impl Lowering<'_> {
    /// The call, with an attribute for each path parameter.
    pub fn call(&mut self, usage: &Usage, keys: &Keys) -> Call {
        let declared = usage.declared;
        let names: Vec<_> = usage.path_parameters.iter().map(|parameter| parameter.name).collect();
        for (name, attribute) in declared.keys.iter().filter(|(name, _)| !names.contains(name)) {
            attribute.place.unknown("path parameter", name, &names);
        }
        let mut key = |parameter: &PathParameter| {
            let name = parameter.name;
            if let Some(attribute) = declared.keys.get(name) {
                return Some((name, self.refer(*attribute)));
            }
            let by_name = keys.names.iter().copied().find(|name| *name == parameter.field.to_snake_case());
            let own = if names.last() == Some(&name) { keys.own } else { None };
            let attribute = keys.at(parameter).or(by_name).or(own);
            if attribute.is_none() {
                let operation = usage.call.operation.name;
                let help = format!(
                    "write `{{ operation: {operation}, keys: {{ {name}: ATTRIBUTE }} }}`, or name the object's key with `key`"
                );
                declared.place.error(format!("no attribute holds the path parameter `{name}`"), help);
            }
            Some((name, attribute?))
        };
        let keys = usage.path_parameters.iter().filter_map(&mut key).collect::<Vec<_>>().leak();
        Call { keys, when: self.when(declared.when.as_ref()), ..usage.call }
    }

    /// Like [`call`](Self::call), for an operation that gets nothing but its keys and fixed values.
    pub fn bare_call(&mut self, usage: &Usage, keys: &Keys) -> Call {
        let is_unmet = |field: &Field| field.required && !field.places[0].starts_with("/path/");
        for (name, _) in usage.request.fields.iter().filter(|(_, field)| is_unmet(field)) {
            let operation = usage.call.operation.name;
            let help = format!("write `{{ operation: {operation}, send: {{ {name}: VALUE }} }}`");
            usage
                .declared
                .place
                .error(format!("`{operation}` requires `{name}`, and nothing gives it"), help);
        }
        self.call(usage, keys)
    }

    /// A call whose keys the overrides spell out.
    pub fn keyed_call(&mut self, declared: &'static At<overrides::Call>) -> Option<Call> {
        let usage = self.context.usage(declared, Role::Other, None)?;
        Some(self.bare_call(&usage, &Keys::default()))
    }
}
