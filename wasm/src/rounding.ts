export function toSignificant(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}
