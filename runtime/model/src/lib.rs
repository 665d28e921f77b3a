//! The declarations that the generator writes and the runtime runs.
