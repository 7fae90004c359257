//! Writes the exact cover problem of Langford pairs.
//!
//! `cargo run -p backtrail-examples --example langford -- 11`

use std::error::Error;

fn problem(pairs: usize) -> String {
    let numbers = (1..=pairs).map(|number| number.to_string());
    let items: Vec<_> = numbers.chain((1..=2 * pairs).map(|seat| format!("seat{seat}"))).collect();
    let mut text =
        format!("| Seat each of 1 to {pairs} twice, with k seats between the two k's.\n");
    text += &items.join(" ");
    for number in 1..=pairs {
        for (left, right) in (1..).zip(number + 2..=2 * pairs) {
            text += &format!("\n{number} seat{left} seat{right}");
        }
    }
    text + "\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", problem(std::env::args().nth(1).ok_or("give the number of pairs")?.parse()?));
    Ok(())
}

#[test]
fn it_writes_the_example() {
    assert!(problem(7).lines().eq(include_str!("langford.dlx").lines()));
}
