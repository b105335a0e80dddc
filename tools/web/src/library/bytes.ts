// Text, base64 and raw deflate.
import type { Bytes } from "./calls";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const bytesOf = (data: string | Bytes): Bytes =>
  typeof data === "string" ? encoder.encode(data) : data;

export const textOf = (...pieces: Uint8Array[]): string =>
  pieces.map((piece) => decoder.decode(piece)).join("");

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export const toBase64 = (bytes: Bytes): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

const collect = async (stream: ReadableStream) =>
  new Uint8Array(await new Response(stream).arrayBuffer());

// Not from a Blob, whose bytes take a trip through the browser's own process.
const streamOf = (bytes: Bytes) =>
  new ReadableStream<Bytes>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 4096) stream.enqueue(bytes.subarray(at, at + 4096));
      stream.close();
    },
  });

export const deflate = (bytes: Bytes): Promise<Bytes> =>
  collect(streamOf(bytes).pipeThrough(new CompressionStream("deflate-raw")));

/** Undefined as soon as it passes `most` bytes. Throws if the bytes are damaged. */
export async function inflate(bytes: Bytes, most = Infinity): Promise<Bytes | undefined> {
  let size = 0;
  const guard = new TransformStream<Bytes, Bytes>({
    transform(piece, stream) {
      size += piece.length;
      if (size > most) stream.terminate();
      else stream.enqueue(piece);
    },
  });
  const whole = await collect(
    streamOf(bytes).pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(guard),
  );
  return size > most ? undefined : whole;
}

/** One of the parts that bundle.mjs packs into the page. */
export async function unpack(part: "module" | "licences"): Promise<Bytes> {
  const packed = document.getElementById(`packed-${part}`)?.textContent ?? "";
  return (await inflate(fromBase64(packed))) as Bytes;
}
