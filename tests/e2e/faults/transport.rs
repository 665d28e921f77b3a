//! Where the key may go: redirects, plain http, proxies and the trust store.

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use runpod_sandbox::{Fault, Kind, Options, Sandbox};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::{Faulty, IMPATIENT, VOLUME, volume};
use crate::world::{API_KEY, World};

const PODS: &str = r#"data "runpod_pods" "all" {}"#;

#[test]
fn the_key_follows_no_redirect_to_another_server() {
    let (world, other) = (World::new(), Sandbox::start(Options::default()));
    let redirect = |path| Fault::Redirect { to: format!("{}{path}", other.url()) };
    world.once("listPods", redirect("/v2/pods")).config(PODS).try_plan().error("the key does not follow");
    world.once("createNetworkVolume", redirect("/v2/network-volumes")).config(volume(IMPATIENT));
    world.try_apply().error("the key does not follow");
    assert!(other.requests().is_empty());
}

#[test]
fn a_redirect_within_the_server_is_followed_but_not_for_ever() {
    let world = World::new();
    let again = Fault::Redirect { to: "/v2/pods".into() };
    world.once("listPods", again.clone()).config(PODS).try_plan().success();
    world.always("listPods", again).try_plan().error("307");
}

#[test]
fn a_url_that_would_expose_the_key_is_refused() {
    let world = World::new();
    let with_key = world.sandbox.url().replace("//", &format!("//user:{API_KEY}@"));
    for (setting, url, reason) in [
        ("base_url", "http://api.invalid", "allowed only on loopback"),
        ("graphql_url", "http://localhost.invalid/graphql", "allowed only on loopback"),
        ("base_url", &with_key, "neither credentials nor a query"),
    ] {
        // A Pod action makes no request in a plan, so only configuring can fail.
        let action = "resource \"runpod_pod_action\" \"a\" {\n pod_id = \"a\"\n action = \"stop\"\n}";
        world.config(format!("provider \"runpod\" {{\n {setting} = \"{url}\"\n}}\n{action}"));
        let error = world.try_plan().error(reason);
        assert_eq!(error.attribute.as_deref(), Some(setting));
        assert!(!error.mentions(API_KEY), "{error}");
    }
}

// Other systems keep their trust store where a test can't add to it.
#[cfg(target_os = "linux")]
#[test]
fn https_goes_through_the_proxy_and_needs_a_trusted_certificate() {
    let mut world = World::new();
    let (front, certificate) = tls_front(&world.sandbox);
    let (proxy, tunnels) = proxy_to(front);
    world.project.set_env("RUNPOD_API_BASE_URL", format!("https://localhost:{}", front.port()));
    world.project.set_env("RUNPOD_MAX_RETRIES", "0");
    world.project.set_env("SSL_CERT_FILE", world.path().join("trusted.pem"));

    world.write("trusted.pem", pem(self_signed().cert.der())).config(PODS).try_plan().error("certificate");
    assert!(world.sandbox.requests().is_empty());

    world.project.set_env("HTTPS_PROXY", format!("http://{proxy}"));
    world.write("trusted.pem", certificate).config(volume("")).apply();
    world.assert_tracks(VOLUME, Kind::NetworkVolume);
    let heads = std::mem::take(&mut *tunnels.lock().unwrap());
    assert!(heads.starts_with(&format!("CONNECT localhost:{} ", front.port())), "{heads}");
    assert!(!heads.contains(API_KEY), "{heads}");

    world.project.set_env("NO_PROXY", "localhost");
    world.destroy();
    assert_eq!(*tunnels.lock().unwrap(), "");
}

#[test]
fn a_private_authority_is_trusted_once_it_is_given() {
    let mut world = World::new();
    let (front, certificate) = tls_front(&world.sandbox);
    world.project.set_env("RUNPOD_API_BASE_URL", format!("https://localhost:{}", front.port()));
    world.project.set_env("RUNPOD_MAX_RETRIES", "0");
    world.config(PODS).try_plan().error("certificate");

    world.write("provider.tf", r#"provider "runpod" { ca_certificate = file("ca.pem") }"#);
    world.write("ca.pem", "ca.pem").try_plan().error("no certificate in PEM form");
    assert!(world.sandbox.requests().is_empty());
    world.write("ca.pem", format!("\u{feff}{}", certificate.replace('\n', "\r\n"))).try_plan().success();
}

#[test]
fn plain_http_never_goes_through_a_proxy() {
    let (mut world, proxy) = (World::new(), Sandbox::start(Options::default()));
    for name in ["HTTP_PROXY", "ALL_PROXY"] {
        world.project.set_env(name, proxy.url());
    }
    world.config(PODS).try_plan().success();
    assert!(proxy.requests().is_empty());
}

pub fn self_signed() -> rcgen::CertifiedKey<rcgen::KeyPair> {
    rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap()
}

pub fn pem(certificate: &[u8]) -> String {
    format!(
        "-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n",
        BASE64_STANDARD.encode(certificate)
    )
}

/// A TLS server in front of the sandbox, and its certificate.
fn tls_front(sandbox: &Sandbox) -> (SocketAddr, String) {
    let ours = self_signed();
    let key = PrivatePkcs8KeyDer::from(ours.signing_key.serialize_der());
    let config = ServerConfig::builder_with_provider(Arc::new(default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![ours.cert.der().clone()], key.into());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
    let behind: SocketAddr = sandbox.url().trim_start_matches("http://").parse().unwrap();
    let address = listen(move |client| {
        let accepted = acceptor.accept(client);
        async move { copy_bidirectional(&mut accepted.await?, &mut TcpStream::connect(behind).await?).await }
    });
    (address, pem(ours.cert.der()))
}

/// A proxy that tunnels every CONNECT to one server, and all that it was told in the clear.
fn proxy_to(server: SocketAddr) -> (SocketAddr, Arc<Mutex<String>>) {
    let heads = Arc::new(Mutex::new(String::new()));
    let heard = heads.clone();
    let address = listen(move |client| {
        let heard = heard.clone();
        async move {
            let (mut client, mut head) = (BufReader::new(client), String::new());
            while client.read_line(&mut head).await? > "\r\n".len() {}
            heard.lock().unwrap().push_str(&head);
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
            copy_bidirectional(&mut client, &mut TcpStream::connect(server).await?).await
        }
    });
    (address, heads)
}

/// Serves a free loopback port until the tests end.
fn listen<F>(serve: impl Fn(TcpStream) -> F + Send + 'static) -> SocketAddr
where
    F: Future<Output = std::io::Result<(u64, u64)>> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    listener.set_nonblocking(true).unwrap();
    std::thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(serve(client));
            }
        });
    });
    address
}
