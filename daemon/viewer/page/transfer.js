// Maps to and from the daemon.

/** @import { Columns, MapInfo, MapShape } from "./wire.js" */
import { ask, call, checkSize, stream } from "./api.js";
import { Graph } from "./graph.js";
import { Grid, WALL } from "./grid.js";
import { count } from "./numbers.js";
import { message, record } from "./records.js";

/** @typedef {Grid | Graph} AnyMap */

// What a browser's canvas holds.
const MAX_NODES = 4096 * 4096;
const MAX_SIDE = 16384;
const CHUNK_BYTES = 2 ** 20;
const NAMES_PER_CHUNK = 500;

/** @param {MapShape} shape */
function checkDrawable({ grid, graph, voxels }) {
  if (voxels) throw new Error("the viewer does not draw voxels; for this map, use 'astar solve'");
  if (grid?.moves?.startsWith("MOVES_HEX")) {
    throw new Error("the viewer does not draw hexes; for this map, use 'astar solve --picture'");
  }
  const nodes = grid ? grid.width * grid.height : (graph?.nodeCount ?? 0);
  if (nodes > MAX_NODES || (grid && Math.max(grid.width, grid.height) > MAX_SIDE)) {
    throw new Error(
      `the viewer draws up to ${count(MAX_NODES)} nodes and ${count(MAX_SIDE)} cells a side; ` +
        "for this map, use 'astar solve --picture'",
    );
  }
  if (nodes === 0) throw new Error("this map has no nodes");
  if (graph && !graph.coordinates) {
    throw new Error("this graph has no coordinates to draw it by; open it together with its file of nodes");
  }
}

/**
 * @param {Columns[]} chunks
 * @param {string} field
 */
function join(chunks, field) {
  const parts = chunks.map((chunk) => new Uint8Array(chunk[field] ?? new ArrayBuffer(0)));
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole.buffer;
}

/** @param {Uint8Array} walls */
function costsOf(walls) {
  const costs = new Float64Array(walls.length);
  for (let slot = 0; slot < walls.length; slot++) costs[slot] = walls[slot] ? WALL : 1;
  return costs;
}

/**
 * @param {Float64Array} costs
 * @returns {Uint8Array<ArrayBuffer> | undefined} nothing if some cell has a cost of its own
 */
function wallsOf(costs) {
  const walls = new Uint8Array(costs.length);
  for (let slot = 0; slot < costs.length; slot++) {
    if (costs[slot] === WALL) walls[slot] = 1;
    else if (costs[slot] !== 1) return undefined;
  }
  return walls;
}

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @returns {Promise<{map: AnyMap, revision: string}>}
 */
export async function download(name, signal) {
  /** @type {MapShape} */
  let shape = {};
  let revision = "";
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
  if (shape.grid) {
    const costs = shape.grid.weighted
      ? new Float64Array(join(chunks, "costs"))
      : costsOf(new Uint8Array(join(chunks, "walls")));
    return { map: new Grid(shape.grid, costs), revision };
  }
  const lists = {
    xs: new Float64Array(join(chunks, "xs")),
    ys: new Float64Array(join(chunks, "ys")),
    tails: new Uint32Array(join(chunks, "tails")),
    heads: new Uint32Array(join(chunks, "heads")),
    weights: new Float64Array(join(chunks, "weights")),
    removedNodes: new Uint32Array(join(chunks, "removedNodes")),
    removedArcs: new Uint32Array(join(chunks, "removedArcs")),
  };
  return { map: new Graph(shape.graph ?? {}, lists, names.flat()), revision };
}

/**
 * @param {AnyMap} map
 * @returns {{shape: MapShape, lists: Record<string, {buffer: ArrayBuffer}>, names: string[]}}
 */
function contentOf(map) {
  if (map instanceof Graph) return { shape: { graph: map.shape }, lists: map.lists, names: map.names };
  const walls = wallsOf(map.costs);
  const shape = { grid: { ...map.shape, moves: map.moves, weighted: !walls } };
  return { shape, lists: walls ? { walls } : { costs: map.costs }, names: [] };
}

/**
 * @param {AnyMap} map
 * @param {object} fields of the first message
 */
function chunksOf(map, fields) {
  const { shape, lists, names } = contentOf(map);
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
export const upload = async (map) => (await call("UploadMap", chunksOf(map, {}))).map;

/**
 * @param {AnyMap} map
 * @param {string} name
 * @param {string | undefined} replaced the one revision that it may take the place of
 * @param {AbortSignal} signal
 */
export async function put(map, name, replaced, signal) {
  const fields = { name, replace: replaced !== undefined, expectedRevision: replaced };
  return (await call("PutMap", chunksOf(map, fields), signal)).map;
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
 * @param {AbortSignal} signal
 * @returns {Promise<MapInfo>}
 */
export async function readFiles(files, options, signal) {
  checkSize(files);
  const body = new FormData();
  for (const [name, value] of options) body.append(name, value);
  for (const file of files) body.append("file", await copyOf(file));
  return ask("uploads", { method: "POST", body, signal });
}
