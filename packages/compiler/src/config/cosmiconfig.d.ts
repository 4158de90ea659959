// cosmiconfig ships this class without types, so package.json pins its version.
import type { Options, PublicExplorer } from "cosmiconfig";

declare module "cosmiconfig/dist/Explorer.js" {
  export const Explorer: new (
    options: Partial<Options> & { moduleName: string; metaConfigFilePath: null },
  ) => PublicExplorer;
}
