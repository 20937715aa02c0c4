import type { Guard } from "./guard.ts";

export const ledgerOwnedGuard: Guard = { id: "ledger-owned" };
