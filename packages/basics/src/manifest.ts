import { type Fields, fieldsOf } from "./json.js";

/** Depending on such a package switches its mode on. */
export function isModePackage(name: string): boolean {
  return /^(@nerviz\/mode-|(@[^/]+\/)?nerviz-mode-)/.test(name);
}

/** What an install of the project brings: ranges by name. */
export function dependenciesOf(manifest: unknown): Fields {
  const { dependencies, devDependencies, optionalDependencies } = fieldsOf(manifest);
  return { ...fieldsOf(dependencies), ...fieldsOf(devDependencies), ...fieldsOf(optionalDependencies) };
}
