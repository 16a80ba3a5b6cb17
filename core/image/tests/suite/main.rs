//! The tests of the image crate, in one program so that it is linked once.

mod batch;
mod corpus;
mod elf;
mod errors;
mod layout;
mod lines;
mod oracle;
mod random;
mod robustness;
mod round_trip;
mod spellings;
mod text;
