//! A module for each behaviour that takes more than copying a key into the model.

pub mod becomes;
pub mod catalog;
pub mod edit_list;
pub mod fallback;
pub mod filter;
pub mod job;
pub mod keep_trying;
pub mod merged_map;
pub mod outcome;
pub mod protection;
pub mod reference;
pub mod removal;
pub mod run_state;
pub mod shim;
pub mod shown_once;
pub mod stream;
pub mod wait;
pub mod write_only;
