// What this project's own packages share. It carries no compatibility promise.
export { DOCUMENT_LIMITS } from "./answer/depth.ts";
export { lenientFormat } from "./answer/format.ts";
export { type Member, type MemberOptions, runGroup } from "./group.ts";
export { cancelRun, removeDrafts, removeFolder, removeRecord } from "./record/control.ts";
export { listEntries, stampOf } from "./record/entry.ts";
export { FORMAT, onDisk, queuedOf, type StoredRequest } from "./record/format.ts";
export { ownerOf, readJson, readRequest } from "./record/read.ts";
export { createRecord, writeJson } from "./record/write.ts";
