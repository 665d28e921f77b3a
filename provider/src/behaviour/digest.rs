//! Stands for a value in private state that must not be there itself.

use sha2::{Digest, Sha256};

pub fn digest(parts: &[&str]) -> String {
    hex::encode(&Sha256::digest(parts.join("\0"))[..12])
}
