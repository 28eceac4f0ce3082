// The package wherever it runs: all that needs no file system.

export { census, pool, soup } from "./api/census";
export { evolve, flip, identify, peel, walk } from "./api/jobs";
export { check, explain } from "./api/learn";
export { Universe } from "./api/universe";
export { TilewalkError } from "./error";
export type * from "./types";
