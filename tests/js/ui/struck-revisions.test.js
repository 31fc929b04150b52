import assert from "node:assert/strict";
import { test } from "node:test";
import { findStruckRevisions } from "../../../foundry-module/ui/log/struck-revisions.js";
import { checkProperty } from "./fixtures.js";

test("an undo strikes a revision until a redo restores it", () => {
  const entries = [
    { strikes: [3], restores: [] },
    { strikes: [2], restores: [] },
    { strikes: [], restores: [2] },
  ];
  assert.deepEqual(findStruckRevisions(entries.slice(0, 2)), new Set([2, 3]));
  assert.deepEqual(findStruckRevisions(entries), new Set([3]));
});

test("after any commands, undos and redos, the struck revisions are the commands not on the undo stack", () => {
  checkProperty((generator) => {
    const [entries, commands, undoStack] = [[], [], []];
    let redoStack = [];
    for (let revision = 1; revision <= 30; revision++) {
      const entry = { strikes: [], restores: [] };
      const operation = generator.pickItem(["command", "undo", "redo"]);
      if (operation === "undo" && undoStack.length > 0) {
        entry.strikes.push(undoStack.pop());
        redoStack.push(...entry.strikes);
      } else if (operation === "redo" && redoStack.length > 0) {
        entry.restores.push(redoStack.pop());
        undoStack.push(...entry.restores);
      } else {
        commands.push(revision);
        undoStack.push(revision);
        redoStack = [];
      }
      entries.push(entry);
    }
    assert.deepEqual(findStruckRevisions(entries), new Set(commands).difference(new Set(undoStack)));
  });
});
