//! What JavaScript sees of the module.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this function.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
}

/// [`crate::run`]. A panic cannot unwind here, so it is thrown, and the module must not be used again.
#[wasm_bindgen]
pub fn run(request: &str) -> String {
    crate::run(request, report_progress)
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
