// What this project's own packages share. It carries no compatibility promise.
export { DOCUMENT_LIMITS } from "./answer/depth.ts";
export { type Member, runGroup } from "./group.ts";
export { removeDrafts, removeFolder, removeRecord } from "./record/control.ts";
export { listEntries, stampOf } from "./record/entry.ts";
export { FORMAT, onDisk, queuedOf, type StoredRequest } from "./record/format.ts";
export { isOwned, readJson, readRequest } from "./record/read.ts";
export { createRecord, writeJson } from "./record/write.ts";
