export { DOCUMENT_LIMITS } from "./answer/depth.ts";
export { answerFormat } from "./answer/format.ts";
export { type Member, runGroup } from "./group.ts";
export { awaitEnd, listRecords, removeDrafts, removeFolder, removeRecord, requestCancel } from "./record/control.ts";
export { type Entry, findEntries, listEntries, stampOf } from "./record/entry.ts";
export { FORMAT, onDisk, queuedOf, RecordError, type StoredRequest } from "./record/format.ts";
export { isOwned, type RunRecord, readEvents, readJson, readRecord, readRequest } from "./record/read.ts";
export { createRecord, writeJson } from "./record/write.ts";
