//! Ctrl-C and SIGTERM.

use std::io::Read;
use std::process::Command;

use crate::harness::{ENDLESS, Folder, Running, assert_same_text, wait_until};

const SIGNALS: [&str; 2] = ["INT", "TERM"];

/// Far more than a pipe and the threads' buffers hold, so it cannot end while nobody reads.
const LONG_LISTING: &str = "permute 0 1 2 3 4 5 6 7 8 9 --limit 1000000 -j 2";

fn send(signal: &str, running: &Running) {
    let kill = format!("kill -s {signal} {}", running.child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Waits for the first byte of output, by which time the signals are being handled.
fn first_byte(running: &mut Running) -> char {
    let mut byte = [0];
    running.child.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
    char::from(byte[0])
}

#[test]
fn a_signal_saves_a_count_and_prints_no_answer() {
    for signal in SIGNALS {
        let (folder, line) = (Folder::new(), format!("{ENDLESS} --checkpoint state"));
        let running = folder.start(&format!("{line} --checkpoint-every 5ms"));
        wait_until(|| folder.saved_nodes("state") > 0);
        send(signal, &running);
        assert_eq!(running.finish().exits(130, "interrupted; run the same command"), "");

        let nodes = folder.saved_nodes("state");
        folder.run(&format!("{line} --max-nodes 100 -j 1")).exits(3, "node limit");
        assert!(folder.saved_nodes("state") > nodes);
    }
}

#[test]
fn an_interrupted_pipe_resumes_with_nothing_lost_or_repeated() {
    let whole = Folder::new().run(LONG_LISTING).answer();
    for signal in SIGNALS {
        let (folder, line) = (Folder::new(), format!("{LONG_LISTING} --checkpoint state"));
        let mut running = folder.start(&line);
        let mut printed = first_byte(&mut running).to_string();
        send(signal, &running);
        printed += running.finish().exits(130, "interrupted");
        printed += folder.run(&line).exits(0, "the listing is complete: 1000000 solutions");
        assert_same_text(&printed, &whole, signal);
    }
}

#[test]
fn a_signal_ends_a_run_that_waits_on_its_reader() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let mut running = folder.start(LONG_LISTING);
        first_byte(&mut running);
        send(signal, &running);
        wait_until(|| running.child.try_wait().unwrap().is_some());
        assert_eq!(running.finish().code, Some(130));
    }
}
