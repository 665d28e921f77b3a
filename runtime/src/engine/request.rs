//! What behaviours have to say about the engine's own requests.

use tfsmith_model::{Attribute, Value};

use super::behaviour::Chain;
use super::context::{Apply, Field, Refusal};
use crate::Result;
use crate::http::{ApiError, Request};
use crate::mapping::equivalence::equivalent;
use crate::mapping::from_api;
use crate::mapping::to_api::{self, Purpose};

pub fn amended(chain: &Chain, apply: &Apply, mut request: Request) -> Request {
    for behaviour in chain {
        behaviour.amend_request(apply, &mut request);
    }
    request
}

/// What an update must say to give `object` the wanted value.
pub async fn field<'a>(
    chain: &Chain,
    apply: &Apply,
    attribute: &'static Attribute,
    wanted: &'a Value,
    object: &'a Value,
) -> Result<Field<'a>> {
    let value = to_api::fields(attribute, Purpose::Update, wanted);
    let mut field = Field { attribute, wanted, object, value, idle: None };
    for behaviour in chain {
        behaviour.encode(apply, &mut field).await?;
    }
    Ok(field)
}

/// Whether `object` shows that it has the attribute's value in `values`: nothing would be left to send.
pub async fn has_arrived(
    chain: &Chain,
    apply: &Apply,
    attribute: &'static Attribute,
    values: &Value,
    object: &Value,
) -> bool {
    let declared = apply.resource.schema.attributes;
    let live = from_api::attributes(declared, object, values);
    let wanted = &from_api::fill_unknowns(declared, values, &live)[attribute.name];
    match field(chain, apply, attribute, wanted, object).await {
        Ok(Field { value, idle: Some(idle), .. }) => value == idle,
        Ok(_) => attribute.is_read_back() && equivalent(attribute, wanted, &live[attribute.name]),
        Err(_) => false,
    }
}

/// The refusals of one write.
#[derive(Default)]
pub struct Refusals(Vec<ApiError>);

impl Refusals {
    pub async fn meet(&mut self, chain: &Chain, apply: &mut Apply, error: ApiError) -> Result<Refusal> {
        let earlier = self.0.clone();
        self.0.push(error.clone());
        let mut refusal =
            Refusal { error, earlier, advice: Vec::new(), should_retry: false, starts_over: false };
        for behaviour in chain {
            behaviour.meet_refusal(apply, &mut refusal).await?;
        }
        if refusal.starts_over {
            self.0.clear();
        }
        Ok(refusal)
    }
}
