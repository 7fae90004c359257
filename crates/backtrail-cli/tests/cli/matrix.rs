//! Every searching command, with every shared flag.

use crate::graph::complete;
use crate::harness::{Folder, run, sorted_lines};

const COMMANDS: [(&str, usize); 15] = [
    ("queens 7", 40),
    ("permute a b c d", 24),
    ("combine -k 2 a b c d e", 10),
    ("subsets a b c d", 16),
    ("sudoku 1..4............", 24),
    ("knight 3x7", 104),
    ("maze maze", 12),
    ("graph paths k5 --from 0 --to 4", 16),
    ("graph paths k5 --hamiltonian --from 0", 24),
    ("graph cycles k5", 37),
    ("graph cycles k5 --hamiltonian", 12),
    ("graph colour ring -k 3", 30),
    ("graph cliques ring", 5),
    ("cover cover", 7),
    ("solve model", 10),
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("maze", "S..\n...\n..E\n");
    folder.write("k5", complete(5));
    folder.write("ring", "a b\nb c\nc d\nd e\ne a\n");
    folder.write("cover", "0:2|a\na\na\na");
    folder
        .write("model", "constraints = ['x < y']\nvariables = { x = 'range(5)', y = 'range(5)' }");
    folder
}

#[test]
fn modes_agree_with_the_listing() {
    for (command, count) in COMMANDS {
        let folder = folder();
        let with = |flags: &str| folder.run(&format!("{command} {flags}"));
        let all = with("--all --format jsonl -j 1").answer();
        let lines: Vec<_> = all.split_inclusive('\n').collect();
        assert_eq!(lines.len(), count, "{command}");

        with("--count").prints(&format!("{count}\n"));
        with("--count --limit 3").prints("3\n");
        with("--first --format jsonl").prints(lines[0]);
        with("--limit 3 --format jsonl -j 3").prints(&lines[..3].concat());
        with("--all --format json").prints(&format!("[{}]\n", all.trim_end().replace('\n', ",")));
        assert!(lines.contains(&&*with("--any --format jsonl").answer()), "{command}");
        assert_eq!(
            sorted_lines(&with("--unordered --format jsonl -j 3").answer()),
            sorted_lines(&all)
        );
        with("--all --format jsonl -o out --timeout 1h --stats --trace page").exits(0, "time: ");
        assert!(folder.read("out") == all && folder.read("page").contains("<canvas"));
        assert!(with("--all --estimate --format json").answer().contains("\"nodes\""));
    }
}

#[test]
fn limits_checkpoints_and_shards_keep_the_answer() {
    for (command, count) in COMMANDS {
        let folder = folder();
        let with = |flags: &str| folder.run(&format!("{command} {flags}"));
        for mode in ["--count", "--first"] {
            let whole = with(mode).answer();
            with(&format!("{mode} --max-nodes 0 --checkpoint x{mode}")).exits(3, "node limit");
            with(&format!("{mode} --checkpoint x{mode} --checkpoint-every 1s")).prints(&whole);
            for shard in 1..=2 {
                let _may_have_none =
                    with(&format!("{mode} --shard {shard}/2 --checkpoint {shard}{mode}"));
            }
            folder.run(&format!("merge 1{mode} 2{mode}")).prints(&whole);
            assert!(mode == "--first" || whole == format!("{count}\n"));
        }
        with("--first --count").is_refused("cannot be used with");
    }
}

#[test]
fn every_help_has_examples() {
    let commands = COMMANDS.map(|(command, _)| command.split(' ').next().unwrap());
    for command in
        commands.into_iter().chain(["", "merge", "completions", "graph paths", "graph color"])
    {
        assert!(run(&format!("{command} --help")).answer().contains("Examples:\n  backtrail "));
    }
    run("--version").prints(concat!("backtrail ", env!("CARGO_PKG_VERSION"), "\n"));
}
