import { lookUp } from "@nerviz/basics";
import { UNKNOWN } from "./text.js";

const CHARACTERS = { n: "\n", t: "\t", r: "\r", "0": "\0", "\\": "\\" };

/** Decodes the escapes that echo, printf and xargs agree on. The others make the text unknown. */
export const decodeEscapes = (text: string): string =>
  text.replace(/\\(0\d|.)/gs, (_, letter: string) => lookUp(CHARACTERS, letter) ?? UNKNOWN);
