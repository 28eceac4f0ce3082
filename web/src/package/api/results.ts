// Keeps the keys of a result to those of the command's JSON.

/** @internal Leaves a property readable, but out of JSON and of comparisons. */
export function hide<Result>(result: Result, key: keyof Result): Result {
  return Object.defineProperty(result, key, { enumerable: false });
}
