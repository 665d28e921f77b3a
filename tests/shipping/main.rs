//! The commands that ship the provider, each on a copy of this repository's inputs with a Git remote of its own.

#![cfg(unix)]

mod checkout;
mod dist;
mod propose;
mod release;
mod site;

use checkout::Checkout;
