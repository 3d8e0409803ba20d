export { DOCUMENT_LIMITS } from "./answer/depth.ts";
export { answerFormat } from "./answer/format.ts";
export { type Member, queuedOf, runGroup } from "./group.ts";
export { awaitEnd, listRecords, removeDrafts, removeFolder, requestCancel } from "./record/control.ts";
export { type Entry, findEntries, listEntries, stampOf } from "./record/entry.ts";
export { FORMAT, onDisk, RecordError, type StoredRequest } from "./record/format.ts";
export { isOwned, type RunRecord, readEvents, readJson, readRecord } from "./record/read.ts";
export { createRecord, writeJson } from "./record/write.ts";
