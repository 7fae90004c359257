//! `backtrail maze`.

use crate::harness::Folder;

fn folder_with(maze: &str) -> Folder {
    let folder = Folder::new();
    folder.write("maze", maze);
    folder
}

const RING: &str = "S..\n.#.\nE..\n";
const LONG_WAY: &str = "S**\n.#*\nE**\n";
const SHORT_WAY: &str = "S..\n*#.\nE..\n";

#[test]
fn the_default_is_a_shortest_path() {
    let folder = folder_with(RING);
    folder.run("maze maze").prints(SHORT_WAY);
    folder.run_with_input("maze - --any --format json", RING).prints("[[[0,0],[1,0],[2,0]]]\n");
    folder.run("maze maze --start 2,2").prints("...\n.#.\nE*S\n");
    folder.run("maze maze --goal 0,0 --format jsonl").prints("[[0,0]]\n");
}

#[test]
fn the_first_path_is_the_first_of_the_listing() {
    let folder = folder_with(RING);
    folder.run("maze maze --all").prints(&format!("{LONG_WAY}\n{SHORT_WAY}"));
    folder.run("maze maze --first").prints(LONG_WAY);
    folder.run("maze maze --first --checkpoint saved").prints(LONG_WAY);
    folder.run("merge saved").prints(LONG_WAY);
}

#[test]
fn paths_are_counted_whole_or_up_to_a_limit() {
    let folder = folder_with(&"0,0,0,0,0,0,0\n".repeat(7));
    folder.run("maze maze --count --memory 10M").prints("575780564\n");
    folder.run("maze maze --count --limit 10").prints("10\n");
}

#[test]
fn no_path_is_exit_one() {
    let folder = folder_with("S#E");
    for mode in ["", "--first", "--all"] {
        assert_eq!(folder.run(&format!("maze maze {mode}")).exits(1, "no solution"), "");
    }
    folder.run("maze maze --count").prints("0\n");
}

#[test]
fn a_picture_shows_one_path() {
    let folder = folder_with(RING);
    folder.run("maze maze --format png -o path.png").prints("");
    folder.run("maze path.png").is_refused("give --start");
    for flags in ["--all", "--count", "--first --shard 1/2"] {
        folder.run(&format!("maze maze --format png {flags}")).is_refused("does not apply");
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    folder_with("S.\n?E").run("maze maze").is_refused("maze:2:1: unknown character '?'");
    let folder = folder_with(RING);
    folder.run("maze maze --goal 1,1").is_refused("the goal, 1,1, is inside a wall");
    folder.run("maze maze --start 3,0").is_refused("--start: 3,0 is off");
    folder.run("maze maze --wall 0").is_refused("'#'; say what it is with --wall");
    folder.run("maze maze --goal-mark E --start-mark P --open S").is_refused("no mark \"P\"");
    folder.run("maze maze --wall # --open #").is_refused("two meanings");
}

#[test]
fn flags_name_the_symbols_and_settle_a_heading() {
    let flags = "--wall * --wall @ --open - --start-mark P --goal-mark Q";
    folder_with("Level one\nP-*\n@-Q")
        .run(&format!("maze maze {flags} --count"))
        .exits(0, "maze:1:");
    folder_with("P-*\n@-Q").run(&format!("maze maze {flags}")).prints("S*#\n#*E\n");
    let folder = folder_with("0,1\n0,0\n0,0");
    folder.run("maze maze").is_refused("--no-heading");
    folder.run("maze maze --heading --format jsonl").prints("[[0,0],[0,1],[1,1]]\n");
    folder.run("maze maze --no-heading --count").prints("2\n");
}

#[test]
fn a_checkpoint_belongs_to_one_maze_and_its_ends() {
    let folder = folder_with(RING);
    folder.run("maze maze --count --checkpoint saved").prints("2\n");
    folder.run("maze maze --count --checkpoint saved --goal 2,2").is_refused("input");
    folder.write("maze", RING.replace('#', "."));
    folder.run("maze maze --count --checkpoint saved").is_refused("input");
}
