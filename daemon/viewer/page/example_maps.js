// Makes the examples.

import { WALL } from "./cells.js";
import { suggestEnds } from "./ends.js";
import { Grid } from "./grid.js";
import { Hexes } from "./hexes.js";
import { DIRECTIONS } from "./overlay.js";
import { randomFrom } from "./random.js";
import { Voxels } from "./voxels.js";

const GARDEN = `
  ................................
  .....................333........
  ..###...............33333...##..
  ..###......######...35553...##..
  ................#...35553.......
  ................#....3553.......
  ......##........#.....33........
  ......##........#...............
  ................#.......#####...
  ...S............#.......#.......
  ................#.......#...G...
  ................#.......#.......
  ................#..33...#.......
  .....333........#.3553..#####...
  ....35553..######.35553.........
  ....355553.........3553.........
  .....3333...........33.....##...
  ...........................##...
  ................................`;

// Each small letter is linked to its capital.
const KEEP = `
  ..........#.............#.......
  ..........#.............#.......
  ..S.......#....#####....#...G...
  ..........#....#...#....#.......
  ....###...#....#.b.#....#.......
  ....###...#....#...#....####^###
  ..........#....##v##....#.......
  .......a..#.............#.......
  ..........#.............<.......
  ..........#...A.........<.......
  ####v######.............#.......
  ........#####>>>>>>>#####..###..
  ........#..............#...###..
  ........>>>>>>>>>>>>>>>>........
  ........<<<<<<<<<<<<<<<<....B...
  ........################........`;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} cost
 */
const filled = (width, height, cost, moves = "MOVES_EIGHT") =>
  new Grid({ width, height, moves }, new Float64Array(width * height).fill(cost));

/** @typedef {{grid: Grid | Hexes | Voxels, start: number, goal: number}} Example */

/**
 * @param {string} picture
 * @returns {Example}
 */
function drawn(picture) {
  const rows = picture.trim().split(/\s+/);
  const cells = rows.join("");
  const grid = filled(rows[0].length, rows.length, 1);
  for (const [slot, cell] of [...cells].entries()) {
    grid.costs[slot] = cell === "#" ? WALL : Number(cell) || 1;
    const arrow = DIRECTIONS.findIndex(({ sign }) => sign === cell);
    if (arrow >= 0) grid.overlay.arrows.set(slot, arrow);
    else if (/[a-z]/.test(cell))
      grid.overlay.links.set(grid.overlay.keyOf(slot, cells.indexOf(cell.toUpperCase())), 2);
  }
  return { grid, start: cells.indexOf("S"), goal: cells.indexOf("G") };
}

export const garden = () => drawn(GARDEN);
export const keep = () => drawn(KEEP);

/** @returns {Example} */
export function blank() {
  const grid = filled(41, 23, 1);
  return { grid, start: grid.nearest(8, 11), goal: grid.nearest(32, 11) };
}

/**
 * A random walk digs it, and now and then breaks through, so that there are routes to choose from.
 * @returns {Example}
 */
export function maze() {
  const grid = filled(81, 45, WALL, "MOVES_FOUR");
  const random = randomFrom(7);
  const start = grid.nearest(1, 43);
  grid.costs[start] = 1;
  for (const trail = [start]; trail.length > 0;) {
    const room = trail[trail.length - 1];
    const ways = [-1, 1, -grid.width, grid.width].filter((way) => {
      const [door, next] = [room + way, room + 2 * way];
      const isInside = grid.x(door) > 1 && grid.x(door) < grid.width - 1 && next > 0 && next < grid.size;
      return isInside && (!grid.isOpen(next) || random() < 0.03);
    });
    if (ways.length === 0) {
      trail.pop();
      continue;
    }
    const way = ways[Math.floor(random() * ways.length)];
    grid.costs[room + way] = grid.costs[room + 2 * way] = 1;
    trail.push(room + 2 * way);
  }
  return { grid, start, goal: grid.nearest(79, 1) };
}

/**
 * Land stands wherever a sum of smooth random waves is high.
 * @returns {Example}
 */
export function islands() {
  const grid = filled(1400, 800, 1);
  const random = randomFrom(11);
  const heights = new Float32Array(grid.size);
  for (let wave = 0; wave < 24; wave++) {
    const [pitch, angle, phase] = [0.016 * 1.11 ** wave, 2.4 * wave, random() * 2 * Math.PI];
    const across = Float32Array.from({ length: grid.width }, (_, x) => x * pitch * Math.cos(angle) + phase);
    const [sines, cosines] = [across.map(Math.sin), across.map(Math.cos)];
    for (let y = 0, slot = 0; y < grid.height; y++) {
      const down = y * pitch * Math.sin(angle);
      const [sine, cosine] = [Math.sin(down) * 0.9 ** wave, Math.cos(down) * 0.9 ** wave];
      for (let x = 0; x < grid.width; x++) heights[slot++] += sines[x] * cosine + cosines[x] * sine;
    }
  }
  for (let slot = 0; slot < grid.size; slot++) if (heights[slot] > 0.9) grid.costs[slot] = WALL;
  return { grid, ...suggestEnds(grid) };
}

