import { stripVTControlCharacters } from "node:util";
import { shortened } from "@nerviz/basics/wording";
import { maskSecrets } from "@nerviz/secrets";

const MAX_LENGTH = 600;
/** Far more than is kept, so that no cut comes between a secret and what shows it to be one. */
const MASKED_LENGTH = 64 * 1024;

/** Text that may reach the disk: masked, without colour codes, and short. */
export function clean(text: string): string {
  return shortened(maskSecrets(stripVTControlCharacters(text.slice(0, MASKED_LENGTH))).trim(), MAX_LENGTH);
}
