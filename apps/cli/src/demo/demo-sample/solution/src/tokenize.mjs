export function tokenize(text) {
  return Array.from(text.matchAll(/(\d*\.?\d+)|([-+*/()])|\S/g), ([token, number, operator]) => {
    if (number) return Number(number);
    if (operator) return operator;
    throw new Error(`Unexpected ${token}`);
  });
}
