// The parts of astar.v1 that the page uses, in their JSON form. A field at its default is left out, and a 64-bit
// number is a string.

export interface GridShape {
  width: number;
  height: number;
  moves?: string;
  frame?: object;
  weighted?: boolean;
}

export interface GraphShape {
  nodeCount?: number;
  arcCount?: number;
  coordinates?: string;
  firstNumber?: number;
}

export interface MapShape {
  grid?: GridShape;
  graph?: GraphShape;
  voxels?: object;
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
}

export interface Method {
  algorithm?: string;
  heuristic?: string;
}

export interface Path {
  nodes?: number[];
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
  StreamSearch: {
    started?: { method: Method; revision?: string };
    progress?: { pathPart?: Path };
    result?: Result;
  };
}

/** The long lists of a message, by field name. */
export type Columns = Partial<Record<string, ArrayBuffer>>;
