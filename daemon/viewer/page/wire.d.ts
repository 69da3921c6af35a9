// The parts of astar.v1 that the page uses, in their JSON form. A field at its default is left out, and a 64-bit
// number is a string.

export interface CellShape {
  width: number;
  height: number;
  depth?: number;
  moves?: string;
  frame?: object;
  weighted?: boolean;
  hasOverlay?: boolean;
}

export interface GraphShape {
  nodeCount?: number;
  arcCount?: number;
  coordinates?: string;
  firstNumber?: number;
  streets?: { credit?: string };
}

export interface MapShape {
  grid?: CellShape;
  graph?: GraphShape;
  voxels?: CellShape;
}

export interface MapInfo {
  name: string;
  /** A number from the JSON routes. */
  revision?: string | number;
}

export interface Heuristic {
  name: string;
  description?: string;
}

export interface Options {
  moves?: string;
  algorithm?: string;
  heuristic?: string;
  weight?: number;
  maxCost?: number;
  world?: boolean;
}

export type Place = { id: number } | { x: number; y: number };

export interface Method {
  moves?: string;
  algorithm?: string;
  heuristic?: string;
}

export interface Journey {
  seconds?: number;
  metres?: number;
}

export interface Path {
  nodes?: number[];
  line?: number[];
  journey?: Journey;
}

export interface FleetPlan {
  outcome?: string;
  reason?: string;
  cost?: string;
  lowerBound?: string;
  optimal?: boolean;
  makespan?: number;
  pathLengths?: number[];
  revision?: string;
  firstMicros?: number;
}

export interface Result {
  outcome: string;
  cost?: number;
  optimal?: boolean;
  path?: Path;
  expanded?: string;
  micros?: number;
}

export interface Responses {
  DownloadMap: { revision?: string; chunk: { shape?: MapShape; names?: string[] } };
  UploadMap: { map: MapInfo };
  PutMap: { map: MapInfo };
  Reach: { revision?: string; stretches?: { line: number[] }[] };
  PlanFleet: { paths?: Path; plan?: FleetPlan };
  StreamSearch: {
    started?: { method: Method; revision?: string };
    progress?: { pathPart?: Path };
    result?: Result;
  };
}

/** The long lists of a message, by field name. */
export type Columns = Partial<Record<string, ArrayBuffer>>;
