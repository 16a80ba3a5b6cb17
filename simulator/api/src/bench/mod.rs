//! `bench`: suites of figures, computed when they are asked for.

mod aes;
mod aes_variants;
mod beside;
mod blocks;
mod claim;
mod engines;
mod gpu;
#[cfg(feature = "backends")]
mod host_speedy;
mod lab;
mod measured;
mod present;
mod published;
mod speedy;
mod table;
mod threads;

use crate::names::choose;
use crate::{BenchResult, BenchSpec, DeviceChoice, Error, ErrorKind, GpuBench, Host};
use lab::Lab;
use std::pin::Pin;
use std::time::Duration;

/// The papers' tables come first.
pub const SUITES: [&str; 5] = ["speedy", "aes-gcm", "present", "gpu", "engines"];

/// A page has the back ends in a module of their own, and measuring them would draw them into this.
const MEASURES_BACKENDS: bool = cfg!(all(feature = "backends", not(target_family = "wasm")));

type Measuring<'a> = Pin<Box<dyn Future<Output = Result<GpuBench, Error>> + 'a>>;

/// Runs the suites named, or every one.
pub async fn bench(spec: &BenchSpec, host: &dyn Host) -> Result<BenchResult, Error> {
    let named = spec.suites.iter().map(|name| choose("suite", name, &SUITES, |name| name));
    let named: Vec<&str> = named.collect::<Result<_, _>>()?;
    let runs = |name| named.is_empty() || named.contains(&name);
    let chooses_device = spec.cipher.is_some() || spec.on != DeviceChoice::default();
    if chooses_device && !runs("gpu") {
        return Err(Error::bad_input("--backend, --device and --cipher are for the suite gpu"));
    }
    if spec.host && !runs("speedy") {
        return Err(Error::bad_input("--host is for the suite speedy"));
    }
    if (spec.host || chooses_device) && !MEASURES_BACKENDS {
        return Err(Error::new(ErrorKind::Unavailable, "this build has no back ends to measure"));
    }

    // It goes first so that a wrong back end or cipher is refused at once.
    // An await in a dead branch would still be linked, and a future behind a pointer is not.
    let measuring: Option<Measuring> = match runs("gpu") {
        #[cfg(feature = "backends")]
        true if MEASURES_BACKENDS => Some(Box::pin(crate::backends::measure(spec, host))),
        _ => None,
    };
    let gpu = if let Some(measuring) = measuring { Some(measuring.await?) } else { None };
    let sample = Duration::from_millis(spec.sample_ms.into());
    let (lab, mut suites) = (&mut Lab::new(host), Vec::new());
    if runs("speedy") {
        let on_host = match spec.host {
            #[cfg(feature = "backends")]
            true if MEASURES_BACKENDS => Some(host_speedy::measure(sample, host)?),
            _ => None,
        };
        suites.push(speedy::suite(lab, on_host)?);
    }
    if runs("aes-gcm") {
        suites.push(aes::suite(lab)?);
    }
    if runs("present") {
        suites.push(present::suite(lab)?);
    }
    if runs("gpu") {
        suites.push(gpu::suite(gpu.as_ref()));
    }
    let engines = runs("engines").then(|| engines::measure(sample, host)).transpose()?;
    suites.extend(engines.iter().map(measured::engines_suite));
    Ok(BenchResult { suites, engines, gpu })
}
