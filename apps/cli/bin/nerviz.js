#!/usr/bin/env node
// Committed, so that npm can link it before the first build.
if (process.versions.pnp) (await import("node:module")).register("./staged.js", import.meta.url);
await import("../dist/bin.js");
