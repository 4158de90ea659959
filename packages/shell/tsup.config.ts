import { library } from "../../tsup.base.js";

export default library({ entry: ["src/index.ts", "src/options.ts", "src/calls.ts"] });
