import assert from "node:assert/strict";
import { test } from "node:test";
import { nestEntries } from "../../../foundry-module/ui/log/nesting.js";
import { checkProperty } from "./fixtures.js";

const createEntries = (causes) => causes.map((cause, index) => ({ revision: index + 1, cause }));
const formatRow = ({ entry, depth }) => `${">".repeat(depth)}${entry.revision}`;

test("a thread reads from its cause downwards, and is as recent as its newest entry", () => {
  const entries = createEntries([null, null, 2, 2, 3, null, 2]);
  assert.deepEqual(nestEntries(entries).map(formatRow), ["2", ">3", ">>5", ">4", ">7", "6", "1"]);
});

test("an entry whose cause is on an earlier page is not nested", () => {
  assert.deepEqual(nestEntries(createEntries([null, 1, 2]).slice(1)).map(formatRow), ["2", ">3"]);
});

test("each entry is listed once, and a nested one under its own cause", () => {
  checkProperty(({ generateInteger }) => {
    const entries = createEntries(Array.from({ length: 12 }, (_, index) => generateInteger(index + 1) || null));
    const page = entries.slice(generateInteger(4));
    const rows = nestEntries(page);
    assert.deepEqual(
      rows.map(({ entry }) => entry).toSorted((first, second) => first.revision - second.revision),
      page,
    );
    for (const [index, { entry, depth }] of rows.entries()) {
      if (depth > 0)
        assert.equal(rows.slice(0, index).findLast((row) => row.depth < depth).entry.revision, entry.cause);
    }
  });
});
