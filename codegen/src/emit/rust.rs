//! The generated crate: a module of constants for each type, and nothing that behaves.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tfsmith_model::{Attribute, Emit, Operation, Provider, Schema, constant_name};

use super::{Job, MARK, job};
use crate::lower::{HookOperation, Kind, Model};

pub fn jobs(model: &Model) -> Vec<Job<'_>> {
    let provider = model.provider;
    let mut jobs = vec![
        job("src/lib.rs", || print(library(model))),
        job("src/operations.rs", || print(operations(model))),
        job("src/hooks.rs", || print(hooks(model))),
    ];
    let resources =
        provider.resources.iter().map(|it| (Kind::Resource, &it.schema, *it as &(dyn Emit + Sync)));
    let data_sources = provider.data_sources.iter().map(|it| (Kind::DataSource, &it.schema, *it as _));
    let actions = provider.actions.iter().map(|it| (Kind::Action, &it.schema, *it as _));
    for (kind, schema, declaration) in resources.chain(data_sources).chain(actions) {
        let path = format!("src/{}/{}.rs", module(kind), schema.name);
        jobs.push(job(path, move || print(type_module(model, kind, schema, declaration))));
    }
    jobs
}

fn print(tokens: TokenStream) -> Result<String, String> {
    let file = syn::parse2(tokens).map_err(|error| error.to_string())?;
    Ok(format!("// {MARK}\n{}", prettyplease::unparse(&file)))
}

fn module(kind: Kind) -> &'static str {
    Kind::FAMILY_KEYS[kind as usize]
}

fn library(model: &Model) -> TokenStream {
    let Provider { schema, source, version, environment, api, .. } = model.provider;
    let (schema, environment, api) = (schema.emit(), environment.emit(), api.emit());
    let (modules, lists): (Vec<_>, Vec<_>) = [Kind::Resource, Kind::DataSource, Kind::Action]
        .map(|kind| {
            let types = model
                .schemas()
                .filter(|(other, _)| *other == kind)
                .map(|(_, it)| format_ident!("{}", it.name));
            let (module, types) = (format_ident!("{}", module(kind)), types.collect::<Vec<_>>());
            (
                quote!(pub mod #module { #(pub mod #types;)* }),
                quote!(#module: &[#(&#module::#types::DECLARATION),*]),
            )
        })
        .into_iter()
        .unzip();
    quote! {
        //! The provider's declarations, which `tfsmith_runtime` runs.
        #![allow(clippy::approx_constant)]
        use tfsmith_runtime::model::*;
        #[rustfmt::skip] pub mod hooks;
        #[rustfmt::skip] pub mod operations;
        #(#[rustfmt::skip] #modules)*
        #[rustfmt::skip]
        pub static PROVIDER: Provider = Provider {
            schema: #schema,
            source: #source,
            version: #version,
            environment: #environment,
            api: #api,
            #(#lists),*
        };
    }
}

fn type_module(model: &Model, kind: Kind, schema: &Schema, declaration: &dyn Emit) -> TokenStream {
    let (declaration, title) = (declaration.emit(), format!(" `{}`.", schema.name));
    let declared_type = if kind == Kind::DataSource { quote!(DataSource) } else { quote!(Resource) };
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
        pub static DECLARATION: #declared_type = #declaration;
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
    let operation = |operation: &&Operation| {
        let (name, value) = (constant_name(operation.constant), Operation::emit(operation));
        quote!(pub static #name: Operation = #value;)
    };
    let (import, operations) = (
        (!model.operations.is_empty()).then(|| {
            quote!(
                use tfsmith_runtime::model::*;
            )
        }),
        model.operations.iter().map(operation),
    );
    quote! {
        //! The API's operations that the provider uses.
        #import
        #(#operations)*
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
        let (name, inputs, outputs) =
            (constant_name(operation.constant), pointers(inputs), pointers(outputs));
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
