//! Source text or ELF in, an [`Image`] out.

mod image;

pub use image::*;
