//! Finds a shortest schedule for a job shop: `cargo run --release --example job_shop FILE`.
//!
//! The file is in the OR-Library's format. A line with the numbers of jobs and machines is followed by
//! a line for each job, which gives the machine (from 0) and the length of each of its steps. Lines
//! that start with `#` are comments.

use std::collections::BTreeMap;
use std::error::Error;

use backtrail::Watch;
use backtrail_cp::{Model, Relation, Search, Var};

/// A job's steps, each a machine and a length.
type Job = Vec<(u32, i64)>;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: job_shop FILE")?;
    let jobs = read(&std::fs::read_to_string(path)?)?;

    let mut model = Model::new();
    let horizon = jobs.iter().flatten().map(|&(_, length)| length).sum();
    let makespan = model.int(0, horizon);
    let mut machines: BTreeMap<u32, (Vec<Var>, Vec<Var>)> = BTreeMap::new();
    let mut schedule = Vec::new();
    for job in &jobs {
        let starts: Vec<_> = job.iter().map(|_| model.int(0, horizon)).collect();
        for (step, &(machine, length)) in job.iter().enumerate() {
            let next = starts.get(step + 1).copied().unwrap_or(makespan);
            model.linear(starts[step] + length, Relation::AtMost, next);
            let tasks = machines.entry(machine).or_default();
            tasks.0.push(starts[step]);
            tasks.1.push(model.constant(length));
        }
        schedule.push(starts);
    }
    for (starts, lengths) in machines.values() {
        model.no_overlap(starts, lengths);
    }
    model.minimize(makespan);

    let outcome = Search::new(&model).solve(&Watch::never())?;
    let solution = outcome.solution.ok_or("there is no schedule")?;
    for starts in schedule {
        println!("{:?}", Vec::from_iter(starts.iter().map(|&start| solution.value(start))));
    }
    println!("makespan {}, proven after {} conflicts", solution.value(makespan), outcome.conflicts);
    Ok(())
}

fn read(text: &str) -> Result<Vec<Job>, Box<dyn Error>> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let numbers: Vec<u32> =
        lines.flat_map(str::split_whitespace).map(str::parse).collect::<Result<_, _>>()?;
    match numbers[..] {
        [jobs, machines @ 1..=u32::MAX, ref steps @ ..]
            if steps.len() as u128 == 2 * u128::from(jobs) * u128::from(machines) =>
        {
            let job = |job: &[u32]| job.chunks(2).map(|step| (step[0], step[1].into())).collect();
            Ok(steps.chunks(2 * machines as usize).map(job).collect())
        }
        _ => {
            Err("expected the numbers of jobs and machines, then two numbers for each step".into())
        }
    }
}
