// What this project's own packages share. It carries no compatibility promise.
export { DOCUMENT_LIMITS, isDeeperThan } from "./answer/depth.ts";
export { lenientFormat } from "./answer/format.ts";
export { cancelRun, removeDrafts, removeRecord } from "./record/control.ts";
export { listEntries, newestGroup, stampOf } from "./record/entry.ts";
export { FORMAT, queuedOf, type StoredJob, type StoredRequest, toRecordError } from "./record/format.ts";
export { createJobRecord, type JobState, jobEntry, jobState, readJob } from "./record/job.ts";
export { ownerOf, readJson, readRequest } from "./record/read.ts";
export { cancelRequested, createRecord, type Recorder, unrecorded, writeJson } from "./record/write.ts";
