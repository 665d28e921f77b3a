//! The generated crate: a module of constants for each type, and nothing that behaves.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, Item};
use tfsmith_model::{Attribute, Emit, Provider, Schema, constant_name};

use super::job::{Job, job};
use super::markdown::MARK;
use crate::lower::{HookOperation, Kind, Model};

/// One file of the crate.
#[derive(Clone, Copy)]
pub enum Module {
    Library,
    Operations,
    Hooks,
    Type(Kind, &'static Schema, &'static (dyn Emit + Sync)),
}

impl Module {
    pub fn all(model: &Model) -> impl Iterator<Item = Self> {
        let provider = model.provider;
        let resources = provider.resources.iter().map(|it| Self::Type(Kind::Resource, &it.schema, *it));
        let data_sources =
            provider.data_sources.iter().map(|it| Self::Type(Kind::DataSource, &it.schema, *it));
        let actions = provider.actions.iter().map(|it| Self::Type(Kind::Action, &it.schema, *it));
        let ephemeral =
            provider.ephemeral_resources.iter().map(|it| Self::Type(Kind::Ephemeral, &it.schema, *it));
        [Self::Library, Self::Operations, Self::Hooks]
            .into_iter()
            .chain(resources)
            .chain(data_sources)
            .chain(actions)
            .chain(ephemeral)
    }

    pub fn path(self) -> String {
        match self {
            Self::Library => "src/lib.rs".to_owned(),
            Self::Operations => "src/operations.rs".to_owned(),
            Self::Hooks => "src/hooks.rs".to_owned(),
            Self::Type(kind, schema, _) => format!("src/{}/{}.rs", module(kind), schema.name),
        }
    }

    pub fn syntax(self, model: &Model) -> syn::Result<syn::File> {
        let provider = model.provider;
        match self {
            Self::Library => fill(library(model), &[&provider.schema, &provider.environment, &provider.api]),
            Self::Operations => {
                let values: Vec<_> =
                    model.operations.iter().map(|operation| *operation as &dyn Emit).collect();
                fill(operations(model), &values)
            }
            Self::Hooks => fill(hooks(model), &[]),
            Self::Type(kind, schema, declaration) => fill(type_module(model, kind, schema), &[declaration]),
        }
    }
}

/// Parses a file, and puts the values in order where a static, or one of its fields, is `_`.
fn fill(frame: TokenStream, values: &[&dyn Emit]) -> syn::Result<syn::File> {
    let mut file: syn::File = syn::parse2(frame)?;
    let mut places = Vec::new();
    for item in &mut file.items {
        let Item::Static(item) = item else { continue };
        match &mut *item.expr {
            Expr::Struct(record) => places.extend(record.fields.iter_mut().map(|field| &mut field.expr)),
            whole => places.push(whole),
        }
    }
    for (hole, value) in places.into_iter().filter(|place| matches!(place, Expr::Infer(_))).zip(values) {
        *hole = value.emit();
    }
    Ok(file)
}

pub(super) fn jobs(model: &Model) -> Vec<Job<'_>> {
    Module::all(model).map(|module| job(module.path(), move || print(module, model))).collect()
}

fn print(module: Module, model: &Model) -> Result<String, String> {
    let file = module.syntax(model).map_err(|error| error.to_string())?;
    Ok(format!("// {MARK}\n{}", prettyplease::unparse(&file)))
}

fn module(kind: Kind) -> &'static str {
    Kind::FAMILY_KEYS[kind as usize]
}

fn library(model: &Model) -> TokenStream {
    let Provider { source, version, .. } = model.provider;
    let mut modules = Vec::new();
    let mut lists = Vec::new();
    for kind in Kind::ALL {
        let module = format_ident!("{}", module(kind));
        let schemas = model.schemas().filter(|(other, _)| *other == kind);
        let types: Vec<_> = schemas.map(|(_, schema)| format_ident!("{}", schema.name)).collect();
        modules.push(quote!(pub mod #module { #(pub mod #types;)* }));
        lists.push(quote!(#module: &[#(&#module::#types::DECLARATION),*]));
    }
    quote! {
        //! The provider's declarations, which `tfsmith_runtime` runs.
        #![allow(clippy::approx_constant)]
        use tfsmith_runtime::model::*;
        #[rustfmt::skip] pub mod hooks;
        #[rustfmt::skip] pub mod operations;
        #(#[rustfmt::skip] #modules)*
        #[rustfmt::skip]
        pub static PROVIDER: Provider = Provider {
            schema: _,
            source: #source,
            version: #version,
            environment: _,
            api: _,
            #(#lists),*
        };
    }
}

fn type_module(model: &Model, kind: Kind, schema: &Schema) -> TokenStream {
    let title = format!(" `{}`.", schema.name);
    let declared_type = match kind {
        Kind::Resource | Kind::Action => quote!(Resource),
        Kind::DataSource | Kind::Ephemeral => quote!(DataSource),
    };
    let names = model.hooks.values().flatten().any(|name| *name == schema.name).then(|| {
        let mut names = BTreeSet::new();
        attribute_names(schema.attributes, &mut names);
        let constants = names.iter().map(|name| constant_name(name));
        quote! {
            /// The names of its attributes, at any depth, for hooks.
            pub mod attribute { #(pub const #constants: &str = #names;)* }
        }
    });
    quote! {
        #![doc = #title]
        use tfsmith_runtime::model::*;
        pub static DECLARATION: #declared_type = _;
        #names
    }
}

fn attribute_names(attributes: &[Attribute], names: &mut BTreeSet<&'static str>) {
    for attribute in attributes {
        names.insert(attribute.name);
        attribute_names(attribute.kind.members(), names);
    }
}

fn operations(model: &Model) -> TokenStream {
    let names = model.operations.iter().map(|operation| constant_name(operation.constant));
    let import = (!model.operations.is_empty()).then(|| quote! { use tfsmith_runtime::model::*; });
    quote! {
        //! The API's operations that the provider uses.
        #import
        #(pub static #names: Operation = _;)*
    }
}

fn hooks(model: &Model) -> TokenStream {
    let names: Vec<_> = model.hooks.keys().collect();
    let fields: Vec<_> = names.iter().map(|name| format_ident!("{name}")).collect();
    let users = model.hooks.values().map(|types| format!(" Named by {}.", types.join(", ")));
    let operations = model.hook_operations.values().map(|HookOperation { operation, inputs, outputs }| {
        let pointers = |fields: &BTreeMap<String, String>| {
            let (names, pointers) = (fields.keys().map(|name| constant_name(name)), fields.values());
            quote!(#(pub const #names: &str = #pointers;)*)
        };
        let name = constant_name(operation.constant);
        let inputs = pointers(inputs);
        let outputs = pointers(outputs);
        let plain = syn::parse_str::<syn::Ident>(operation.constant);
        let module = plain.unwrap_or_else(|_| format_ident!("{}_operation", operation.constant));
        quote! {
            pub mod #module {
                pub use crate::operations::#name as OPERATION;
                /// Pointers into the request.
                pub mod input { #inputs }
                /// Pointers into the answer, or into one item if it is a list.
                pub mod output { #outputs }
            }
        }
    });
    quote! {
        //! The hand-written functions that the overrides name, and the operations that they may call.
        pub struct Hooks {
            #(#[doc = #users] pub #fields: tfsmith_runtime::Hook,)*
        }
        impl Hooks {
            pub fn table(self) -> tfsmith_runtime::HookTable {
                Vec::from([#((#names, self.#fields)),*])
            }
        }
        #(#operations)*
    }
}
