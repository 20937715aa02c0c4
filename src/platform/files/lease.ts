import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { hasErrorCode } from "../errors.ts";
import { readSource } from "./read.ts";

/** A file that is being written, with the writer's process id. */
export const TEMPORARY_NAME = /^\.guardlint-(\d+)-\w+\.tmp$/;
const REVOKED = ".revoked";

/**
 * A lease is the file by which a process holds a lock. Before each rename, the holder names its temporary file there,
 * and whoever revokes the lease deletes that file. So wherever a holder was paused, its write cannot land afterwards.
 */
export const heldLeases = new Map<string, { hasWritten: boolean }>();

/** From now on, the work under these leases cannot simply start again. */
export function markLeasesWritten(): void {
  for (const use of heldLeases.values()) use.hasWritten = true;
}

/** Throws when another process has taken over a lock that this one held. */
export function confirmLeases(temporary = ""): void {
  for (const lease of heldLeases.keys()) {
    try {
      writeFileSync(lease, `${temporary}\n`, { flag: "r+" });
    } catch (error) {
      if (!hasErrorCode(error, "ENOENT")) throw error;
    }
    if (!existsSync(lease))
      throw new Error("this command stalled for so long that another took over its lock. Run it again.");
  }
}

/** Several processes may do this at once, and each may finish what another began. */
export function revokeLease(lease: string): void {
  const revoked = lease.endsWith(REVOKED) ? lease : lease + REVOKED;
  try {
    renameSync(lease, revoked);
  } catch (error) {
    if (!hasErrorCode(error, "ENOENT")) throw error;
  }
  const [temporary = ""] = readSource(revoked)?.split("\n") ?? [];
  if (TEMPORARY_NAME.test(path.basename(temporary))) rmSync(temporary, { force: true });
  rmSync(revoked, { force: true, recursive: true });
}
