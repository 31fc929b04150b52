import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

const UI_DIRECTORY = path.join(import.meta.dirname, "../../../foundry-module/ui");
/** Each directory of ui/ may import only from those before it, and from client/ and the protocol types. */
const LAYERS = ["core", "components", "odds", "forms", "log", "prompts", "gm-tools", "chase", "setup", "lobby"];

test("each directory imports only from the layers below it", () => {
  const files = globSync("*/*.js", { cwd: UI_DIRECTORY });
  assert.deepEqual(new Set(files.map(path.dirname)), new Set(LAYERS));
  const violations = files.flatMap((file) => {
    const allowedTargets = [...LAYERS.slice(0, LAYERS.indexOf(path.dirname(file))), "../client", "../protocol.js"];
    const source = readFileSync(path.join(UI_DIRECTORY, file), "utf8");
    const targets = Array.from(source.matchAll(/from "\.\.\/((?:\.\.\/)?[^/"]+)/g), ([, target]) => target);
    return targets.filter((target) => !allowedTargets.includes(target)).map((target) => `${file} imports ${target}`);
  });
  assert.deepEqual(violations, []);
});
