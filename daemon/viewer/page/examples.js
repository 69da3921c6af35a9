// Maps to try before there is one of your own.

import { Board } from "./board.js";
import { suggestEnds } from "./ends.js";
import { Grid, WALL } from "./grid.js";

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

/** @param {number} seed */
function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} cost
 */
const filled = (width, height, cost, moves = "MOVES_EIGHT") =>
  new Grid({ width, height, moves }, new Float64Array(width * height).fill(cost));

/** @typedef {{grid: Grid, start: number, goal: number}} Example */

/** @returns {Example} */
function garden() {
  const rows = GARDEN.trim().split(/\s+/);
  const cells = rows.join("");
  const grid = filled(rows[0].length, rows.length, 1);
  grid.costs.set([...cells].map((cell) => (cell === "#" ? WALL : Number(cell) || 1)));
  return { grid, start: cells.indexOf("S"), goal: cells.indexOf("G") };
}

/** @returns {Example} */
function blank() {
  const grid = filled(41, 23, 1);
  return { grid, start: grid.nearest(8, 11), goal: grid.nearest(32, 11) };
}

/**
 * A random walk digs it, and now and then breaks through, so that there are routes to choose from.
 * @returns {Example}
 */
function maze() {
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
function islands() {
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

export const EXAMPLES = new Map([
  ["garden", { title: "Garden", make: garden }],
  ["blank", { title: "Blank sheet", make: blank }],
  ["maze", { title: "Maze", make: maze }],
  ["islands", { title: "Islands, a million cells", make: islands }],
]);

/** @param {string} name */
export function exampleBoard(name) {
  const example = EXAMPLES.get(name);
  if (!example) throw new Error(`there is no example called '${name}'`);
  const { grid, start, goal } = example.make();
  return new Board(grid, example.title, `example:${name}`, { start, goal });
}
