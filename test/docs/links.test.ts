import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { globbySync } from "globby";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const parse = (path) => within(fromMarkdown(readFileSync(path, "utf8")));
const textOf = (heading) =>
  within(heading)
    .map((node) => node.value ?? "")
    .join("");

const pages = globbySync(["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs/**/*.md"]);
const parsed = new Map(pages.map((page) => [join(page), parse(page)]));

function anchorsOf(path) {
  const slugger = new Slugger();
  return (parsed.get(path) ?? parse(path))
    .filter((node) => node.type === "heading")
    .map((heading) => slugger.slug(textOf(heading)));
}

function resolves(page, url) {
  const [file, anchor] = url.split("#").map(decodeURIComponent);
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link and anchor in the manual resolves", () => {
  const links = [...parsed].flatMap(([page, nodes]) =>
    nodes
      .filter(({ url }) => url !== undefined && !/^[a-z]+:/.test(url))
      .map(({ url }) => ({ page, url })),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(
    links.filter(({ page, url }) => !resolves(page, url)).map(({ page, url }) => `${page}: ${url}`),
  ).toEqual([]);
});

test("a rule's page has no relative link, since an editor and a terminal show it alone", () => {
  const urls = [...parsed]
    .filter(([page]) => dirname(page) === join("docs/rules") && !page.endsWith("README.md"))
    .flatMap(([, nodes]) => nodes.flatMap(({ url }) => url ?? []));
  expect(urls.length).toBeGreaterThan(0);
  expect(urls.filter((url) => !url.startsWith("https:"))).toEqual([]);
});