/** @returns {Example} */
export function rocks() {
  const grid = filled(56, 32, 1, "MOVES_ANY_ANGLE");
  const random = randomFrom(5);
  const upTo = (/** @type {number} */ most) => Math.floor(random() * most);
  for (let rock = 0; rock < 34; rock++) {
    const [x, y, width, height] = [6 + upTo(40), upTo(28), 1 + upTo(5), 1 + upTo(5)];
    for (let row = y; row < y + height; row++)
      grid.costs.fill(WALL, grid.slotAt(x, row), grid.slotAt(x + width, row));
  }
  return { grid, start: grid.slotAt(2, 27), goal: grid.slotAt(53, 5) };
}

/** @returns {Example} */
export function hills() {
  const grid = new Hexes({ width: 32, height: 21, moves: "MOVES_HEX_ODD_ROWS" }, new Float64Array(32 * 21));
  for (const slot of grid.costs.keys()) {
    const [x, y] = [grid.x(slot), grid.y(slot)];
    const height = Math.sin(x * 0.55 + Math.sin(y * 0.4)) + Math.cos(y * 0.6 - x * 0.15);
    grid.costs[slot] = height > 1.2 ? WALL : height > 0.5 ? 3 : 1;
  }
  return { grid, ...suggestEnds(grid) };
}

/** @returns {Example} */
export function warehouse() {
  const grid = filled(31, 17, 1, "MOVES_FOUR");
  for (let y = 2; y < 16; y += 3) {
    for (let x = 3; x < 27; x += 9) grid.costs.fill(WALL, grid.slotAt(x, y), grid.slotAt(x + 7, y));
  }
  return { grid, start: grid.slotAt(0, 16), goal: grid.slotAt(30, 0) };
}

/**
 * Three storeys. Each has two walls across it with a door, and a hatch in its ceiling.
 * @returns {Example}
 */
export function tower() {
  const grid = new Voxels(
    { width: 24, height: 14, depth: 5, moves: "MOVES_TWENTY_SIX" },
    new Float64Array(24 * 14 * 5),
  );
  for (const slot of grid.costs.keys()) {
    const [x, y, z] = [grid.column(slot), grid.row(slot), grid.z(slot)];
    const isHatch = Math.abs(x - (z === 1 ? 20 : 3)) <= 1 && Math.abs(y - (z === 1 ? 3 : 10)) <= 1;
    const isAcross = (x === 8 || x === 15) && Math.abs(y - ((x + 4 * z) % 13)) > 1;
    grid.costs[slot] = (z % 2 === 1 ? !isHatch : isAcross) ? WALL : 1;
  }
  return { grid, start: grid.slotNamed("2,3,0"), goal: grid.slotNamed("21,11,4") };
}

/** A made-up town in OpenStreetMap's XML: rings and spokes, some of them fast or one-way. */
export function town() {
  const [rings, points, pointsPerSpoke] = [8, 96, 8];
  const idOf = (/** @type {number} */ ring, /** @type {number} */ point) => ring * points + (point % points);
  const upTo = (/** @type {number} */ count) => [...Array(count).keys()];
  const nodes = upTo(rings * points).map((at) => {
    const [ring, angle] = [1 + Math.floor(at / points), (2 * Math.PI * at) / points];
    const radius =
      0.001 * ring * (1 + 0.07 * Math.sin(3 * angle + ring / 2) + 0.03 * Math.sin(7 * angle - ring / 3));
    const bearing = angle + 0.08 * Math.sin(ring * 0.8);
    const [lon, lat] = [1.6 * radius * Math.cos(bearing), radius * Math.sin(bearing)].map((it) =>
      it.toFixed(7),
    );
    return `<node id="${points + at}" lon="${lon}" lat="${lat}"/>`;
  });
  const ways = [
    ...upTo(rings).map((ring) => ({
      ids: upTo(points + 1).map((point) => idOf(ring + 1, point)),
      tags: { highway: ring === 5 ? "primary" : "residential", oneway: ring < 2 ? "yes" : "no" },
    })),
    ...upTo(points / pointsPerSpoke).map((spoke) => ({
      ids: upTo(rings)
        .slice(spoke % 3 ? 2 : 0)
        .map((ring) => idOf(ring + 1, spoke * pointsPerSpoke)),
      tags: { highway: spoke % 3 ? "residential" : "secondary" },
    })),
  ].map(({ ids, tags }, at) => {
    const parts = [
      ...ids.map((id) => `<nd ref="${id}"/>`),
      ...Object.entries(tags).map(([k, v]) => `<tag k="${k}" v="${v}"/>`),
    ];
    return `<way id="${at + 1}">${parts.join("")}</way>`;
  });
  return new File([`<osm version="0.6">\n${[...nodes, ...ways].join("\n")}\n</osm>\n`], "town.osm");
}
