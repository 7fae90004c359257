// Answers one request. The module's bindings, which declare `wasm_bindgen`, are put before this script.

Object.assign(globalThis, {
  /** @param {number} share */
  reportProgress: (share) => postMessage({ share }),
});

addEventListener("message", async ({ data: { module, request } }) => {
  try {
    await wasm_bindgen({ module_or_path: module });
    postMessage({ reply: JSON.parse(wasm_bindgen.run(JSON.stringify(request))) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});
