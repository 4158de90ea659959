export * from "./errors.js";
export * from "./files.js";
export * from "./json.js";
export * from "./lists.js";
export * from "./package-json.js";
export * from "./text.js";
export * from "./wording.js";
