export { type ConformanceOptions, conformance } from "./conformance.ts";
export type { Action, ModelRequest, Script, ScriptedModel, Step } from "./model/script.ts";
export { refusingProxy, type ScriptedModelOptions, startScriptedModel } from "./model/server.ts";
export { renderVerify } from "./render.ts";
export type { AgentReport, CheckResult, VerifyReport } from "./report.ts";
export { type VerifyOptions, verify } from "./verify.ts";
