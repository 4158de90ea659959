export type { Expanded } from "./expand.js";
export { isInstalled } from "./installed.js";
export { isTestFile, languageOf } from "./languages.js";
export type { Detected } from "./project.js";
export { Toolchains } from "./project.js";
export { casesInTap } from "./reports/tap.js";
export type { PackageManager } from "./toolchains/node/packages.js";
export type * from "./types.js";
