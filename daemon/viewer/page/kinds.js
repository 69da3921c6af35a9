// The kinds of map. The rest of the page asks a map these things, and never what kind it is:
//
//   size, slotOf, placeOf       its nodes, numbered densely as "slots", from and to the daemon's terms
//   isWorld                     whether queries give positions in the world
//   width, height, x, y         where slots are drawn, in units that put neighbours about 1 apart, with y downwards
//   depth, z, layer             how many layers it has, which a slot is in, and which is shown
//   pointAt, lineThrough        a point of the daemon's line, and the line of a path, in those units
//   contains, nearest, endNear  what is at a point: the map at all, a node, and a place for an end
//   nameOf, slotNamed           places as the command spells them; -1 for a name that it lacks
//   describe, summary, credit   a node, the map and its source, in words
//   isOpen, neighbours          where an agent may be, and may step
//   rules, tools                the moves that a query may choose, and what can be drawn on it
//   needsMoreTools              whether the second row of tools opens with it
//   largestScale, Painter       the most pixels to a unit, and the class that draws it
//   content                     the map as the daemon takes it

/** @import { MapShape } from "./wire.js" */
import { costsIn } from "./cells.js";
import { Graph } from "./graph.js";
import { Grid } from "./grid.js";
import { Hexes } from "./hexes.js";
import { count } from "./numbers.js";
import { text } from "./records.js";
import { Streets } from "./streets.js";
import { Voxels } from "./voxels.js";

/** @typedef {Grid | Hexes | Voxels | Graph} AnyMap */
/** @typedef {{shape: MapShape, lists: Record<string, {buffer: ArrayBuffer}>, names?: string[]}} Content */

// What a browser's canvas holds.
const MAX_NODES = 4096 * 4096;
const MAX_SIDE = 16384;

/** @param {MapShape} shape */
export function checkDrawable({ grid, graph, voxels }) {
  const cells = grid ?? voxels;
  const nodes = cells ? cells.width * cells.height * (cells.depth ?? 1) : (graph?.nodeCount ?? 0);
  if (nodes > MAX_NODES || (cells && Math.max(cells.width, cells.height) > MAX_SIDE)) {
    throw new Error(
      `the viewer draws up to ${count(MAX_NODES)} nodes and ${count(MAX_SIDE)} cells a side; ` +
        "for this map, use 'astar solve'",
    );
  }
  if (nodes === 0) throw new Error("this map has no nodes");
  if (graph && !graph.coordinates) {
    throw new Error("this graph has no coordinates to draw it by; open it together with its file of nodes");
  }
}

/**
 * @param {MapShape} shape
 * @param {(field: string) => ArrayBuffer} list
 * @param {string[]} names
 * @returns {AnyMap}
 */
export function mapFrom({ grid, voxels, graph = {} }, list, names) {
  if (voxels) return Voxels.from(voxels, list);
  if (grid) {
    const Kind = grid.moves?.startsWith("MOVES_HEX") ? Hexes : Grid;
    return new Kind(grid, costsIn(grid, list), text(new Uint8Array(list("overlay"))));
  }
  return new (graph.streets ? Streets : Graph)(graph, list, names);
}
