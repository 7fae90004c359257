use backtrail::{Printer, Problem};
use backtrail_problems::Format;
use backtrail_problems::queens::{BoardPrinter, Order, Queens, write};

use crate::{empty, walk};

fn written(format: Format, columns: &[usize]) -> String {
    let mut out = Vec::new();
    write(format, columns, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn each_format_has_its_documented_shape() {
    assert_eq!(written(Format::Text, &[1, 3, 0, 2]), ".Q..\n...Q\nQ...\n..Q.\n");
    assert_eq!(written(Format::Json, &[1, 3, 0, 2]), r#"[".Q..","...Q","Q...","..Q."]"#);
    assert_eq!(written(Format::Columns, &[1, 3, 0, 2]), "1 3 0 2\n");
    assert_eq!(written(Format::Csv, &[1, 3, 0, 2]), "1,3,0,2\n");
}

#[test]
fn the_empty_solution_has_no_rows() {
    assert_eq!(written(Format::Text, &[]), "");
    assert_eq!(written(Format::Json, &[]), "[]");
    assert_eq!(written(Format::Columns, &[]), "\n");
}

#[test]
fn a_printer_appends_what_a_writer_writes() {
    for format in [Format::Text, Format::Json, Format::Columns, Format::Csv] {
        let mut printer = BoardPrinter::new(format);
        let (mut printed, mut expected) = (Vec::new(), String::new());
        for (size, order) in
            [0, 1, 4, 11, 6].into_iter().zip([Order::Rows, Order::Columns].repeat(3))
        {
            walk(&mut Queens::new(&empty(size), order).unwrap(), &mut |solved| {
                printer.print(solved, &mut printed);
                expected += &written(format, &solved.solution());
                true
            });
        }
        assert_eq!(printed, expected.as_bytes());
    }
}

#[test]
fn running_out_of_room_is_an_error() {
    assert!(write(Format::Text, &[1, 3, 0, 2], &mut [0; 19][..]).is_err());
}
