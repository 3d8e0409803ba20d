export { answerFormat } from "./answer/format.ts";
export { awaitEnd, listRecords, requestCancel } from "./record/control.ts";
export { type Entry, findEntries } from "./record/entry.ts";
export { RecordError } from "./record/format.ts";
export { type RunRecord, readEvents, readRecord } from "./record/read.ts";
