import { fileURLToPath } from "node:url";

const built = fileURLToPath(new URL("../../../../target/release/fourfold", import.meta.url));

/** The native engine. The arena is beside it. */
export const NATIVE = process.env.FOURFOLD ?? built;
