//! The tests of the image crate, in one program so that it is linked once.

mod corpus;
mod oracle;
