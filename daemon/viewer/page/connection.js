// Keeps in touch with the daemon, by asking for its list of maps.

/** @import { MapInfo } from "./wire.js" */
import { abandonCalls, peek, Silence } from "./api.js";
import { tell, withdraw } from "./dialogs.js";

const PAUSE_MS = 1000;
const PATIENCE_MS = 5000;

/**
 * @param {object} listeners
 * @param {(maps: MapInfo[]) => void} listeners.listed
 * @param {() => void} listeners.returned called when the daemon answers again, after any call has failed to reach it
 */
export async function watchDaemon({ listed, returned }) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (document.hidden) continue;
    try {
      const maps = await peek("maps", AbortSignal.timeout(PATIENCE_MS));
      if (maps) listed(maps);
    } catch {
      // A daemon that hangs closes no connection, so the calls that wait for it would never end.
      const silence = new Silence();
      abandonCalls(silence);
      tell(silence);
      continue;
    }
    if (!Silence.hasOccurred) continue;
    Silence.hasOccurred = false;
    withdraw(Silence);
    returned();
  }
}
