import { once } from "node:events";
import { chmodSync, renameSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { getStats } from "../files/read.ts";
import { tryConnect } from "./client.ts";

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

  const ownsAddress = () => getStats(address)?.ino === inode;
  return {
    ownsAddress,
    close(onIdle) {
      if (ownsAddress()) rmSync(address, { force: true });
      server.close(onIdle);
    },
  };
}
