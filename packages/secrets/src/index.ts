export { findSecrets, type Secret } from "./find.js";
export { isPlainName, type SecretLine, secretLinesOf, secretsInVariable } from "./lines.js";
export { maskSecrets } from "./mask.js";
export { shownLines } from "./output.js";
