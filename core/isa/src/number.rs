//! Chooses between decimal and hex for a printed constant.

use std::fmt;

pub(crate) struct Number {
    value: i64,
    hex: bool,
}

impl Number {
    /// A pattern of bits, such as a mask: hex unless it is a single digit.
    pub(crate) fn bits(value: u32) -> Number {
        Number { value: value.into(), hex: value > 9 }
    }

    /// A quantity: decimal unless it is big.
    pub(crate) fn count(value: i64) -> Number {
        Number { value, hex: value > 4095 }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.hex { write!(f, "{:#x}", self.value) } else { write!(f, "{}", self.value) }
    }
}
