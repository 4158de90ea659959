// A module of its own, so that only a line that needs it loads the parser.
export { forEachChild, parse } from "unbash";
export { followInline } from "../inline/languages.js";
export { runPowerShell } from "../powershell/script.js";
