//! Starts the gRPC server and tells Terraform where it is.

mod refusal;
mod schema;
mod service;
mod tls;
pub(crate) mod wire;

mod proto {
    tonic::include_proto!("tfplugin6");
}

mod control {
    tonic::include_proto!("plugin");
}

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use futures_util::stream::{self, Stream, StreamExt};
use tfsmith_model::Provider;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::{Notify, RwLock};
use tonic::transport::Server;
use tonic::transport::server::Connected;

use self::control::grpc_controller_server::{GrpcController, GrpcControllerServer};
use self::proto::provider_server::ProviderServer;
pub use self::refusal::refuse;
use crate::Extensions;
use crate::http::Stop;

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
/// A plan repeats each value up to three times, which soon outgrows tonic's 4 MiB.
const MESSAGE_LIMIT: usize = 256 << 20;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Serves the provider to the Terraform or OpenTofu process that started this one.
pub fn serve<E: Into<Extensions>>(provider: &'static Provider, extensions: fn() -> E) -> ExitCode {
    start(service::Service::new(provider, extensions().into()))
}

fn start(service: service::Service) -> ExitCode {
    if !std::env::var("TF_PLUGIN_MAGIC_COOKIE").is_ok_and(|cookie| cookie == MAGIC_COOKIE) {
        eprintln!("This is a Terraform plugin: Terraform or OpenTofu starts it when it is needed.");
        return ExitCode::FAILURE;
    }
    // The usual report would put the panic's message in Terraform's log, and that may quote a secret.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        eprintln!("[ERROR] The provider hit a bug at {place}");
    }));
    let served = crate::executor().map_err(Failure::from).and_then(|executor| {
        let served = executor.block_on(listen(service));
        // A name lookup still in flight must not delay the exit.
        executor.shutdown_background();
        served
    });
    served.map_or_else(
        |error| {
            eprintln!("[ERROR] The provider can't serve: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

async fn listen(service: service::Service) -> Result<(), Failure> {
    // A long TMPDIR overflows a socket's path, in which case loopback TCP serves as well.
    #[cfg(unix)]
    if let Ok(folder) = tempfile::Builder::new().prefix("plugin").tempdir()
        && let path = folder.path().join("grpc")
        && !path.to_string_lossy().contains('|')
        && let Ok(listener) = tokio::net::UnixListener::bind(&path)
    {
        let connections = stream::poll_fn(|cx| listener.poll_accept(cx).map_ok(|(io, _)| io).map(Some));
        return handshake(service, &format!("unix|{}", path.display()), connections).await;
    }
    let listener = bind_loopback().await?;
    let address = format!("tcp|{}", listener.local_addr()?);
    let connections = stream::poll_fn(|cx| listener.poll_accept(cx).map(Some))
        .map(|accepted| accepted.and_then(|(io, _)| io.set_nodelay(true).map(|()| io)));
    handshake(service, &address, connections).await
}

async fn bind_loopback() -> io::Result<TcpListener> {
    let port = |name| std::env::var(name).ok().and_then(|port| port.parse().ok()).unwrap_or(0);
    let ports = port("PLUGIN_MIN_PORT")..=port("PLUGIN_MAX_PORT");
    let addresses: Vec<std::net::SocketAddr> = ports.map(|port: u16| ([127, 0, 0, 1], port).into()).collect();
    TcpListener::bind(&*addresses).await
}

async fn handshake<Io>(
    service: service::Service,
    address: &str,
    connections: impl Stream<Item = io::Result<Io>>,
) -> Result<(), Failure>
where
    Io: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static,
{
    let terminated = outlive_signals(service.stop.clone(), service.applying.clone())?;
    // Terraform sends no certificate only when the user sets TF_DISABLE_PLUGIN_TLS.
    let Some(client) = std::env::var("PLUGIN_CLIENT_CERT").ok().filter(|pem| !pem.is_empty()) else {
        println!("1|6|{address}|grpc|");
        return run(service, connections, terminated).await;
    };
    // The line goes out first, so that Terraform dials while the rest is set up.
    let identity = tls::Identity::new()?;
    println!("1|6|{address}|grpc|{}", identity.certificate());
    let acceptor = tls::acceptor(identity, &client)?;
    let secured = connections.map(|io| async { acceptor.accept(io?).await }).buffer_unordered(16);
    let secured = secured.filter_map(|accepted| async {
        // Terraform reports every TLS fault as "Plugin did not respond", so the cause goes to its log.
        accepted.inspect_err(|error| eprintln!("[ERROR] Refused a connection: {error}")).ok().map(Ok)
    });
    run(service, secured, terminated).await
}

async fn run<Io>(
    service: service::Service,
    connections: impl Stream<Item = io::Result<Io>>,
    terminated: impl Future,
) -> Result<(), Failure>
where
    Io: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static,
{
    let shutdown = Arc::new(Notify::new());
    let server = Server::builder()
        .add_service(ProviderServer::new(service).max_decoding_message_size(MESSAGE_LIMIT))
        .add_service(GrpcControllerServer::new(Controller(shutdown.clone())))
        .serve_with_incoming(connections);
    tokio::select! {
        served = server => Ok(served?),
        () = shutdown.notified() => Ok(()),
        _ = terminated => Ok(()),
    }
}

/// Ctrl-C and a CI runner's SIGTERM reach the whole process group, and a provider that died of them would
/// lose the object that it is creating. Terraform stops the provider itself, after the calls in flight.
#[cfg(unix)]
fn outlive_signals(stop: Stop, applying: Arc<RwLock<()>>) -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    // How long Terraform has to collect the last answer, if it is still there.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(180);
    drop(signal(SignalKind::interrupt())?);
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        terminate.recv().await;
        stop.request();
        drop(applying.write().await);
        tokio::time::sleep(GRACE).await;
    })
}

#[cfg(windows)]
fn outlive_signals(_: Stop, _: Arc<RwLock<()>>) -> io::Result<impl Future> {
    let mut interrupts = tokio::signal::windows::ctrl_c()?;
    Ok(async move { while interrupts.recv().await.is_some() {} })
}

struct Controller(Arc<Notify>);

#[tonic::async_trait]
impl GrpcController for Controller {
    async fn shutdown(&self, _: tonic::Request<control::Empty>) -> service::Answer<control::Empty> {
        self.0.notify_one();
        Ok(control::Empty {}.into())
    }
}
