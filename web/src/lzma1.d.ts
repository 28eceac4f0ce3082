// The packer of the engines. Its own types are its sources, which our stricter checks refuse.

export function compress(bytes: Uint8Array, level: number): Uint8Array;
