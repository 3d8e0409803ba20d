export type { Action, ModelRequest, Script, ScriptedModel, Step } from "./model/script.ts";
export { refusingProxy, type ScriptedModelOptions, startScriptedModel } from "./model/server.ts";
