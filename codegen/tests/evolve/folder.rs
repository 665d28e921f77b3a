//! A folder in which the program runs, and a loopback server for it to download from.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub const KANBAN: &str = include_str!("../../../tests/tutorial/kanban.yaml");
pub const TOPIC: &str = "topic: { type: string, description: What it is for. }";
pub const BOARD: &str = "overrides/resources/board.yaml";
pub const PROVIDER: &str = "overrides/provider.yaml";

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the tutorial's document as api.yaml, and overrides for its board alone.
    pub fn board() -> Self {
        let folder = Self::empty();
        folder.write("api.yaml", KANBAN);
        folder.write(PROVIDER, "name: kanban\nsource: kanban/kanban\nversion: 1.0.0\nspec: ../api.yaml\n");
        folder.write(BOARD, "operations: { create: createBoard, read: getBoard, update: replaceBoard, delete: deleteBoard }\n");
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn append(&self, file: &str, line: &str) {
        self.write(file, &format!("{}{line}\n", self.read(file)));
    }

    /// Runs a command line that must end with `status`, and returns all that it printed.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfsmith"));
        let output = command.current_dir(self.0.path()).args(line.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "tfsmith {line}\n{text}");
        text
    }
}

/// The tutorial's document with one passage changed.
#[track_caller]
pub fn kanban_with(old: &str, new: &str) -> String {
    assert!(KANBAN.contains(old), "{old}");
    KANBAN.replace(old, new)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The URL of a server that gives this answer to everything.
pub fn serve(status: &'static str, body: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/openapi", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            assert!(client.read(&mut [0; 4096]).unwrap() > 0);
            write!(client, "HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    url
}
