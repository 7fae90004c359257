//! Writes a staff rota as exact cover, with multiplicities and colours.
//!
//! `cargo run -p backtrail-examples --example rota -- 5`

use std::error::Error;

const DAYS: [&str; 3] = ["Fri", "Sat", "Sun"];
const SHIFTS: [(&str, usize); 2] = [("early", 1), ("late", 2)];

fn problem(workers: usize) -> String {
    let workers = || (1..=workers).map(|number| format!("worker{number}"));
    let shifts =
        || DAYS.into_iter().flat_map(|day| SHIFTS.map(|(shift, staff)| (day, shift, staff)));

    let mut text = "| An early shift needs one worker, and a late shift two.\n\
                    | A worker does two or three shifts, all early or all late.\n"
        .to_owned();
    text.extend(shifts().map(|(day, shift, staff)| format!("{staff}|{day}-{shift} ")));
    text.extend(workers().map(|worker| format!("2:3|{worker} ")));
    text += "|";
    text.extend(workers().map(|worker| format!(" {worker}-hours")));
    for (day, shift, _) in shifts() {
        text.extend(
            workers().map(|worker| format!("\n{day}-{shift} {worker} {worker}-hours:{shift}")),
        );
    }
    text + "\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", problem(std::env::args().nth(1).ok_or("give the number of workers")?.parse()?));
    Ok(())
}

#[test]
fn it_writes_the_example() {
    assert!(problem(4).lines().eq(include_str!("rota.dlx").lines()));
}
