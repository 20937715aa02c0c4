import { once } from "node:events";
import { chmodSync, renameSync, rmSync, utimes } from "node:fs";
import { createServer, type Socket } from "node:net";
import path from "node:path";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { tryConnect } from "./client.ts";

/** Each holds ESLint in memory, and a person may have dozens of worktrees. */
const MAX_WORKERS = 8;

export interface Listener {
  /** False once the address is gone, or leads to another worker. */
  ownsAddress(): boolean;
  /** Takes no more connections. `onIdle` runs when the open ones have ended. */
  close(onIdle: () => void): void;
}

/** Listens at a worker's address, over a dead worker's socket too. `undefined` when a live one is there. */
export async function listen(
  address: string,
  onConnection: (socket: Socket) => void,
): Promise<Listener | undefined> {
  const rival = await tryConnect(address);
  if (rival) {
    rival.destroy();
    return undefined;
  }

  const server = createServer(onConnection);
  if (process.platform === "win32") {
    // A named pipe ends with its process, and a second listener is refused.
    await once(server.listen(address), "listening");
    return { ownsAddress: () => true, close: (onIdle) => server.close(onIdle) };
  }

  // Renaming is atomic, and keeps Node from removing a successor's socket when this one closes.
  const ownAddress = `${address}.${process.pid}`;
  rmSync(ownAddress, { force: true });
  await once(server.listen(ownAddress), "listening");
  chmodSync(ownAddress, 0o600);
  const inode = getStats(ownAddress)?.ino;
  renameSync(ownAddress, address);

  evictLeastUsed(path.dirname(address));
  server.on("connection", () => {
    utimes(address, new Date(), new Date(), () => undefined);
  });

  const ownsAddress = () => getStats(address)?.ino === inode;
  return {
    ownsAddress,
    close(onIdle) {
      if (ownsAddress()) rmSync(address, { force: true });
      server.close(onIdle);
    },
  };
}

/** A worker leaves once its socket is gone. This clears away the sockets of killed workers, too. */
function evictLeastUsed(folder: string): void {
  const sockets = listFolder(folder)
    .filter((name) => name.endsWith(".sock"))
    .map((name) => path.join(folder, name))
    .map((file) => ({ file, lastUse: getStats(file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.lastUse - a.lastUse);
  for (const { file } of sockets.slice(MAX_WORKERS)) rmSync(file, { force: true });
}
