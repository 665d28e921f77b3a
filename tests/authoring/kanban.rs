//! The small API: its server, and a folder that describes it.

use std::net::TcpListener;
use std::thread;

use kanban_server::Kanban;
use tfsmith_harness::Authored;

pub const DOCUMENT: &str = include_str!("../tutorial/kanban.yaml");
pub const PROVIDER: &str = "overrides/provider.yaml";
pub const BOARD: &str = "overrides/resources/board.yaml";

/// A server with no boards, and its URL.
pub fn serve() -> (Kanban, String) {
    let (kanban, listener) = (Kanban::default(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (server, url) = (kanban.clone(), format!("http://{}", listener.local_addr().unwrap()));
    thread::spawn(|| server.serve(listener));
    (kanban, url)
}

pub fn folder() -> Authored {
    let authored = Authored::new(env!("CARGO_BIN_EXE_tfsmith"));
    authored
        .write("api.yaml", DOCUMENT)
        .write(PROVIDER, "name: kanban\nsource: kanban/kanban\nversion: 1.0.0\nspec: ../api.yaml\n")
        .write(
            BOARD,
            "operations: { create: createBoard, read: getBoard, update: replaceBoard, delete: deleteBoard }\n",
        )
        .write(
            "overrides/resources/card.yaml",
            "operations: { create: createCard, read: getCard, update: replaceCard, delete: deleteCard }\n",
        );
    authored
}
