import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../", import.meta.url);
const DOCS = readdirSync(new URL("docs", ROOT)).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", "records/README.md", ...DOCS.map((name) => `docs/${name}`)];

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function leadsSomewhere(url) {
  if (!existsSync(url) || !url.hash) return existsSync(url);
  const headings = readFileSync(url, "utf8").match(/(?<=^#+ ).*/gm);
  return headings.map(anchorOf).includes(url.hash.slice(1));
}

test("every link of the manual leads to a file and a heading", () => {
  const broken = PAGES.flatMap((page) => {
    const base = new URL(page, ROOT);
    const links = readFileSync(base, "utf8").match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
    return links.filter((link) => !leadsSomewhere(new URL(link, base))).map((link) => `${page}: ${link}`);
  });
  expect(broken).toEqual([]);
});
