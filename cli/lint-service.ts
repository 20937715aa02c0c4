import path from "node:path";
import type { LintService } from "../src/lint/service.ts";
import { getPackageRoot } from "../src/platform/files/package.ts";

const getWorkerFile = () => path.join(getPackageRoot(), "dist/cli/worker.cjs");
const usesWorker = () => process.env.GUARDLINT_NO_WORKER !== "1";

/** The worker only makes it faster. Whatever goes wrong with it, this process gives the same verdict. */
export const lintService: LintService = {
  async review(request) {
    if (usesWorker()) {
      const { askWorker } = await import("../src/lint/worker/client.ts");
      const review = await askWorker(getWorkerFile(), request).catch(() => undefined);
      if (review) return review;
    }
    const { reviewHere } = await import("./review.ts");
    return reviewHere(request);
  },
};
