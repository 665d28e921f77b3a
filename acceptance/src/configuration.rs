//! An example, made fit to run against an account that holds other things too.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use hcl_edit::Ident;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Attribute, Block, Body};
use tfsmith_model::{Provider, Resource};

use crate::case::Subject;
use crate::names::{Names, naming};

/// These could name another server, store state elsewhere, or take over an object that the run would then destroy.
const DROPPED_BLOCKS: [&str; 3] = ["provider", "terraform", "import"];

#[derive(Clone)]
pub struct Configuration(Body);

impl Configuration {
    pub fn new(example: &str, provider: &Provider, names: &Names) -> Result<Self> {
        let mut body: Body = example.trim_start_matches('\u{feff}').parse()?;
        for keyword in DROPPED_BLOCKS {
            body.remove_blocks(keyword);
        }
        let mut renamed = BTreeMap::new();
        for block in body.get_blocks_mut("resource") {
            for attribute in resource_of(block, provider).into_iter().flat_map(naming) {
                let Some(old) = literal_text(block, attribute.name) else { continue };
                let Some(new) = names.rename(&old, attribute) else { continue };
                set(block, attribute.name, new.as_str().into());
                renamed.insert((attribute.name, old), new);
            }
        }
        // `data "acme_gear" "a" { name = "big" }` must still find the gear that the example calls `big`.
        for block in body.get_blocks_mut("data") {
            for ((argument, old), new) in &renamed {
                if literal_text(block, argument).as_ref() == Some(old) {
                    set(block, argument, new.as_str().into());
                }
            }
        }
        Ok(Self(body))
    }

    /// The first block of the subject's type.
    pub fn block(&self, subject: Subject) -> Option<&Block> {
        self.0.blocks().find(|block| is_of(block, subject))
    }

    pub fn resources(&self, provider: &Provider) -> impl Iterator<Item = &'static Resource> {
        self.0.get_blocks("resource").filter_map(|block| resource_of(block, provider))
    }

    /// With one argument of the subject's block set to `value`.
    pub fn with(&self, subject: Subject, argument: &str, value: Expression) -> Self {
        let mut changed = self.clone();
        if let Some(block) = changed.0.blocks_mut().find(|block| is_of(block, subject)) {
            set(block, argument, value);
        }
        changed
    }
}

impl fmt::Display for Configuration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

fn is_of(block: &Block, subject: Subject) -> bool {
    block.has_ident(subject.keyword()) && block.labels.len() == 2 && block.has_labels(&[subject.type_name()])
}

fn resource_of(block: &Block, provider: &Provider) -> Option<&'static Resource> {
    provider.resource(block.labels.first()?.as_str())
}

fn literal_text(block: &Block, argument: &str) -> Option<String> {
    Some(block.body.get_attribute(argument)?.value.as_str()?.to_owned())
}

fn set(block: &mut Block, argument: &str, value: Expression) {
    if let Some(mut attribute) = block.body.get_attribute_mut(argument) {
        *attribute.value_mut() = value;
    } else {
        block.body.set_prefer_oneline(false);
        block.body.push(Attribute::new(Ident::new(argument), value));
    }
}
