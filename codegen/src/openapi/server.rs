//! Where the API is.

use openapiv3::Server;
use tfsmith_model::leak_str;

use super::{Document, Route, Version};

impl Document {
    /// The first server's URL, if it is absolute.
    pub fn base_url(&self) -> Option<&'static str> {
        self.first_server().filter(|url| url.contains("://"))
    }

    /// The first server's URL, which may be relative to where the document is published.
    pub fn first_server(&self) -> Option<&'static str> {
        match self.version? {
            Version::Swagger2 => Some(self.swagger_server()),
            Version::OpenApi3 => self.server_of(""),
        }
    }

    /// The server of an operation or its path, if that is not the document's.
    pub fn own_server(&self, route: &Route) -> Option<&'static str> {
        let own = self.server_of(&route.operation).or_else(|| self.server_of(&route.item))?;
        let is_same = |first: &str| first.trim_end_matches('/') == own.trim_end_matches('/');
        (!self.first_server().is_some_and(is_same)).then_some(own)
    }

    fn server_of(&self, owner: &str) -> Option<&'static str> {
        let json = self.at(owner)["servers"].get(0)?;
        let server: Server = self.parse(&format!("{owner}/servers/0"), json, "server")?;
        let variables = server.variables.iter().flatten();
        let url = variables
            .fold(server.url.clone(), |url, (name, it)| url.replace(&format!("{{{name}}}"), &it.default));
        Some(leak_str(url))
    }

    fn swagger_server(&self) -> &'static str {
        let root = self.spec.json;
        let path = root["basePath"].as_str().unwrap_or("/");
        let Some(host) = root["host"].as_str() else { return path };
        let is_plain = root["schemes"]
            .as_array()
            .is_some_and(|it| it.contains(&"http".into()) && !it.contains(&"https".into()));
        let scheme = if is_plain { "http" } else { "https" };
        leak_str(format!("{scheme}://{host}{}", path.trim_end_matches('/')))
    }
}
