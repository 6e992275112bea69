import assert from "node:assert/strict";
import { test } from "node:test";
import { limitOf, PublicAddress, readPublic } from "../../assets/logreg_assets/js/public_address.js";

const KEY = "logreg-lab addresses";
function storageOf(text) {
  const items = new Map([[KEY, text]]);
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

test("an address is of this computer, of one network, or of anyone", () => {
  const hosts = {
    "this computer": "localhost:5006 lab.localhost localhost. 127.0.0.1 127.9.9.9 0.0.0.0:80 [::1] [::] [::ffff:127.0.0.1]",
    "same network": "10.1.2.3 192.168.0.9:5006 172.16.0.1 172.31.9.9 169.254.3.4 100.64.0.1 [fd00::1] [fe80::1] laptop laptop.local",
    "^$": "example.edu 172.32.0.1 192.169.0.1 100.128.0.1 10.example.edu localhost.example.edu [2001:db8::1]",
  };
  for (const [words, names] of Object.entries(hosts)) {
    for (const host of names.split(" ")) assert.match(limitOf(`http://${host}/`), new RegExp(words), host);
  }
  assert.match(limitOf("file:///C:/lab/index.html"), /this computer/);
});

test("a public address is tidied, or refused with the reason", () => {
  assert.equal(readPublic(" example.edu/my lab/?lesson=odds#x "), "https://example.edu/my%20lab/");
  assert.equal(readPublic("192.168.0.9:5006"), "http://192.168.0.9:5006/");
  assert.equal(readPublic("laptop:5006/app"), "http://laptop:5006/app");
  assert.equal(readPublic(" "), "");
  for (const text of ["javascript:alert(1)", "file:///lab/", "my lab", "https://", 'a"b.edu'])
    assert.throws(() => readPublic(text), /not a web/, text);
  assert.throws(() => readPublic("https://me:word@example.edu"), /password/);
});

test("each lab remembers its own, and leaves a later release's alone", () => {
  const storage = storageOf("{damaged");
  const opened = (home) => new PublicAddress(home, () => storage);
  opened("one").set("example.edu/1/");
  opened("two").set("example.edu/2/");
  opened("two").set("");
  assert.deepEqual([opened("one").value, opened("two").value], ["https://example.edu/1/", ""]);

  storage.setItem(KEY, '{"version":2}');
  const address = opened("one");
  address.set("example.org");
  assert.deepEqual([address.value, storage.getItem(KEY)], ["https://example.org/", '{"version":2}']);
});
