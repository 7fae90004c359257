//! Points of the plane, which also serve as complex numbers.
//!
//! Angles are handled through square roots alone, which every machine rounds alike.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The point at distance 1 in its direction. The origin counts as lying to the right.
    pub fn direction(self) -> Self {
        if self.length() < 1e-9 { Self { x: 1.0, y: 0.0 } } else { self * (1.0 / self.length()) }
    }

    /// The complex product, which adds their angles.
    pub fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.x * other.y + self.y * other.x }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn squared(self) -> Self {
        self.times(self)
    }

    /// The direction with half its angle.
    pub fn half_angle(self) -> Self {
        let cosine = self.direction().x.clamp(-1.0, 1.0);
        Self { x: (0.5 + cosine / 2.0).sqrt(), y: (0.5 - cosine / 2.0).sqrt().copysign(self.y) }
    }

    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y) }
    }

    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y) }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
