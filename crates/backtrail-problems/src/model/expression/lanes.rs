//! Running a program on many assignments at once, one to a lane.
//!
//! A few variables run through all their combinations, and the rest are fixed. What depends on the
//! fixed ones alone is computed once, not in every lane. The loops are plain, and the compiler
//! turns them into vector code for each instruction set.

use super::Comparison::*;
use super::Operator::*;
use super::arithmetic::floor_and_remainder;
use super::program::{Action, Floats, Program, Step};
use super::sum::rounding_error;
use crate::Simd;
use crate::simd::{Isa, Kernel, LANES, Line};

/// Columns are padded to a multiple of this, so that the loops have no remainder.
const ROUND: usize = 32;

/// A variable that runs through its values, moving on once in every `stride` lanes.
#[derive(Clone, Copy)]
pub struct Axis {
    pub variable: usize,
    pub stride: usize,
    pub len: usize,
}

/// The assignments to try.
pub struct Window<'a> {
    pub axes: &'a [Axis],
    /// The position of each variable that is not an axis.
    pub positions: &'a [u64],
    /// The first lane, which is 0 unless there is only one axis.
    pub start: usize,
    pub lanes: usize,
}

/// The memory that programs run in.
#[derive(Clone, Default)]
pub struct Registers {
    all: Vec<Register>,
}

#[derive(Clone, Default)]
struct Register {
    /// The value of every lane, if the column is not in use.
    uniform: Option<f64>,
    column: Vec<f64>,
}

impl Program {
    /// Sets a bit of `holds` for each lane whose value is true, and clears the others.
    pub fn run(
        &self,
        simd: Simd,
        window: Window<'_>,
        registers: &mut Registers,
        holds: &mut [u64],
    ) {
        if registers.all.len() < self.registers {
            registers.all.resize(self.registers, Register::default());
        }
        simd.run(Run { steps: &self.steps, window, registers: &mut registers.all, holds });
    }
}

struct Run<'a> {
    steps: &'a [Step],
    window: Window<'a>,
    registers: &'a mut [Register],
    holds: &'a mut [u64],
}

impl Kernel for Run<'_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        isa.enable(
            #[inline(always)]
            || self.run_steps(),
        );
    }
}

impl Run<'_> {
    #[inline(always)]
    fn run_steps(self) {
        let Self { steps, window, registers, holds } = self;
        let width = window.lanes.next_multiple_of(ROUND);
        for step in steps {
            match *step {
                Step::Constant { to, value } => registers[to].uniform = Some(value),
                Step::Load { to, variable, ref floats } => {
                    registers[to].load(variable, floats, &window)
                }
                Step::Apply { action, to, from } => {
                    let [to, from] = registers.get_disjoint_mut([to, from]).expect("two registers");
                    apply(action, to, from, width);
                }
            }
        }
        holds.fill(0);
        for (part, lanes) in registers[0].column(width).chunks_exact(ROUND).enumerate() {
            let mut bits = 0;
            for (lane, value) in lanes.iter().enumerate() {
                bits |= u64::from(value.abs() > 0.0) << lane;
            }
            holds[part * ROUND / 64] |= bits << (part * ROUND % 64);
        }
        holds[(window.lanes - 1) / 64] &= u64::MAX >> (window.lanes.wrapping_neg() % 64);
    }
}

impl Register {
    /// The first `width` lanes, written out if they were uniform.
    #[inline(always)]
    fn column(&mut self, width: usize) -> &mut [f64] {
        if self.column.len() < width + LANES {
            self.column.resize(width + LANES, 0.0);
        }
        // A vector that lies across two cache lines takes twice as long to load or store.
        let start =
            self.column.as_ptr().addr().wrapping_neg() % size_of::<Line>() / size_of::<f64>();
        let column = &mut self.column[start..start + width];
        if let Some(value) = self.uniform.take() {
            column.fill(value);
        }
        column
    }

    #[inline(always)]
    fn load(&mut self, variable: usize, floats: &Floats, window: &Window<'_>) {
        let float = |position: usize| match floats {
            Floats::Range { first, step } => first + step * f64::from(position as i32),
            Floats::List(floats) => floats[position],
        };
        let Some(axis) = window.axes.iter().find(|axis| axis.variable == variable) else {
            self.uniform = Some(float(window.positions[variable] as usize));
            return;
        };
        self.uniform = None;
        let column = &mut self.column(window.lanes.next_multiple_of(ROUND))[..window.lanes];
        let mut done = column.len().min(axis.stride * axis.len);
        if axis.stride == 1 {
            for (lane, value) in column[..done].iter_mut().enumerate() {
                *value = float(window.start + lane);
            }
        } else {
            for (position, run) in column[..done].chunks_mut(axis.stride).enumerate() {
                run.fill(float(position));
            }
        }
        while done < column.len() {
            column.copy_within(..done.min(column.len() - done), done);
            done *= 2;
        }
    }
}

