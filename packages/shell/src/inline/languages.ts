import type { Call } from "../call.js";
import { followScript } from "./evaluate.js";
import { JAVASCRIPT } from "./javascript.js";
import { PYTHON } from "./python.js";

const LANGUAGES = { javascript: JAVASCRIPT, python: PYTHON };

export function followInline(code: string, language: "javascript" | "python", call: Call): void {
  followScript(code, LANGUAGES[language], call);
}
