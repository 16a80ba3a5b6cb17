//! The commands that run on the CPU, wgpu and CUDA back ends.

mod args;
mod crypt;
pub mod pump;
mod search;
mod text;

pub use args::{CryptArgs, DeviceArgs, SearchArgs};
pub use crypt::crypt;
pub use search::search;

use crate::whole_file::cannot;
