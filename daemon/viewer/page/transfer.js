// Maps to and from the daemon.

/** @import { AnyMap, Content } from "./kinds.js" */
/** @import { Columns, MapInfo, MapShape } from "./wire.js" */
import { ask, call, checkSize, stream } from "./api.js";
import { checkDrawable, mapFrom } from "./kinds.js";
import { joined, message, record } from "./records.js";

const CHUNK_BYTES = 2 ** 20;
const NAMES_PER_CHUNK = 500;

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @returns {Promise<{map: AnyMap, revision: string}>}
 */
export async function download(name, signal) {
  /** @type {MapShape} */
  let shape = {};
  let revision = "";
  /** @type {Columns[]} */
  const chunks = [];
  const names = [];
  for await (const { reply, columns } of stream("DownloadMap", [message({ name })], signal)) {
    if (reply.chunk.shape) {
      shape = reply.chunk.shape;
      revision = reply.revision ?? "";
      checkDrawable(shape);
    }
    chunks.push(columns);
    names.push(reply.chunk.names ?? []);
  }
  return { map: mapFrom(shape, (field) => joined(chunks, field), names.flat()), revision };
}

/**
 * @param {Content} content
 * @param {object} fields of the first message
 */
function chunksOf({ shape, lists, names = [] }, fields) {
  const records = [message({ ...fields, chunk: { shape } })];
  for (const [field, { buffer }] of Object.entries(lists)) {
    for (let at = 0; at < buffer.byteLength; at += CHUNK_BYTES) {
      records.push(record(field, new Uint8Array(buffer).subarray(at, at + CHUNK_BYTES)), message({}));
    }
  }
  for (let at = 0; at < names.length; at += NAMES_PER_CHUNK) {
    records.push(message({ chunk: { names: names.slice(at, at + NAMES_PER_CHUNK) } }));
  }
  return records;
}

/** @param {AnyMap} map */
export const upload = async (map) => (await call("UploadMap", chunksOf(map.content(), {}))).map;

/**
 * @param {Content} content
 * @param {string} name
 * @param {string | undefined} replaced the one revision that it may take the place of
 * @param {AbortSignal} signal
 */
export async function put(content, name, replaced, signal) {
  const fields = { name, replace: replaced !== undefined, expectedRevision: replaced };
  return (await call("PutMap", chunksOf(content, fields), signal)).map;
}

/**
 * A browser reports a file that it cannot read, while it sends it, as a fault of the network.
 * @param {File} file
 */
async function copyOf(file) {
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Error(
      `${file.name} cannot be read: it is a folder, or has changed since it was chosen. Choose it again.`,
    );
  }
}

/**
 * Has the daemon read files and hold the map that they make.
 * @param {File[]} files
 * @param {[string, string][]} options spelled as on the command line
 * @param {AbortSignal} [signal]
 * @returns {Promise<MapInfo>}
 */
export async function readFiles(files, options, signal) {
  checkSize(files);
  const body = new FormData();
  for (const [name, value] of options) body.append(name, value);
  for (const file of files) body.append("file", await copyOf(file));
  return ask("uploads", { method: "POST", body, signal });
}
