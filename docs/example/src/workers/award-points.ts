import { getEarnedPoints } from "../points/earn";
import { runWorker } from "../run-worker";

async function awardPoints(order: { price: number }) {
  if (order.price < 0) throw new RangeError("A price cannot be negative.");
  console.log(`Awarded ${getEarnedPoints(order.price)} points`);
}

export const handler = runWorker(awardPoints);
