// Calls to the daemon: its JSON routes, and the bridge for whole maps and traces.

/** @import { Columns, Responses } from "./wire.js" */
import { askForToken } from "./dialogs.js";
import { readRecords, text } from "./records.js";

/** gRPC's status codes. */
export const Code = {
  notFound: 5,
  alreadyExists: 6,
  permissionDenied: 7,
  aborted: 10,
  unavailable: 14,
  unauthenticated: 16,
};

const MAX_UPLOAD_MIB = 256;

export class CallError extends Error {
  /**
   * @param {number} code
   * @param {string} words
   */
  constructor(code, words) {
    super(words);
    this.code = code;
  }
}

/** The daemon cannot be reached. The page tries again by itself. */
export class Silence extends Error {
  static hasOccurred = false;

  constructor() {
    super("the daemon does not answer. Is it still running?");
    Silence.hasOccurred = true;
  }
}

let allCalls = new AbortController();

/** @param {Error} reason */
export function abandonCalls(reason) {
  allCalls.abort(reason);
  allCalls = new AbortController();
}

/** @param {AbortSignal | null} [signal] */
const orAbandoned = (signal) => AbortSignal.any(signal ? [signal, allCalls.signal] : [allCalls.signal]);

/**
 * @param {unknown} error
 * @param {number} code
 */
export const hasCode = (error, code) => error instanceof CallError && error.code === code;

const storedToken = () => sessionStorage.getItem("token") ?? "";

/**
 * @param {string} path
 * @param {RequestInit} settings
 */
async function send(path, settings) {
  const headers = new Headers();
  if (storedToken()) headers.set("Authorization", `Bearer ${storedToken()}`);
  const response = await fetch(path, { headers, ...settings });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: `the reply is ${response.status}` }));
  const code = { 401: Code.unauthenticated, 404: Code.notFound }[response.status];
  throw code ? new CallError(code, error) : new Error(error);
}

/** @param {Blob[]} parts */
export function checkSize(parts) {
  // A browser shows a refusal that comes in the middle of its upload as a broken connection.
  if (new Blob(parts).size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new Error(`the viewer sends up to ${MAX_UPLOAD_MIB} MiB at once; store this with 'astar map put'`);
  }
}

/**
 * Returns if the call is worth making again, with another token. It may ask the user for one.
 * @param {unknown} error
 * @param {string} tried
 */
async function recover(error, tried) {
  // Which is how fetch reports every failure of the network.
  if (error instanceof TypeError) throw new Silence();
  // A daemon that is stopping says so. The call is worth making again once it answers.
  Silence.hasOccurred ||= hasCode(error, Code.unavailable);
  if (!hasCode(error, Code.unauthenticated) && !hasCode(error, Code.permissionDenied)) throw error;
  if (storedToken() !== tried) return;
  const token = await askForToken(tried ? error : undefined);
  if (!token) throw error;
  sessionStorage.setItem("token", token);
}

/**
 * The reply of a JSON route.
 * @param {string} route
 * @param {RequestInit} settings
 */
export async function ask(route, settings = {}) {
  for (;;) {
    const tried = storedToken();
    try {
      return await (await send(`v1/${route}`, { ...settings, signal: orAbandoned(settings.signal) })).json();
    } catch (error) {
      await recover(error, tried);
    }
  }
}

/**
 * Likewise, but it asks the user nothing, and a refusal gives nothing. It fails only if there is no answer.
 * @param {string} route
 * @param {AbortSignal} signal
 */
export async function peek(route, signal) {
  try {
    return await (await send(`v1/${route}`, { signal })).json();
  } catch (error) {
    if (error instanceof TypeError || signal.aborted) throw error;
    return undefined;
  }
}

/**
 * @param {string} method
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 */
async function* attempt(method, body, signal) {
  const response = await send(`api/${method}`, { method: "POST", body, signal });
  /** @type {Columns} */
  let columns = {};
  for await (const { name, bytes } of readRecords(response.body ?? new Blob().stream())) {
    signal?.throwIfAborted();
    if (name === "status:0") return;
    if (name.startsWith("status:")) throw new CallError(Number(name.split(":")[1]), text(bytes));
    if (name === "message") {
      yield { reply: JSON.parse(text(bytes)), columns };
      columns = {};
    } else {
      columns[name] = bytes.buffer;
    }
  }
}

/**
 * The replies to one call through the bridge.
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {Blob[]} records
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{reply: Responses[Method], columns: Columns}>}
 */
export async function* stream(method, records, signal) {
  checkSize(records);
  for (;;) {
    const tried = storedToken();
    try {
      return yield* attempt(method, new Blob(records), orAbandoned(signal));
    } catch (error) {
      await recover(error, tried);
    }
  }
}

/**
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {Blob[]} records
 * @param {AbortSignal} [signal]
 * @returns {Promise<Responses[Method]>}
 */
export async function call(method, records, signal) {
  /** @type {Responses[Method][]} */
  const replies = [];
  for await (const { reply } of stream(method, records, signal)) replies.push(reply);
  return replies[0];
}

/**
 * Drops an uploaded map, even while the page is closing.
 * @param {string} name
 */
export function release(name) {
  send(`v1/uploads/${name}`, { method: "DELETE", keepalive: true }).catch(() => {}); // it expires anyway
}
