//! The commands around `generate`, run as a program on the tutorial's document.

mod baseline;
mod diff;
mod documents;
mod evidence;
mod folder;
mod init;
mod pull;
mod scaffold;
