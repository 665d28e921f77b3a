//! The plugin's own connection to Terraform.

use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use runpod_sandbox::Kind;
use tfsmith_harness::Run;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::transport::{pem, self_signed};
use super::{Faulty, VOLUME, each, volume};
use crate::world::{BINARY, World};

const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

#[test]
fn without_the_cookie_it_serves_nothing() {
    let run = Run::capture(&mut World::new().program(BINARY)).unwrap().failure();
    assert!(run.text().contains("plugin"), "{run}");
    assert!(!run.stdout.contains("|grpc|"), "{run}");
}

#[test]
fn only_the_client_with_the_pinned_certificate_gets_in() {
    let (world, pinned) = (World::new(), self_signed());
    let mut command = world.program(BINARY);
    command.env("TF_PLUGIN_MAGIC_COOKIE", COOKIE).env("PLUGIN_CLIENT_CERT", pem(pinned.cert.der()));
    // The plugin is killed, so its socket goes where the project's end removes it.
    command.env("TMPDIR", world.home()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut plugin = command.spawn().unwrap();
    let mut handshake = String::new();
    BufReader::new(plugin.stdout.as_mut().unwrap()).read_line(&mut handshake).unwrap();

    let outcomes =
        [None, Some(&self_signed()), Some(&pinned)].map(|client| connect(handshake.trim(), client));
    plugin.kill().and_then(|()| plugin.wait()).unwrap();
    let outcomes = outcomes.map(|outcome| outcome.map_err(|error| error.to_string()));
    let refused = |alert| Err(format!("received fatal alert: {alert}"));
    assert_eq!(outcomes, [refused("CertificateRequired"), refused("UnknownCA"), Ok(())]);
}

/// Succeeds if the server starts to speak HTTP/2.
fn connect(handshake: &str, client: Option<&rcgen::CertifiedKey<rcgen::KeyPair>>) -> io::Result<()> {
    let ["1", "6", "unix", socket, "grpc", certificate] = handshake.split('|').collect::<Vec<_>>()[..] else {
        return Err(io::Error::other(format!("not a handshake: {handshake}")));
    };
    let mut roots = RootCertStore::empty();
    roots.add(BASE64_STANDARD_NO_PAD.decode(certificate).unwrap().into()).unwrap();
    let config = ClientConfig::builder_with_provider(Arc::new(default_provider()));
    let config = config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
    let config = match client {
        Some(client) => {
            let key = PrivatePkcs8KeyDer::from(client.signing_key.serialize_der());
            config.with_client_auth_cert(vec![client.cert.der().clone()], key.into()).unwrap()
        }
        None => config.with_no_client_auth(),
    };
    let connection = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
    StreamOwned::new(connection, UnixStream::connect(socket)?).read_exact(&mut [0])
}

#[test]
fn it_serves_without_tls_and_under_a_long_tmpdir() {
    each(["TF_DISABLE_PLUGIN_TLS", "TMPDIR"], |variable| {
        let mut world = World::new();
        let long = world.home().join("long".repeat(40));
        std::fs::create_dir(&long).unwrap();
        world.project.set_env(variable, if variable == "TMPDIR" { long.as_os_str() } else { "1".as_ref() });
        world.config(volume("")).apply();
        world.assert_tracks(VOLUME, Kind::NetworkVolume);
    });
}

#[test]
fn a_value_of_several_megabytes_passes() {
    let (world, large) = (World::new(), "x".repeat(3 << 20));
    world.sandbox.seed(Kind::Pod, "busy", super::twin());
    world.write("large.txt", &large).config(
        r#"resource "runpod_pod_action" "a" {
          pod_id   = "busy"
          action   = "stop"
          triggers = { large = file("large.txt") }
        }"#,
    );
    world.apply();
    assert!(world.state().resource("runpod_pod_action.a")["triggers"]["large"] == large);
}
