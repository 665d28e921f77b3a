//! GraphQL operations, and shapes that no document describes.

use serde_json::Value as Json;

use super::form::Form;
use super::place::Place;
use super::value::{At, Table, Value, Words};

keys! {
    /// # GraphQL
    ///
    /// `graphql.yaml` holds operations by name, which can be used wherever one of the document's can. A *shape* is
    /// `string`, `number`, `bool`, `json`, a map of shapes, or a list of one shape.
    pub struct GraphQl {
        /// The field to read, with its arguments. In a list, each field is inside the one before.
        ///
        /// ```yaml
        /// attributes:
        ///   maker: { shim: gearMaker.name }
        ///
        /// # provider.yaml
        /// graphql_path: /graphql
        ///
        /// # graphql.yaml
        /// gearMaker:
        ///   query: ["gear(id: $id)", maker]
        ///   variables: { id: ID! }
        ///   returns: { name: string, plants: [{ city: string }] }
        /// ```
        pub query: Option<At<Vec<&'static str>>>,
        /// Like `query`, for an operation that changes something.
        ///
        /// ```yaml
        /// uses: [engrave]
        ///
        /// # provider.yaml
        /// graphql_path: /graphql
        ///
        /// # graphql.yaml
        /// engrave:
        ///   mutation: "engrave(text: $text)"
        ///   variables: { text: String! }
        /// ```
        pub mutation: Option<At<Vec<&'static str>>>,
        /// The GraphQL type of each variable. `id` is the object's key, as `{id}` is in a path.
        ///
        /// ```yaml
        /// uses: [engrave]
        ///
        /// # provider.yaml
        /// graphql_path: /graphql
        ///
        /// # graphql.yaml
        /// engrave:
        ///   mutation: "engrave(id: $id, input: $input)"
        ///   variables:
        ///     id: ID!
        ///     input: { type: EngraveInput!, fields: { text: string } }
        /// ```
        pub variables: Table<At<Variable>>,
        /// The shape of the answer, from which the selection follows.
        ///
        /// ```yaml
        /// # data-sources/viewer.yaml
        /// operations: { read: viewer }
        ///
        /// # provider.yaml
        /// graphql_path: /graphql
        ///
        /// # graphql.yaml
        /// viewer: { query: viewer, returns: { id: string, email: string } }
        /// ```
        pub returns: Option<Shape>,
    }

    #[short(r#type)]
    pub struct Variable {
        /// The name of its GraphQL type.
        pub r#type: &'static str,
        /// The shape of an input type.
        pub fields: Option<Shape>,
    }
}

pub enum Shape {
    Scalar(Scalar),
    Object(Table<Shape>),
    List(Option<Box<Shape>>),
}

#[derive(Clone, Copy)]
pub enum Scalar {
    String,
    Number,
    Bool,
    Json,
}

impl Words for Scalar {
    const NOUN: &str = "type";
    const WORDS: &[(&str, Self)] =
        &[("string", Self::String), ("number", Self::Number), ("bool", Self::Bool), ("json", Self::Json)];
}

impl Value for Shape {
    fn form() -> Form {
        Form::Recursive("Shape", || {
            let one = || Form::Either(vec![Scalar::form(), Table::<Self>::form()]);
            Form::List(Box::new(one()))
        })
    }

    fn read(place: Place) -> Option<Self> {
        Some(match place.json() {
            Json::Object(_) => Self::Object(Table::read(place)?),
            Json::Array(_) => Self::List(place.items().first().copied().and_then(Self::read).map(Box::new)),
            // A misspelt type keeps its field, so that nothing that names the field echoes the mistake.
            _ => Self::Scalar(Scalar::read(place).unwrap_or(Scalar::Json)),
        })
    }
}
