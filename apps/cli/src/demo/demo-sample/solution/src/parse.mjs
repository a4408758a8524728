import { tokenize } from "./tokenize.mjs";

export function parse(text) {
  const tokens = tokenize(text);
  const sum = () => chain(["+", "-"], product);
  const product = () => chain(["*", "/"], atom);

  function chain(operators, operand) {
    let left = operand();
    while (operators.includes(tokens[0])) left = { left, operator: tokens.shift(), right: operand() };
    return left;
  }

  function atom() {
    const token = tokens.shift();
    if (typeof token === "number") return token;
    if (token === "-") return { left: 0, operator: "-", right: atom() };
    if (token !== "(") throw new Error(`Expected a number, found ${token ?? "nothing"}`);
    const inner = sum();
    if (tokens.shift() !== ")") throw new Error("Expected )");
    return inner;
  }

  const tree = sum();
  if (tokens.length > 0) throw new Error(`Unexpected ${tokens[0]}`);
  return tree;
}
