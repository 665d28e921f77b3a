//! Checks a GraphQL request against the schema, and fills its variables in.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use graphql_parser::query::{self, Definition, OperationDefinition, Selection};
use graphql_parser::schema::{self, TypeDefinition};
use serde_json::{Map, Value, json};

use crate::json::entries;

type Type<'a> = query::Type<'a, &'a str>;
type Literal<'a> = query::Value<'a, &'a str>;
type InputField = schema::InputValue<'static, &'static str>;
type Checked<T> = Result<T, String>;

/// The schema's types by name. Any other name in it is a scalar.
static TYPES: LazyLock<HashMap<&str, TypeDefinition<&str>>> = LazyLock::new(|| {
    let document =
        graphql_parser::parse_schema(include_str!("schema.graphql")).expect("the built-in schema parses");
    let named = |definition| match definition {
        schema::Definition::TypeDefinition(definition) => match &definition {
            TypeDefinition::Object(schema::ObjectType { name, .. })
            | TypeDefinition::InputObject(schema::InputObjectType { name, .. })
            | TypeDefinition::Enum(schema::EnumType { name, .. }) => Some((*name, definition)),
            _ => None,
        },
        _ => None,
    };
    document.definitions.into_iter().filter_map(named).collect()
});

/// A checked operation.
pub struct Plan {
    pub is_mutation: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub alias: String,
    /// The type that has the field.
    pub owner: &'static str,
    pub name: &'static str,
    pub arguments: Value,
    pub fields: Vec<Field>,
}

impl Plan {
    pub fn root_fields(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.into()).collect()
    }
}

pub fn is_root_field(name: &str) -> bool {
    ["Query", "Mutation"].iter().any(|root| declaration(root, name).is_some())
}

pub fn plan(body: &Value) -> Checked<Plan> {
    let text = body["query"].as_str().ok_or("The body must be a JSON object with a string \"query\".")?;
    let document =
        graphql_parser::parse_query::<&str>(text).map_err(|error| format!("Syntax Error: {error}"))?;
    let (root, declared, selections) = match &document.definitions[..] {
        [Definition::Operation(OperationDefinition::SelectionSet(set))] => ("Query", &[][..], set),
        [Definition::Operation(OperationDefinition::Query(query))] => {
            ("Query", &query.variable_definitions[..], &query.selection_set)
        }
        [Definition::Operation(OperationDefinition::Mutation(mutation))] => {
            ("Mutation", &mutation.variable_definitions[..], &mutation.selection_set)
        }
        _ => return Err("The sandbox takes one query or mutation, with no fragments.".into()),
    };
    let mut scope = Scope {
        declared: declared.iter().map(|variable| (variable.name, variable)).collect(),
        values: &body["variables"],
        used: HashSet::new(),
    };
    if scope.declared.len() < declared.len() {
        return Err("There can be only one variable of each name.".into());
    }
    let fields = scope.select(root, &selections.items)?;
    match declared.iter().find(|variable| !scope.used.contains(variable.name)) {
        Some(unused) => Err(format!("Variable \"${}\" is never used.", unused.name)),
        None => Ok(Plan { is_mutation: root == "Mutation", fields }),
    }
}

struct Scope<'d, 'a> {
    declared: HashMap<&'a str, &'d query::VariableDefinition<'a, &'a str>>,
    values: &'d Value,
    used: HashSet<&'a str>,
}

