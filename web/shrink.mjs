// Makes an engine smaller, for the scripts that writers embed.

import binaryen from "binaryen";

/** Rust's ways into a panic. Each ends in a trap, and nobody is shown its message. */
const PANIC =
  /core(::|\d+)panicking|capacity_overflow|handle_alloc_error|(unwrap|expect)_failed|slice_(index|error)_fail/;
const { Features } = binaryen;
const USED =
  Features.SIMD128 |
  Features.BulkMemory |
  Reflect.get(Features, "BulkMemoryOpt") |
  Features.SignExt |
  Features.NontrappingFPToInt |
  Features.MutableGlobals |
  Features.ReferenceTypes |
  Features.Multivalue;

/** @param {Uint8Array} engine with the names of its functions */
export function shrink(engine) {
  const module = binaryen.readBinary(engine);
  module.setFeatures(USED);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANIC.test(binaryen.getFunctionInfo(func).name))
      Reflect.get(binaryen, "Function").setBody(func, module.unreachable());
  }
  binaryen.setShrinkLevel(2);
  module.optimize();
  const shrunk = module.emitBinary();
  module.dispose();
  return shrunk;
}
