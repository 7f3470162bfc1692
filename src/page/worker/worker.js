// Starts a wasm module in a worker, and holds back requests until it listens.

/** @param {MessageEvent<{glue: string, module: WebAssembly.Module | string}>} event */
self.onmessage = async ({ data: { glue, module } }) => {
  /** @type {MessageEvent[]} */
  const early = [];
  self.onmessage = (request) => early.push(request);
  try {
    const runlens = await import(glue);
    await runlens.default({ module_or_path: module });
    for (const request of early) self.onmessage(request);
  } catch (error) {
    reportError(error);
  }
};
