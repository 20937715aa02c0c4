export function getEarnedPoints(priceInWon: number): number {
  // INVARIANT(PAY-12): 포인트는 항상 내림한다. 반올림하면 정산이 맞지 않는다.
  return Math.floor(priceInWon / 100);
}
