// Nothing here loads Effect, so `--help` can use it.
export * from "./decode.ts";
export * from "./did-you-mean.ts";
export * from "./format.ts";
export * from "./quote.ts";
export * from "./version.ts";
