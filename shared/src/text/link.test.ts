import { expect, test } from "vitest";
import { trimLink } from "./link.ts";

const LINK = "https://example.org/krechy/#game=MS1:a_b-";

test.each(["@", " @.\n", "(@)", "(@).", "<@>,", '"@"!', "„@”…", "@%E2%80%9D.", "@%3E", "**@**"])(
  "the link in %j is whole and bare",
  (sentence) => expect(trimLink(sentence.replace("@", LINK))).toBe(LINK),
);

test("marks alone leave nothing", () => expect(trimLink("(...)")).toBe(""));
