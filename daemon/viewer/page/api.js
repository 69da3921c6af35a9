// Calls to the daemon's services, through the bridge.

/** @import { Columns, Responses } from "./wire.js" */
import { askForToken } from "./dialogs.js";
import { message, readRecords, text } from "./records.js";

/** gRPC's status codes. */
export const Code = { notFound: 5, alreadyExists: 6, permissionDenied: 7, unauthenticated: 16 };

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

/**
 * @param {unknown} error
 * @param {number} code
 */
export const hasCode = (error, code) => error instanceof CallError && error.code === code;

const storedToken = () => sessionStorage.getItem("token") ?? "";

/**
 * @param {string} method
 * @param {Blob} body
 * @param {RequestInit} settings
 */
function post(method, body, settings) {
  const headers = new Headers();
  if (storedToken()) headers.set("Authorization", `Bearer ${storedToken()}`);
  return fetch(`api/${method}`, { method: "POST", body, headers, ...settings });
}

/**
 * @param {string} method
 * @param {Blob} body
 * @param {AbortSignal} [signal]
 */
async function* attempt(method, body, signal) {
  try {
    const response = await post(method, body, { signal });
    if (!response.ok || !response.body) throw new Error(await response.text());
    /** @type {Columns} */
    let columns = {};
    for await (const { name, bytes } of readRecords(response.body)) {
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
  } catch (error) {
    // Which is how fetch reports every failure of the network.
    if (error instanceof TypeError) throw new Error("the daemon does not answer. Is it still running?");
    throw error;
  }
}

/**
 * The replies to one call. If the daemon wants a token, the user is asked and the call is made again.
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {Blob[]} records
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{reply: Responses[Method], columns: Columns}>}
 */
export async function* stream(method, records, signal) {
  const body = new Blob(records);
  // A browser shows a refusal that comes in the middle of its upload as a broken connection.
  if (body.size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new Error(`the viewer sends up to ${MAX_UPLOAD_MIB} MiB at once; store this with 'astar map put'`);
  }
  for (;;) {
    const tried = storedToken();
    try {
      return yield* attempt(method, body, signal);
    } catch (error) {
      if (!hasCode(error, Code.unauthenticated) && !hasCode(error, Code.permissionDenied)) throw error;
      if (storedToken() !== tried) continue;
      const token = await askForToken(tried ? error : undefined);
      if (!token) throw error;
      sessionStorage.setItem("token", token);
    }
  }
}

/**
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {Blob[]} records
 * @returns {Promise<Responses[Method]>}
 */
export async function call(method, records = [message({})]) {
  /** @type {Responses[Method][]} */
  const replies = [];
  for await (const { reply } of stream(method, records)) replies.push(reply);
  return replies[0];
}

/**
 * Drops an uploaded map, even while the page is closing.
 * @param {string} name
 */
export function release(name) {
  post("ReleaseMap", message({ name }), { keepalive: true }).catch(() => {}); // it expires anyway
}
