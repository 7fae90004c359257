mod overhead;
mod race;
fn main() {
    overhead::run();
}
