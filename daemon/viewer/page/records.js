// The bridge's wire format: see records.h.

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} WireRecord */

const HEADER_BYTES = 8;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function record(name, content) {
  const label = new TextEncoder().encode(name);
  const body = new Blob([content]);
  return new Blob([Uint32Array.of(label.length, body.size), label, body]);
}

/** @param {object} fields a gRPC message in its JSON form */
export const message = (fields) => record("message", JSON.stringify(fields));

/**
 * One list, from its pieces in several messages.
 * @param {import("./wire.js").Columns[]} chunks
 * @param {string} field
 */
export function joined(chunks, field) {
  const parts = chunks.map((chunk) => new Uint8Array(chunk[field] ?? new ArrayBuffer(0)));
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole.buffer;
}

/** @param {Uint8Array} bytes */
export const text = (bytes) => new TextDecoder().decode(bytes);

/**
 * Each record gets a buffer of its own, so that it can be viewed as any kind of array.
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {AsyncGenerator<WireRecord>}
 */
export async function* readRecords(stream) {
  const reader = stream.getReader();
  /** @type {Uint8Array} */
  let piece = new Uint8Array();

  /** @param {number} size */
  async function take(size) {
    const bytes = new Uint8Array(size);
    for (let filled = 0; filled < size;) {
      if (piece.length === 0) {
        const next = await reader.read();
        if (next.done) throw new TypeError("the reply was cut short");
        piece = next.value;
      }
      const part = piece.subarray(0, size - filled);
      bytes.set(part, filled);
      filled += part.length;
      piece = piece.subarray(part.length);
    }
    return bytes;
  }

  try {
    for (;;) {
      const [nameSize, size] = new Uint32Array((await take(HEADER_BYTES)).buffer);
      yield { name: text(await take(nameSize)), bytes: await take(size) };
    }
  } finally {
    reader.cancel().catch(() => {}); // it has failed already, and said why
  }
}
