import { inAnyModule, type Layer, MODULE } from "./blueprint.js";
import { butTests } from "./scopes.js";
import { type Choice, filesUnder } from "./stack.js";

export interface Boundary {
  readonly id: string;
  readonly in: readonly string[];
  readonly forbid?: readonly string[];
  readonly forbidPackages?: readonly string[];
  readonly reason: string;
  readonly examples: { readonly refuses: readonly string[]; readonly passes: readonly string[] };
}

/** They forbid, and never list what is allowed, so that code outside the layers raises no alarm. */
export function boundariesFor(choice: Choice): Boundary[] {
  const { blueprint, stack } = choice;
  const boundIn = (layers: readonly Layer[], folderOf: (layer: Layer) => string): string[] => [
    ...layers.flatMap((layer) => filesUnder(folderOf(layer), choice)),
    ...butTests(choice),
  ];
  const betweenLayers = blueprint.layers.flatMap((layer): Boundary[] => {
    const forbidden = forbiddenTo(layer, choice);
    if (forbidden.length === 0) return [];
    const key = stack.importsBy === "path" ? "forbid" : "forbidPackages";
    const reason = `Layer ${layer.name} may import ${describeImports(layer, blueprint.layers)}.`;
    const examples = {
      refuses: [sampleOf(forbidden[0], "other", choice)],
      passes: [sampleOf(namesOf(layer.folder, choice)[0], "example", choice)],
    };
    return [
      {
        id: `layer-${layer.name}`,
        in: boundIn([layer], ({ folder }) => folder),
        [key]: forbidden,
        reason,
        examples,
      },
    ];
  });
  const core = blueprint.layers.filter(({ frameworkFree }) => frameworkFree);
  const aroundCore = {
    id: "no-framework",
    in: boundIn(core, inAnyModule),
    forbidPackages: stack.frameworks,
    reason:
      "This layer knows no framework. Keep that code in an outer layer, behind an interface if need be.",
    examples: { refuses: stack.frameworks.slice(0, 1), passes: ["decimal"] },
  };
  return core.length > 0 ? [...betweenLayers, aroundCore] : betweenLayers;
}

export function describeImports(layer: Layer, layers: readonly Layer[]): string {
  const names = layers
    .filter(({ name }) => layer.mayImport.includes(name))
    .map((target) => (isOwnModuleOnly(layer, target) ? `its own module's ${target.name}` : target.name));
  const others = names.length > 0 ? `only ${names.join(", ")}` : "no other layer";
  return isOwnModuleOnly(layer, layer) ? `${others}, and no ${layer.name} of another module` : others;
}

function forbiddenTo(layer: Layer, choice: Choice): string[] {
  return choice.blueprint.layers.flatMap((target) => {
    const everywhere = namesOf(inAnyModule(target), choice);
    if (target !== layer && !layer.mayImport.includes(target.name)) return everywhere;
    return isOwnModuleOnly(layer, target)
      ? [...everywhere, ...namesOf(target.folder, choice).map((own) => `!${own}`)]
      : [];
  });
}

/** What an import of the folder's code matches: paths, or a package. */
function namesOf(folder: string, choice: Choice): string[] {
  return choice.stack.importsBy === "path"
    ? filesUnder(folder, choice)
    : [`${choice.basePackage}.${folder.replaceAll("/", ".")}`];
}

/** check tries an example in a module called `example`. */
function sampleOf(name = "", module: string, { stack }: Choice): string {
  const file = `a.${/\w+/.exec(stack.extension)?.[0]}`;
  return name.replace(/\*\*$/, file).replace(/\*|\{module\}/, module);
}

function isOwnModuleOnly(from: Layer, target: Layer): boolean {
  return from.folder.includes(MODULE) && target.folder.includes(MODULE) && !target.public;
}
