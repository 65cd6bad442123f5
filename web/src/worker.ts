// Runs the library. The first message is the compiled module, and each later one is a request.
// Each is answered, with null if it failed.

interface Exports {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  answer(): number;
  answer_length(): number;
}

let library: Exports | undefined;

function ask({ memory, request_buffer, answer, answer_length }: Exports, request: string): string {
  const bytes = new TextEncoder().encode(request);
  // Each call may grow the memory, which detaches any view that was taken before it.
  const input = request_buffer(bytes.length) >>> 0;
  new Uint8Array(memory.buffer, input, bytes.length).set(bytes);
  const output = answer() >>> 0;
  return new TextDecoder().decode(new Uint8Array(memory.buffer, output, answer_length()));
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  try {
    if (typeof data === "string") {
      self.postMessage(library ? ask(library, data) : null);
    } else {
      library = (await WebAssembly.instantiate(data)).exports as unknown as Exports;
      self.postMessage("ready");
    }
  } catch {
    self.postMessage(null);
  }
};
