/** The bindings of crates/backtrail-web/src/browser.rs. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  run(request: string): string;
};
