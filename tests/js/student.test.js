import assert from "node:assert/strict";
import { test } from "node:test";
import { keepNameInTab, nameInTab } from "../../assets/logreg_assets/js/student.js";

test("the tab holds the last name that was typed in a frame", () => {
  const held = new Map();
  const tab = () => ({ getItem: (key) => held.get(key) ?? null, setItem: (key, text) => held.set(key, text) });
  assert.equal(nameInTab(tab), "");
  for (const name of ["Student 17", ""]) {
    keepNameInTab(name, tab);
    assert.equal(nameInTab(tab), name);
  }
});

test("a frame that is denied storage opens with no name", () => {
  const denied = () => {
    throw new Error("sandboxed");
  };
  keepNameInTab("Student 17", denied);
  assert.equal(nameInTab(denied), "");
});
