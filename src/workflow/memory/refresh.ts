import { readBytes } from "../../platform/files/read.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { loadConfig } from "../../project/config/load.ts";
import { hasBlock } from "./block.ts";
import { findTargetsInUse } from "./clients.ts";
import { applyPlan, planTargets } from "./plan.ts";
import { renderBlock } from "./render.ts";
import { readStore, withStoreLock } from "./store.ts";
import { groupTargets, type Target } from "./targets.ts";

/**
 * Brings the blocks that exist up to date, and returns their files. It adds no block, and settles no merge. It never
 * throws, since the change that it follows is stored.
 */
export async function refreshBlocks(root: string): Promise<{ updated: string[]; warnings: string[] }> {
  try {
    return await withStoreLock(root, () => {
      const { memory } = loadConfig(root);
      const targets = groupTargets(root, memory.targets ?? findTargetsInUse(root)).filter(mayHaveBlock);
      const block = renderBlock(readStore(root)?.entries ?? [], memory.glossary);
      const plans = planTargets(root, targets, block, { unmerged: new Map(), links: new Set() });
      const files = plans.map(applyPlan);
      return {
        updated: files.filter(({ status }) => status === "updated").map(({ path }) => path),
        warnings: [
          ...files.flatMap(({ path, problem }) => (problem ? `${path}: ${problem}` : [])),
          ...plans.flatMap(({ warnings }) => warnings),
        ],
      };
    });
  } catch (error) {
    return { updated: [], warnings: [`No block was refreshed. ${getErrorMessage(error)}`] };
  }
}

function mayHaveBlock({ file }: Target): boolean {
  try {
    return hasBlock(readBytes(file) ?? Buffer.alloc(0));
  } catch {
    // Its plan names the problem.
    return true;
  }
}
