//! Which bits changed places between two moments of a run.

use super::{Origin, Place, Tracer};
use rustc_hash::FxHashMap;

/// What a place holds at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub place: Place,
    pub origin: Origin,
    /// False for a stale copy that the program will not read again.
    pub live: bool,
}

/// Pairs `(from, to)`, where `to` holds a bit that it did not before and `from` held it then.
///
/// Of several copies, the source is a live one before a stale one, one that held the bit alone
/// before one that had it in an XOR, and one that has lost it since before one that kept it.
pub fn moves(tracer: &Tracer, before: &[Held], after: &[Held]) -> Vec<(Place, Place)> {
    let by_place = |moment: &[Held]| -> FxHashMap<Place, Origin> {
        moment.iter().map(|held| (held.place, held.origin.upright())).collect()
    };
    let (was, is) = (by_place(before), by_place(after));

    let mut sources = FxHashMap::<Origin, (Place, [bool; 3])>::default();
    for held in before.iter().filter(|held| !held.origin.is_constant()) {
        let Some(terms) = tracer.terms(held.origin) else { continue };
        let whole = held.origin.upright();
        let lost = is.get(&held.place) != Some(&whole);
        for origin in terms.into_iter().map(Origin::from).chain([whole]) {
            let offer = (held.place, [held.live, origin == whole, lost]);
            let best = sources.entry(origin).or_insert(offer);
            if offer.1 > best.1 {
                *best = offer;
            }
        }
    }

    let arrived = after.iter().filter(|to| was.get(&to.place) != Some(&to.origin.upright()));
    arrived
        .filter_map(|to| Some((sources.get(&to.origin.upright())?.0, to.place)))
        .filter(|(from, to)| from != to)
        .collect()
}
