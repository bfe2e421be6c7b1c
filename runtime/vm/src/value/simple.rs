//! Vectors, colours and object handles.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    ops::{Add, Mul, Sub},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A point or direction in pixels, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// Red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Color(pub [u8; 4]);

/// A handle to an object, or none. It is safe to keep after the object is gone, and across a save.
///
/// Handles compare, hash, print and serialise by the object's creation serial.
#[derive(Clone, Copy, Default)]
pub struct Object(pub(crate) u64);

impl Vec2 {
    /// The vector with these components.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its length.
    #[inline]
    pub fn length(self) -> f64 {
        crate::opcodes::Binary::Magnitude.apply(self.x.to_bits(), self.y.to_bits()).map_or(0.0, f64::from_bits)
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

impl Object {
    /// No object.
    pub const NONE: Self = Self(0);
    /// The low bits hint at the object's slot. The serial above them is its identity.
    pub(crate) const SLOT_BITS: u32 = 24;
    /// The hint of a handle that came from a save. No object has this slot.
    pub(crate) const NO_SLOT: usize = (1 << Self::SLOT_BITS) - 1;

    /// The order of its creation, from 1. None has 0.
    #[inline]
    pub const fn serial(self) -> u64 {
        self.0 >> Self::SLOT_BITS
    }

    /// Whether it is [`Object::NONE`]. A handle to an object that is gone is not.
    #[inline]
    pub const fn is_none(self) -> bool {
        self.serial() == 0
    }

    /// A small number that no other existing object has, for a host's own tables.
    ///
    /// A handle that was deserialised has none until [`Machine::refresh`](crate::Machine::refresh) has seen it.
    #[inline]
    pub const fn slot(self) -> usize {
        self.0 as usize & Self::NO_SLOT
    }

    pub(crate) const fn new(serial: u64, slot: usize) -> Self {
        Self(serial << Self::SLOT_BITS | slot as u64)
    }

    pub(crate) const fn from_serial(serial: u64) -> Self {
        if serial == 0 { Self::NONE } else { Self::new(serial, Self::NO_SLOT) }
    }
}

impl PartialEq for Object {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.serial() == other.serial()
    }
}

impl Eq for Object {}

impl Ord for Object {
    fn cmp(&self, other: &Self) -> Ordering {
        self.serial().cmp(&other.serial())
    }
}

impl PartialOrd for Object {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial().hash(state);
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_none() { f.write_str("none") } else { write!(f, "#{}", self.serial()) }
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.serial().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u64::deserialize(from).map(Self::from_serial)
    }
}
