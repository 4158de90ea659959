import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digestOf, parseVersioned, readText } from "@nerviz/basics";
import { appendRecord, fileNameFor, readRecords, STATE_VERSION, saveRecord } from "@nerviz/basics/records";
import type { Store } from "@nerviz/core";

/** A file for each key, so that processes that set different keys at once lose nothing. */
export function openStore(folder: string, onDamage: (key: string) => void): Store {
  const fileFor = (key: string, ending = "json"): string => join(folder, `${fileNameFor(key)}.${ending}`);
  return {
    get<Value>(key: string): Value | undefined {
      const text = readText(fileFor(key));
      if (text === undefined) return undefined;
      const stored = parseVersioned<{ value: Value }>(text, STATE_VERSION);
      if (stored) return stored.value;
      onDamage(key);
      rmSync(fileFor(key), { force: true });
      return undefined;
    },
    set(key: string, value: unknown): void {
      saveRecord(fileFor(key), { value });
    },
    append: (key, value) => appendRecord(fileFor(key, "jsonl"), { value }),
    list: <Value>(key: string) =>
      readRecords<{ value: Value }>(fileFor(key, "jsonl")).map(({ value }) => value),
    once(topic: string): boolean {
      // No key has this name, and a digest keeps the topic's text off the disk.
      const file = join(folder, `once.${digestOf(topic)}.json`);
      if (existsSync(file)) return false;
      saveRecord(file, {});
      return true;
    },
  };
}
