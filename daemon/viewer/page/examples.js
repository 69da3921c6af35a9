// Maps to try before there is one of your own.

import { Board } from "./board.js";
import { blank, garden, hills, islands, keep, maze, rocks, tower, town, warehouse } from "./example_maps.js";

/** @param {import("./example_maps.js").Example} example */
const boardOf = ({ grid, start, goal }) => new Board(grid, "", "", { start, goal });

async function townBoard() {
  const board = await Board.fromFiles([town()], []);
  // It has OpenStreetMap's format, but none of its data.
  board.map.credit = "";
  return board;
}

/** @type {Map<string, {title: string, make: () => Board | Promise<Board>, settings?: string}>} */
export const EXAMPLES = new Map([
  ["garden", { title: "Garden", make: () => boardOf(garden()) }],
  ["blank", { title: "Blank sheet", make: () => boardOf(blank()) }],
  ["maze", { title: "Maze", make: () => boardOf(maze()) }],
  ["islands", { title: "Islands, a million cells", make: () => boardOf(islands()) }],
  ["streets", { title: "Streets", make: townBoard }],
  ["reach", { title: "Streets within reach", make: townBoard, settings: "algorithm=reach&max-cost=200" }],
  ["hexes", { title: "Hexes", make: () => boardOf(hills()) }],
  ["voxels", { title: "Voxels", make: () => boardOf(tower()) }],
  ["any-angle", { title: "Any-angle paths", make: () => boardOf(rocks()) }],
  ["links", { title: "Links, one-way cells", make: () => boardOf(keep()) }],
  ["flow", { title: "A flow field", make: () => boardOf(garden()), settings: "algorithm=flow" }],
  ["fleet", { title: "A fleet", make: () => boardOf(warehouse()), settings: "algorithm=fleet" }],
]);

/** @param {string} name */
export async function exampleBoard(name) {
  const example = EXAMPLES.get(name);
  if (!example) throw new Error(`there is no example called '${name}'`);
  const { title, settings = "" } = example;
  return Object.assign(await example.make(), { title, settings, source: `example:${name}` });
}

/** What is shown until the address has been read. It needs nothing of the daemon. */
export const firstBoard = () =>
  Object.assign(boardOf(garden()), { title: "Garden", source: "example:garden" });
