export { type Checkbox, checkboxesOf } from "./checkboxes.js";
export { fencesOf } from "./fences.js";
export { type Frontmatter, frontmatterOf } from "./frontmatter.js";
export { type Line, linesOf, proseOf, withoutCodeSpans } from "./lines.js";
export { linkTargetsOn } from "./links.js";
export { contentLines, lackingSections, sectionsNamed } from "./required.js";
export { hasTitle, type Section, sectionsOf } from "./sections.js";
