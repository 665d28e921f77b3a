//! Works out one of today's attributes from its origin.

use super::facts::Blankness;
use super::fate::attribute_at;
use super::former_object::FormerObject;
use super::term::{Outcome, Term};
use crate::{Former, Literal, Origin, Release, Schema, Shape};

/// Converts one object that was written before the release `since`.
pub struct Converter<'a> {
    pub schema: &'a Schema,
    pub since: Release,
    pub object: &'a dyn FormerObject,
}

impl Converter<'_> {
    /// The value that the former attributes stated or implied.
    pub fn value(&self, origin: &Origin) -> Outcome {
        let stated = self.stated(origin)?;
        let Some(implied) = origin.implied else { return Ok(stated) };
        let mut implied = term(implied);
        for other in origin.implied_unless {
            let shape = self.shape(origin.parent, other);
            implied = self.today(origin.parent, other)?.if_set(shape, &|_| Ok(Term::NULL), &implied)?;
        }
        or_implied(stated, self.shape(origin.parent, origin.attribute), &implied)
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
                        Term::Code(code) if code.facts.may_be(&value.value()) => Term::choose(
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
            Some(origin) if origin.reads().any(|read| self.object.attribute(read) != Term::NULL) => {
                self.stated(origin)
            }
            _ => Ok(self.object.attribute(name)),
        }
    }

    fn shape(&self, parent: &str, name: &str) -> Shape {
        attribute_at(self.schema, parent, name).map_or(Shape::Text, |attribute| Shape::of(&attribute.kind))
    }

    fn assemble(&self, origin: &Origin) -> Outcome {
        let shape = self.shape(origin.parent, origin.attribute);
        let Some(first) = origin.sources.first() else { return Ok(self.object.attribute(origin.attribute)) };
        let (leading, rest): (Vec<_>, Vec<_>) =
            origin.sources.iter().partition(|former| former.member == first.member);
        let lead_shape = if first.member.is_empty() || shape == Shape::List { shape } else { first.shape };
        let mut lead = self.merge(&leading, lead_shape)?;
        if first.member.is_empty() {
            return match origin.regrouping {
                Some(regrouping) => regrouping.convert(first.name, lead, self.object),
                None => Ok(lead),
            };
        }
        // Where the first member was left out, another one alone called for the object.
        if let Some(implied) = first.implied.filter(|_| self.object.attribute(first.name) == Term::NULL) {
            for former in &rest {
                lead =
                    self.object.attribute(former.name).if_set(former.shape, &|_| Ok(term(implied)), &lead)?;
            }
        }
        let mut others = Vec::new();
        for former in rest {
            let implied = former.implied.map_or(Term::NULL, term);
            let value = or_implied(former.convert(self.object)?, former.shape, &implied)?;
            others.push((former.member.to_owned(), value));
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
            let value = former.convert(self.object)?;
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

/// A conversion has turned the blank values that mean unset into null by now. So `name = var.name` needs
/// no test for "" unless the project is seen to pass one.
fn or_implied(value: Term, shape: Shape, implied: &Term) -> Outcome {
    value.branches(&|term| match term.facts() {
        facts if !facts.may_be_null && facts.blank != Blankness::Seen => Ok(term),
        _ => term.or(shape, implied),
    })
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
