export type { Expanded } from "./expand.js";
export { isInstalled } from "./installed.js";
export { languageOf } from "./languages.js";
export type { Detected } from "./project.js";
export { Toolchains } from "./project.js";
export type { PackageManager } from "./toolchains/node/packages.js";
export type * from "./types.js";
