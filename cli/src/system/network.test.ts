import { expect, test } from "vitest";
import { proxyFor } from "./network.ts";

const route = (address, env) => proxyFor(new URL(address), env)?.url.host;

test.each([
  ["https://farm.test", { HTTPS_PROXY: "http://a:1", HTTP_PROXY: "http://b:2" }, "a:1"],
  ["http://farm.test", { HTTPS_PROXY: "http://a:1", HTTP_PROXY: "http://b:2" }, "b:2"],
  ["http://farm.test", { HTTPS_PROXY: "http://a:1" }, undefined],
  ["https://farm.test", { HTTP_PROXY: "b:2" }, "b:2"],
  ["https://farm.test", { https_proxy: "a:1", HTTPS_PROXY: "b:2" }, "a:1"],
  ["https://farm.test", { https_proxy: "", HTTPS_PROXY: " ola:secret@b:2/ " }, "b:2"],
])("%s with %j goes through %s", (address, env, host) => {
  expect(route(address, env)).toBe(host);
});

test.each(["localhost", "app.localhost", "127.0.0.1", "127.8.9.1", "[::1]", "0.0.0.0", "[::]"])(
  "%s needs no proxy, not even a readable one",
  (host) => expect(route(`http://${host}:4178`, { HTTP_PROXY: "ftp://a" })).toBeUndefined(),
);

test.each([
  ["*", "farm.test", true],
  ["other.test, FARM.test", "farm.test", true],
  [".farm.test", "a.farm.test", true],
  ["*.farm.test", "a.farm.test.", true],
  ["farm.test", "myfarm.test", false],
  ["farm.test:443", "farm.test", true],
  ["farm.test:443", "farm.test:8443", false],
  ["192.0.2.0/24", "192.0.2.7", true],
  ["192.0.2.0/30", "192.0.2.7", false],
  ["192.0.2.0/24", "farm.test", false],
  ["192.0.2.7/x,192.0.2.7/99", "192.0.2.8", false],
  ["2001:db8::/32", "[2001:db8::1]", true],
  ["[2001:db8::1]:8443", "[2001:db8::1]:8443", true],
  [",,", "farm.test", false],
])("NO_PROXY=%s exempts %s: %s", (NO_PROXY, host, isExempt) => {
  expect(route(`https://${host}`, { HTTPS_PROXY: "a:1", NO_PROXY })).toBe(isExempt ? undefined : "a:1");
});

test.each(["socks5://ola:secret@a:1", "http://ola:secret#@a:1", "http://ola:secret%@a:1"])("%s is refused", (text) => {
  expect(() => route("https://farm.test", { HTTPS_PROXY: text })).toThrow(/^HTTPS_PROXY must be (?!.*secret)/);
});
