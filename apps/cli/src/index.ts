/// <reference path="../modes.d.ts" preserve="true" />
export * from "@nerviz/core";
