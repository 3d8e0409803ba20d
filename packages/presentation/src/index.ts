export * from "./change.ts";
export * from "./dismissal.ts";
export * from "./doctor.ts";
export * from "./event.ts";
export * from "./outcome.ts";
export * from "./paint.ts";
export * from "./summary.ts";
export * from "./text.ts";
