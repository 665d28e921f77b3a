//! How the API takes credentials.

use super::form::Form;
use super::place::Place;
use super::value::{At, Value};

pub enum Auth {
    None,
    Bearer,
    Basic,
    Signed,
    Scheme(At<Scheme>),
}

keys! {
    pub struct Scheme {
        /// The header that carries the setting `api_key`.
        pub header: Option<&'static str>,
        /// The word before the key in that header.
        ///
        /// ```yaml
        /// # provider.yaml
        /// auth: { header: Authorization, prefix: token }
        /// ```
        pub prefix: Option<&'static str>,
        /// The query parameter that carries the setting `api_key`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// auth: { query: key }
        /// ```
        pub query: Option<&'static str>,
        /// Where OAuth gives access tokens for the settings `client_id` and `client_secret`. A path is on the host of
        /// `base_url`.
        ///
        /// ```yaml
        /// # provider.yaml
        /// auth: { token_url: /oauth/token }
        /// ```
        pub token_url: Option<&'static str>,
        /// The default of the setting `scopes`, which tokens are asked for with.
        ///
        /// ```yaml
        /// # provider.yaml
        /// auth: { token_url: /oauth/token, scopes: [gears.write] }
        /// ```
        pub scopes: Vec<&'static str>,
    }
}

impl Value for Auth {
    fn form() -> Form {
        Form::Either(vec![Form::Words(vec!["basic", "bearer", "none", "signed"]), Scheme::form()])
    }

    fn read(place: Place) -> Option<Self> {
        match place.json().as_str() {
            Some("none") => Some(Self::None),
            Some("bearer") => Some(Self::Bearer),
            Some("basic") => Some(Self::Basic),
            Some("signed") => Some(Self::Signed),
            _ if place.json().is_object() => At::read(place).map(Self::Scheme),
            _ => {
                place.error(Self::UNCLEAR, Self::HELP);
                None
            }
        }
    }
}

impl Auth {
    pub const UNCLEAR: &str = "it is unclear how the API takes its key";
    pub const HELP: &str = "write `auth: bearer`, `basic`, `signed`, `none`, `{ header: NAME, prefix: WORD }`, \
                            `{ query: NAME }` or `{ token_url: URL, scopes: [NAME] }`";
}
