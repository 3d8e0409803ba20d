export * from "./describe.ts";
export * from "./paint.ts";
