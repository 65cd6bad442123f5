// A link that holds a puzzle: `#write=...` or `#play=...`, which no server ever sees.
// The rest is gzip in base64url, and gzip's checksum is what notices a damaged link.

import type { Source } from "./protocol";

/** No real puzzle is this long, and a short link could otherwise unpack to gigabytes. */
export const MOST_BYTES = 1 << 20;

export type Mode = "write" | "play";

export async function encode(mode: Mode, { text, file, index, beside }: Source): Promise<string> {
  const plain = new Blob([JSON.stringify([text, file, index, beside])]).stream();
  const packed = new Response(plain.pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${mode}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decode(code: string): Promise<Source> {
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const parts = await new Response(plain.pipeThrough(bounded())).json();
    const [text, file, index, beside = {}] = parts;
    const texts = [text, file, ...Object.values(beside)];
    if (texts.every((one) => typeof one === "string") && Number.isSafeInteger(index)) {
      return { text, file, index: Math.max(index, 0), beside: { ...beside } };
    }
  } catch {
    // Each way to fail gets the same advice.
  }
  throw new Error("This link is damaged or cut short. Ask for it again, and copy all of it.");
}

function bounded(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, onward) {
      length += chunk.length;
      if (length > 2 * MOST_BYTES) throw new Error("too long");
      onward.enqueue(chunk);
    },
  });
}