impl<'a> Scope<'_, 'a> {
    fn select(&mut self, owner: &'static str, selections: &[Selection<'a, &'a str>]) -> Checked<Vec<Field>> {
        let mut fields = Vec::new();
        let mut aliases = HashMap::new();
        for selection in selections {
            let Selection::Field(field) = selection else {
                return Err("The sandbox takes no fragments.".into());
            };
            let (name, alias) = (field.name, field.alias.unwrap_or(field.name));
            if !field.directives.is_empty() {
                return Err("The sandbox takes no directives.".into());
            }
            if aliases
                .insert(alias, (name, &field.arguments))
                .is_some_and(|other| other != (name, &field.arguments))
            {
                return Err(format!("Fields \"{alias}\" conflict. Use different aliases."));
            }
            let declared = declaration(owner, name)
                .ok_or_else(|| format!("Cannot query field \"{name}\" on type \"{owner}\"."))?;
            let result = base_name(&declared.field_type);
            match (
                matches!(TYPES.get(result), Some(TypeDefinition::Object(_))),
                field.selection_set.items.is_empty(),
            ) {
                (true, true) => return Err(format!("Field \"{name}\" must have a selection of subfields.")),
                (false, false) => return Err(format!("Field \"{name}\" must not have a selection.")),
                _ => {}
            }
            let given = field.arguments.iter().map(|(name, literal)| (*name, literal));
            fields.push(Field {
                alias: alias.into(),
                owner,
                name: declared.name,
                arguments: record(name, &declared.arguments, given, |literal, wanted| {
                    self.literal(literal, wanted)
                })?,
                fields: self.select(result, &field.selection_set.items)?,
            });
        }
        Ok(fields)
    }

    /// A value written in the query.
    fn literal(&mut self, literal: &Literal<'a>, wanted: &Type<'static>) -> Checked<Value> {
        let definition = TYPES.get(base_name(wanted));
        let is_enum = matches!(definition, Some(TypeDefinition::Enum(_)));
        let value = match (literal, definition) {
            (Literal::Variable(name), _) => return self.variable(name, wanted),
            (Literal::List(items), _) if let Type::ListType(item) = nullable(wanted) => {
                return items.iter().map(|literal| self.literal(literal, item)).collect();
            }
            (Literal::Object(given), Some(TypeDefinition::InputObject(input))) => {
                let given = given.iter().map(|(name, literal)| (*name, literal));
                record(input.name, &input.fields, given, |literal, wanted| self.literal(literal, wanted))?
            }
            (Literal::Enum(name), _) if is_enum => json!(name),
            (Literal::String(text), _) if !is_enum => json!(text),
            (Literal::Int(number), _) => json!(number.as_i64()),
            (Literal::Float(number), _) => json!(number),
            (Literal::Boolean(flag), _) => json!(flag),
            (Literal::Null, _) => Value::Null,
            _ => return Err(format!("Expected value of type \"{wanted}\", found {literal}.")),
        };
        coerce(&value, wanted)
    }

    fn variable(&mut self, name: &'a str, wanted: &Type<'static>) -> Checked<Value> {
        let declared =
            *self.declared.get(name).ok_or_else(|| format!("Variable \"${name}\" is not defined."))?;
        self.used.insert(name);
        let has_default = declared.default_value.is_some();
        if !fits(&declared.var_type, if has_default { nullable(wanted) } else { wanted }) {
            let given = &declared.var_type;
            return Err(format!(
                "Variable \"${name}\" of type \"{given}\" used in position expecting type \"{wanted}\"."
            ));
        }
        match (self.values.get(name), &declared.default_value) {
            (None, Some(default)) => {
                Scope { declared: HashMap::new(), used: HashSet::new(), ..*self }.literal(default, wanted)
            }
            (value, _) => {
                let value = value.unwrap_or(&Value::Null);
                let checked = coerce(value, &declared.var_type).and_then(|value| coerce(&value, wanted));
                checked.map_err(|why| format!("Variable \"${name}\" got an invalid value: {why}"))
            }
        }
    }
}

/// Checks a JSON value against an input type.
fn coerce<'a>(value: &Value, wanted: &Type<'a>) -> Checked<Value> {
    let valid = match (wanted, value) {
        (Type::NonNullType(_), Value::Null) => false,
        (Type::NonNullType(inner), _) => return coerce(value, inner),
        (_, Value::Null) => true,
        (Type::ListType(item), Value::Array(items)) => {
            return items.iter().map(|value| coerce(value, item)).collect();
        }
        (Type::ListType(item), _) => return Ok(json!([coerce(value, item)?])),
        (Type::NamedType(name), _) => match (TYPES.get(*name), *name) {
            (Some(TypeDefinition::InputObject(input)), _) if value.is_object() => {
                return record(
                    name,
                    &input.fields,
                    entries(value).map(|(name, value)| (&**name, value)),
                    coerce,
                );
            }
            (Some(TypeDefinition::Enum(choices)), _) => {
                choices.values.iter().any(|choice| value == choice.name)
            }
            (_, "String" | "DateTime") => value.is_string(),
            (_, "Int") => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
            (_, "Boolean") => value.is_boolean(),
            (_, name) => name == "JSON",
        },
    };
    if valid { Ok(value.clone()) } else { Err(format!("Expected value of type \"{wanted}\".")) }
}

/// Checks the arguments of a field, or the fields of an input object.
fn record<'g, T>(
    owner: &str,
    declared: &[InputField],
    given: impl Iterator<Item = (&'g str, T)>,
    mut read: impl FnMut(T, &Type<'static>) -> Checked<Value>,
) -> Checked<Value> {
    let mut values = Map::new();
    for (name, value) in given {
        let field = declared.iter().find(|field| field.name == name);
        let field = field.ok_or_else(|| format!("\"{name}\" is not defined by \"{owner}\"."))?;
        values.insert(name.into(), read(value, &field.value_type)?);
    }
    let is_missing = |field: &&InputField| {
        matches!(field.value_type, Type::NonNullType(_)) && !values.contains_key(field.name)
    };
    match declared.iter().find(is_missing) {
        Some(field) => {
            Err(format!("\"{owner}\" requires \"{}\" of type \"{}\".", field.name, field.value_type))
        }
        None => Ok(values.into()),
    }
}

fn declaration(owner: &str, name: &str) -> Option<&'static schema::Field<'static, &'static str>> {
    let TypeDefinition::Object(object) = TYPES.get(owner)? else { return None };
    object.fields.iter().find(|field| field.name == name)
}

/// Whether a variable of one type may stand where another is wanted.
fn fits<'a>(given: &Type<'a>, wanted: &Type<'static>) -> bool {
    match (given, wanted) {
        (Type::NonNullType(given), _) => fits(given, nullable(wanted)),
        (Type::ListType(given), Type::ListType(wanted)) => fits(given, wanted),
        (Type::NamedType(given), Type::NamedType(wanted)) => given == wanted,
        _ => false,
    }
}

fn nullable<'t>(of: &'t Type<'static>) -> &'t Type<'static> {
    if let Type::NonNullType(inner) = of { inner } else { of }
}

fn base_name(of: &Type<'static>) -> &'static str {
    match of {
        Type::NamedType(name) => name,
        Type::ListType(inner) | Type::NonNullType(inner) => base_name(inner),
    }
}
