//! What an author does with the `tfsmith` program, on a small API that the tests serve.

mod acceptance;
mod compiled;
mod install;
mod kanban;
mod site;
