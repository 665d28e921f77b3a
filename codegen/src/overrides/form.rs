//! What the declarations say of themselves, from which the JSON Schema and the reference follow.

use super::need::Need;

/// How a value is written.
pub enum Form {
    Any,
    Bool,
    Number,
    Count,
    Text,
    Words(Vec<&'static str>),
    /// A list, or one value that stands for a list of one.
    List(Box<Form>),
    /// A map whose keys the author chooses.
    Table(Box<Form>),
    Keys(&'static Group),
    /// A map with the keys of a group, and any others in the second form.
    KeysAndTable(&'static Group, Box<Form>),
    Either(Vec<Form>),
    /// A form that contains itself.
    Recursive(&'static str, fn() -> Form),
}

/// The keys of one map.
pub struct Group {
    /// The name of its struct.
    pub name: &'static str,
    /// The key whose value may be written in place of the whole map.
    pub short: Option<&'static str>,
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: &'static [&'static str],
    /// The name of the struct that declares it, and the lines of that struct's doc comment.
    pub declared_in: &'static str,
    pub group_doc: &'static [&'static str],
    /// Where it has an effect. Anywhere else it is an error.
    pub needs: &'static [Need],
    pub is_required: bool,
    pub form: fn() -> Form,
}
