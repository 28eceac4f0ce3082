// Keeps a bounded grid, such as `:T8,8`, while the rule before it is typed anew.

export function gridOf(rule: string): string {
  return /:.*/.exec(rule)?.[0] ?? "";
}

export function onGrid(rule: string, grid: string): string {
  return rule === "" || rule.includes(":") ? rule : rule + grid;
}

/**
 * What the field should hold when `typed` takes the place of `before`. The grid is then in sight,
 * and goes when the reader deletes just it or types another.
 */
export function keepingGrid(typed: string, before: string, inputRule: string): string {
  const grid = gridOf(before || inputRule);
  if (typed + grid === before) return typed;
  const rest = typed.endsWith(grid) ? typed.slice(0, typed.length - grid.length) : typed;
  return rest === "" || rest.includes(":") ? rest : rest + grid;
}
