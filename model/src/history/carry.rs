//! Works out one of today's attributes from its origin.

use super::convert::Surroundings;
use super::term::{Outcome, Term};
use crate::{Attribute, Conversion, Former, Literal, Origin, Release, Schema, Shape};

/// One object that was written before the release `since`.
pub struct Carrier<'a> {
    pub schema: &'a Schema,
    pub since: Release,
    pub around: &'a dyn Surroundings,
}

impl Carrier<'_> {
    /// The value that the former attributes stated or implied.
    pub fn carry(&self, origin: &Origin) -> Outcome {
        let stated = self.stated(origin)?;
        match origin.implied {
            Some(implied) => stated.or(self.shape(origin.parent, origin.attribute), &term(implied)),
            None => Ok(stated),
        }
    }

    /// The value that the former attributes stated.
    pub fn stated(&self, origin: &Origin) -> Outcome {
        let mut gate = Term::Scalar(true.into());
        for (other, value) in origin.unless {
            let today = self.today(origin.parent, other)?;
            gate = match value {
                None => today.if_set(self.shape(origin.parent, other), &|_| Ok(Term::NULL), &gate)?,
                Some(value) => today.branches(&|today| {
                    Ok(match today {
                        Term::Code(code) => Term::choose(
                            format!("{} == {}", code.text, term(*value)),
                            Term::NULL,
                            gate.clone(),
                        ),
                        known if known == term(*value) => Term::NULL,
                        _ => gate.clone(),
                    })
                })?,
            };
        }
        gate.if_set(Shape::Bool, &|_| self.assemble(origin), &Term::NULL)
    }

    fn today(&self, parent: &str, name: &str) -> Outcome {
        let mut origins = self.schema.history.origins_since(self.since);
        match origins.find(|origin| origin.parent == parent && origin.attribute == name) {
            Some(origin) if origin.reads().any(|read| self.around.former(read) != Term::NULL) => {
                self.stated(origin)
            }
            _ => Ok(self.around.former(name)),
        }
    }

    fn shape(&self, parent: &str, name: &str) -> Shape {
        let attribute = attributes_at(self.schema, parent).iter().find(|attribute| attribute.name == name);
        attribute.map_or(Shape::Text, |attribute| Shape::of(&attribute.kind))
    }

    fn assemble(&self, origin: &Origin) -> Outcome {
        let shape = self.shape(origin.parent, origin.attribute);
        let Some(first) = origin.sources.first() else { return Ok(self.around.former(origin.attribute)) };
        let (leading, rest): (Vec<_>, Vec<_>) =
            origin.sources.iter().partition(|former| former.member == first.member);
        let lead_shape = if first.member.is_empty() || shape == Shape::List { shape } else { first.shape };
        let mut lead = self.merge(&leading, lead_shape)?;
        if first.member.is_empty() {
            return match origin.regrouping {
                Some(regrouping) => regrouping.convert(lead, self.around),
                None => Ok(lead),
            };
        }
        // Where the first member was left out, another one alone called for the object.
        if let Some(implied) = first.implied.filter(|_| self.around.former(first.name) == Term::NULL) {
            for former in &rest {
                lead = self.around.former(former.name).if_set(former.shape, &|_| Ok(term(implied)), &lead)?;
            }
        }
        let mut others = Vec::new();
        for former in rest {
            let implied = former.implied.map_or(Term::NULL, term);
            // `or` passes over blank values itself.
            let plain = Former { conversion: Conversion::Same, ..*former };
            let former = if former.conversion == Conversion::BlankIsUnset { &plain } else { former };
            others.push((former.member.to_owned(), former.convert(self.around)?.or(former.shape, &implied)?));
        }
        let object = |lead| {
            Term::Object(std::iter::once((first.member.to_owned(), lead)).chain(others.clone()).collect())
        };
        let build = |lead| {
            Ok(match lead {
                _ if shape != Shape::List => object(lead),
                Term::List(items) => Term::List(items.into_iter().map(object).collect()),
                list => Term::code(format!("[for item in {list} : {}]", object(Term::code("item")))),
            })
        };
        lead.if_set(lead_shape, &build, &Term::NULL)
    }

    fn merge(&self, sources: &[&Former], shape: Shape) -> Outcome {
        let mut merged = Term::NULL;
        for former in sources.iter().rev() {
            let value = former.convert(self.around)?;
            merged = match shape {
                _ if merged == Term::NULL => value,
                Shape::List => {
                    let join =
                        |left: Term| merged.clone().if_set(shape, &|right| Ok(union(&left, &right)), &left);
                    value.if_set(shape, &join, &merged)?
                }
                _ => value.or(shape, &merged)?,
            };
        }
        Ok(merged)
    }
}

fn union(left: &Term, right: &Term) -> Term {
    match (left, right) {
        (Term::List(first), Term::List(second)) if left.value().is_known() && right.value().is_known() => {
            Term::List(
                first.iter().chain(second.iter().filter(|item| !first.contains(item))).cloned().collect(),
            )
        }
        _ if left == right => left.clone(),
        _ => Term::code(format!("distinct(concat({left}, {right}))")),
    }
}

fn term(literal: Literal) -> Term {
    Term::from(&literal.value())
}

/// The attributes of the object at a dotted path; the schema's own for the empty path.
pub fn attributes_at(schema: &Schema, path: &str) -> &'static [Attribute] {
    path.split_terminator('.').fold(schema.attributes, |attributes, name| {
        attributes
            .iter()
            .find(|attribute| attribute.name == name)
            .map_or(&[], |attribute| attribute.kind.members())
    })
}

/// The dotted path to the member `name` of the object at `parent`.
pub fn child_path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}
