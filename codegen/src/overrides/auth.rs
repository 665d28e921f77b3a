//! How the API takes its key.

use super::form::Form;
use super::place::Place;
use super::value::Value;

pub enum Auth {
    None,
    Bearer,
    Scheme(Scheme),
}

keys! {
    pub struct Scheme {
        /// The header that carries the key as it is.
        pub header: &'static str,
    }
}

impl Value for Auth {
    fn form() -> Form {
        Form::Either(vec![Form::Words(vec!["bearer", "none"]), Scheme::form()])
    }

    fn read(place: Place) -> Option<Self> {
        match place.json().as_str() {
            Some("none") => Some(Self::None),
            Some("bearer") => Some(Self::Bearer),
            _ if place.json().is_object() => Scheme::read(place).map(Self::Scheme),
            _ => {
                place.error("it is unclear how the API takes its key", Self::HELP);
                None
            }
        }
    }
}

impl Auth {
    pub const HELP: &str = "write `auth: bearer`, `auth: none` or `auth: { header: NAME }`";
}
