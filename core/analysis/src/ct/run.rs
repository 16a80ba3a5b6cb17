//! The calls that are checked, and one run through them with one secret.

use super::labels::{Labels, Spread};
use super::taint::{Taint, Word};
use slicescope_machine::{
    ArgumentPlace, Call, Domain, Fault, Observer, Plain, Portable, Program, Status,
};

pub struct Scenario {
    /// Before the first call, with the public inputs in memory.
    pub start: Portable<Plain>,
    pub calls: Vec<Call>,
    /// How many of the first calls are the key set-up, which is counted apart.
    pub setup_calls: usize,
    pub secrets: Vec<Secret>,
    /// The public buffers' contents, which a secret may be compared with.
    pub publics: Vec<Vec<u8>>,
    /// For one call; for the set-up or for the rest.
    pub max_call_steps: u64,
    pub max_phase_steps: u64,
}

pub struct Secret {
    pub place: SecretPlace,
    /// A value's lowest byte comes first.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretPlace {
    Buffer(u32),
    /// The argument with this index, of every call.
    Argument(usize),
}

/// Why a run ended before its last call returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Fault(Fault),
    Limit { pc: u32, in_setup: bool },
}

impl Scenario {
    pub fn program(&self) -> &Program {
        self.start.program()
    }

    /// All secret inputs, one after another. "A secret" is such a string of bytes.
    pub fn secret(&self) -> Vec<u8> {
        self.secrets.iter().flat_map(|secret| &secret.bytes).copied().collect()
    }

    /// Each input's place, and where it lies in a secret.
    pub fn parts(&self) -> impl Iterator<Item = (SecretPlace, std::ops::Range<usize>)> {
        self.secrets.iter().scan(0, |end, secret| {
            let start = std::mem::replace(end, *end + secret.bytes.len());
            Some((secret.place, start..*end))
        })
    }
}

pub struct Run<'a, L: Labels = ()> {
    scenario: &'a Scenario,
    secret: &'a [u8],
    marks: bool,
    pub machine: Portable<Taint<L>>,
    calls_begun: usize,
    in_call: bool,
    steps_before_phase: u64,
    /// Of the calls that have returned: the set-up's, and the others'.
    pub(super) cycles: [u64; 2],
}

impl<'a> Run<'a> {
    /// [`Run::advance_to`] with no observer. It is not generic, as it takes long to compile.
    #[inline(never)]
    pub fn skip_to(&mut self, last: u64) -> Result<Status, Stop> {
        self.advance_to(last, &mut ())
    }
}

impl<'a, L: Labels> Run<'a, L> {
    pub fn new(scenario: &'a Scenario, secret: &'a [u8], labels: L) -> Self {
        Run::with(scenario, secret, Taint::new(scenario.program(), labels), true)
    }

    /// The secret is not marked, so this only computes.
    pub(super) fn unmarked(scenario: &'a Scenario, secret: &'a [u8], labels: L) -> Self {
        Run::with(scenario, secret, Taint::without_memory(labels), false)
    }

    fn with(scenario: &'a Scenario, secret: &'a [u8], domain: Taint<L>, marks: bool) -> Self {
        let machine = scenario.start.with_domain(domain);
        let mut run = Run {
            scenario,
            secret,
            marks,
            machine,
            calls_begun: 0,
            in_call: false,
            steps_before_phase: 0,
            cycles: [0; 2],
        };
        for (place, part) in scenario.parts() {
            if let SecretPlace::Buffer(address) = place {
                run.machine.write(address, &secret[part.clone()]).expect("a buffer is in RAM");
                run.machine.domain_mut().labels.place(address, part.clone());
                run.mark_memory(address, part);
            }
        }
        run
    }

    fn secret_byte(&self, index: usize) -> Word<L::Label> {
        let label = self.machine.domain().labels.source(index);
        Word { secret: 0xff, label, ..Word::public(self.secret[index].into()) }
    }

