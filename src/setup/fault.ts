/** Why a layer is not running, and what turns it on. Both are whole sentences. */
export interface Fault {
  problem: string;
  remedy: string;
}
