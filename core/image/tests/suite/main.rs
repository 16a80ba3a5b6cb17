//! The tests of the image crate, in one program so that it is linked once.

mod batch;
mod corpus;
mod oracle;
mod random;
mod round_trip;
mod spellings;
