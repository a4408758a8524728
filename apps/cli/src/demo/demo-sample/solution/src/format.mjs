export function format(value) {
  return String(Number(value.toPrecision(12)));
}
