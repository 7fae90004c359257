//! Putting the page's files and a recording together.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::record::Recording;
use crate::text::escaped;

/// Each imports only from those before it, so without their imports they are one module.
const MODULES: &[&str] = &[
    include_str!("../page/dom.js"),
    include_str!("../page/trace.js"),
    include_str!("../page/words.js"),
    include_str!("../page/states.js"),
    include_str!("../page/board.js"),
    include_str!("../page/network.js"),
    include_str!("../page/lettering.js"),
    include_str!("../page/layout.js"),
    include_str!("../page/camera.js"),
    include_str!("../page/framing.js"),
    include_str!("../page/labels.js"),
    include_str!("../page/tree.js"),
    include_str!("../page/profile.js"),
    include_str!("../page/player.js"),
    include_str!("../page/address.js"),
    include_str!("../page/keys.js"),
    include_str!("../page/main.js"),
];

/// The recording goes in as Base64, so no label is ever seen by the HTML parser.
pub fn assemble(recording: &Recording) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    let json = serde_json::to_vec(recording).expect("a recording is numbers and text");
    let packed = packer
        .write_all(&json)
        .and_then(|()| packer.finish())
        .expect("writing to memory cannot fail");
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    include_str!("../page/index.html")
        .replacen("/* style */", include_str!("../page/style.css"), 1)
        .replacen("/* script */", &script, 1)
        .replacen("<!-- recording -->", &BASE64_STANDARD.encode(packed), 1)
        .replacen("<title></title>", &format!("<title>{}</title>", escaped(&recording.title)), 1)
}
