// What this project's own packages share. It carries no compatibility promise.
export { parseConfigFile } from "./config.ts";
export { editToml } from "./edit-toml.ts";
