//! `kanban-server`: the tutorial's API, at the address that its document names.

use std::net::TcpListener;

use kanban_server::{KEY, Kanban};

fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:8642")?;
    println!("Serving http://{} with the key {KEY}", listener.local_addr()?);
    Kanban::default().serve(listener)
}
