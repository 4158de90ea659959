import { library } from "../../tsup.base.js";

export default library({
  entry: [
    "src/index.ts",
    "src/commands.ts",
    "src/imports.ts",
    "src/places.ts",
    "src/linters.ts",
    "src/overlay.ts",
    "src/exceptions.ts",
    "src/syntax.ts",
    "src/lexers.ts",
  ],
});
