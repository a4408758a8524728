export function evaluate(tree) {
  if (typeof tree === "number") return tree;
  const [left, right] = [evaluate(tree.left), evaluate(tree.right)];
  if (tree.operator === "+") return left + right;
  if (tree.operator === "-") return left - right;
  if (tree.operator === "*") return left * right;
  if (right === 0) throw new Error("Cannot divide by zero");
  return left / right;
}
