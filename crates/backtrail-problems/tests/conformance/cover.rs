use backtrail::Problem;
use backtrail_problems::Format;
use backtrail_problems::cover::{self, Covering, Instance};

use crate::harness::{conforms, prints_alike};

const ROTA: &str = include_str!("../../../../examples/cover/rota.dlx");

#[test]
fn coverings_conform() {
    let langford = include_str!("../../../../examples/cover/langford.dlx");
    let cases =
        [(langford, 52), (ROTA, 24), ("0:2|a 0:1|b\na\na b\nb\na", 11), ("a\na", 1), ("a", 0)];
    for (text, count) in cases {
        assert_eq!(conforms(&Covering::new(&Instance::from_dlx(text).unwrap())), count);
    }
}

#[test]
fn options_are_printed_alike() {
    let instance = Instance::from_dlx(ROTA).unwrap();
    prints_alike(&Covering::new(&instance), &|state: &Covering, out: &mut Vec<u8>| {
        cover::write(Format::Text, &instance, &state.solution(), out);
    });
}