    fn mark_memory(&mut self, address: u32, part: std::ops::Range<usize>) {
        if !self.marks {
            return;
        }
        for (address, index) in (address..).zip(part) {
            let byte = self.secret_byte(index);
            self.machine.domain_mut().store(Word::public(address), 1, byte);
        }
    }

    fn begin(&mut self, call: &Call) -> Result<(), Fault> {
        let values = self.scenario.parts().filter_map(|(place, part)| match place {
            SecretPlace::Argument(index) => Some((index, part)),
            SecretPlace::Buffer(_) => None,
        });
        let (values, mut call): (Vec<_>, _) = (values.collect(), call.clone());
        for (index, part) in &values {
            let bytes = self.secret[part.clone()].iter().rev();
            call.arguments[*index] = bytes.fold(0, |value, &byte| value << 8 | u32::from(byte));
        }
        self.machine.begin(&call)?;
        for (index, part) in values.into_iter().filter(|_| self.marks).collect::<Vec<_>>() {
            match Call::argument_place(self.scenario.program(), index) {
                ArgumentPlace::Memory(address) => self.mark_memory(address, part),
                ArgumentPlace::Register(reg) => {
                    let lane = |(lane, index)| {
                        Taint::<L>::wire(self.secret_byte(index), |bits| bits << (8 * lane))
                    };
                    let lanes: Vec<_> = part.enumerate().map(lane).collect();
                    let domain = self.machine.domain_mut();
                    let label = domain.labels.combine(&lanes, Spread::InPlace, u32::MAX);
                    domain.has_read_secret = true;
                    let word = domain.keep(Word {
                        secret: u32::MAX,
                        label,
                        ..Word::public(call.arguments[index])
                    });
                    *self.machine.word_mut(reg) = word;
                }
            }
        }
        Ok(())
    }

    /// Over all calls so far.
    pub fn steps(&self) -> u64 {
        self.machine.domain().steps_before
            + if self.in_call { self.machine.totals().instructions } else { 0 }
    }

    pub fn in_setup(&self) -> bool {
        self.calls_begun <= self.scenario.setup_calls
    }

    /// Since the set-up, or within it.
    pub fn steps_in_phase(&self) -> u64 {
        self.steps() - self.steps_before_phase
    }

    /// The next instruction's address, which may take beginning a call. None at the end.
    pub fn next_pc(&mut self) -> Result<Option<u32>, Stop> {
        if !self.in_call {
            let Some(call) = self.scenario.calls.get(self.calls_begun) else { return Ok(None) };
            if self.calls_begun == self.scenario.setup_calls {
                self.steps_before_phase = self.steps();
            }
            self.begin(call).map_err(Stop::Fault)?;
            (self.calls_begun, self.in_call) = (self.calls_begun + 1, true);
        }
        Ok(self.machine.pc())
    }

    /// Goes on until `last` steps are made in all, or the last call has returned.
    pub fn advance_to(&mut self, last: u64, observer: &mut impl Observer) -> Result<Status, Stop> {
        while self.next_pc()?.is_some() {
            let in_call = self.scenario.max_call_steps - self.machine.totals().instructions;
            let allowed = in_call.min(self.scenario.max_phase_steps - self.steps_in_phase());
            if self.steps() >= last {
                return Ok(Status::Running);
            }
            if allowed == 0 {
                return Err(Stop::Limit {
                    pc: self.machine.previous_pc(),
                    in_setup: self.in_setup(),
                });
            }
            let status = self.machine.advance(allowed.min(last - self.steps()), observer);
            if status.map_err(Stop::Fault)? == Status::Returned {
                self.cycles[usize::from(!self.in_setup())] += self.machine.totals().cycles;
                self.machine.domain_mut().steps_before = self.steps();
                self.in_call = false;
                if self.steps() >= last {
                    // The next call must not begin before the caller has seen this one's end.
                    let ended = self.calls_begun == self.scenario.calls.len();
                    return Ok(if ended { Status::Returned } else { Status::Running });
                }
            }
        }
        Ok(Status::Returned)
    }
}