#[inline(always)]
fn apply(action: Action, to: &mut Register, from: &mut Register, width: usize) {
    macro_rules! each {
        (|$a:pat_param, $b:pat_param| $result:expr) => {
            combine(
                to,
                from,
                width,
                #[inline(always)]
                |$a: f64, $b: f64| $result,
            )
        };
    }
    // For the operations that would not pass a NaN on by themselves.
    macro_rules! each_defined {
        (|$a:ident, $b:ident| $result:expr) => {
            each!(|$a, $b| if $a.is_nan() | $b.is_nan() { f64::NAN } else { $result })
        };
    }
    let (truth, divisor) =
        (|holds| if holds { 1.0 } else { 0.0 }, |b| if b == 0.0 { f64::NAN } else { b });
    match action {
        Action::OnIntegers(operator) | Action::OnFloats(operator) => {
            let is_whole = matches!(action, Action::OnIntegers(_));
            match operator {
                Add => each!(|a, b| a + b),
                Subtract => each!(|a, b| a - b),
                Multiply => each!(|a, b| a * b),
                Divide => each!(|a, b| a / divisor(b)),
                FloorDivide if is_whole => each!(|a, b| (a / divisor(b)).floor()),
                Remainder if is_whole => each!(|a, b| a - b * (a / divisor(b)).floor()),
                FloorDivide => each!(|a, b| floor_and_remainder(a, b).0),
                Remainder => each!(|a, b| floor_and_remainder(a, b).1),
                Power if is_whole => each_defined!(|a, b| whole_power(a, b)),
                Power => {
                    each_defined!(|a, b| if a == 0.0 && b < 0.0 { f64::NAN } else { a.powf(b) })
                }
                BitAnd => each_defined!(|a, b| (a as i64 & b as i64) as f64),
                BitOr => each_defined!(|a, b| (a as i64 | b as i64) as f64),
                BitXor => each_defined!(|a, b| (a as i64 ^ b as i64) as f64),
                ShiftLeft => each_defined!(|a, b| ((a as i64) << (b as u32).min(63)) as f64),
                ShiftRight => each_defined!(|a, b| (a as i64 >> (b as u32).min(63)) as f64),
                Min => each_defined!(|a, b| if b < a { b } else { a }),
                Max => each_defined!(|a, b| if b > a { b } else { a }),
            }
        }
        Action::Compare(Equal) => each_defined!(|a, b| truth(a == b)),
        Action::Compare(Unequal) => each_defined!(|a, b| truth(a != b)),
        Action::Compare(Less) => each_defined!(|a, b| truth(a < b)),
        Action::Compare(AtMost) => each_defined!(|a, b| truth(a <= b)),
        Action::Compare(Greater) => each_defined!(|a, b| truth(a > b)),
        Action::Compare(AtLeast) => each_defined!(|a, b| truth(a >= b)),
        Action::RoundingError => each!(|a, b| rounding_error(a, b)),
        Action::Copy => {
            to.uniform = Some(0.0);
            each!(|_, b| b);
        }
        Action::Abs => each!(|a, _| a.abs()),
        Action::And => each!(|a, b| if a.abs() > 0.0 { b } else { a }),
        Action::Or => each!(|a, b| if a == 0.0 { b } else { a }),
        Action::Gate(true) => each!(|a, b| if b.abs() > 0.0 { a } else { b }),
        Action::Gate(false) => each!(|a, b| if b == 0.0 { a } else { b * 0.0 }),
    }
}

#[inline(always)]
fn combine(to: &mut Register, from: &mut Register, width: usize, action: impl Fn(f64, f64) -> f64) {
    match (to.uniform, from.uniform) {
        (Some(a), Some(b)) => to.uniform = Some(action(a, b)),
        (None, Some(b)) => {
            for a in to.column(width) {
                *a = action(*a, b);
            }
        }
        (_, None) => {
            for (a, b) in to.column(width).iter_mut().zip(from.column(width)) {
                *a = action(*a, *b);
            }
        }
    }
}

/// Past 63, only -1, 0 and 1 have powers that fit, and those depend on the parity alone.
#[inline(always)]
fn whole_power(base: f64, exponent: f64) -> f64 {
    let exponent = exponent as u64;
    (base as i64).wrapping_pow(exponent.min(64 + exponent % 2) as u32) as f64
}
