/** Links, images and link definitions that lead nowhere. */
import { dirname } from "#path";
import { isMarkdown, type Document } from "../../src/document/document.js";
import type { Link, Report, Skill } from "../../src/engine/rule.js";
import { findExactly, isInside, relativePath } from "../../src/files/files.js";
import { linkTarget } from "../../src/pins/kinds/read.js";
import { documentOrNone } from "../../src/project/plugins.js";
import { perKey } from "../../src/text/per-key.js";
import { anyOf, sequence } from "../../src/text/regex.js";
import { missing, wrongCase, type Advice } from "./advice.js";
import { blockWithHeading, hasAnchor, likelyAnchor } from "./anchors.js";
import {
  isMarkdownBlock,
  isShownOnly,
  isTemplate,
  isTemplateFile,
  mayBeAbsent,
  readsAsExample,
} from "./examples.js";
import { basesOf, isUnknowable, respell } from "./lookup.js";
import { originalFoldersOf } from "./other-skills.js";

/** `https:`, but not the line number in `notes.md:12` */
const SCHEME = /[a-z][a-z\d+.-]*:(?!\d+(?:-\d+)?$)/;
/** `/docs`, `~/notes`, `@scope/name` */
const ROOT = /[/\\~@]/;
/** `example.com/page` */
const DOMAIN = /www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$)/;
const NOT_RELATIVE = sequence([/^/, anyOf(SCHEME, ROOT, DOMAIN)], "i");

const readOnce = perKey(({ project }: Skill, path: string) => documentOrNone(project, path));

function documentAt(skill: Skill, path: string): Document | undefined {
  if (isInside(skill.folder, path)) {
    const file = relativePath(skill.folder, path).normalize();
    // A file that the skill loads is reported when unreadable, which an excluded one must not be.
    if (skill.loaded.has(file)) return skill.document(file);
  }
  return readOnce(skill, path);
}

function checkFragment(
  link: Link,
  document: Document,
  skill: Skill,
  targetPath: string,
): Advice | undefined {
  const fragment = linkTarget(/#(.*)/s.exec(link.url)?.[1] ?? "");
  if (fragment === "" || !isMarkdown(targetPath)) return undefined;
  const target = targetPath === document.path ? document : documentAt(skill, targetPath);
  if (!target || hasAnchor(target, fragment) || isTemplate(fragment)) return undefined;
  const block = blockWithHeading(target, fragment);
  if (block) {
    return {
      message: `The heading for \`#${fragment}\` is inside a code block, so it is no heading.`,
      help: isMarkdownBlock(block)
        ? "Link to a heading outside the block, or remove the link."
        : "If the block should end above the heading, mend its fences. Otherwise remove the link.",
    };
  }
  const near = likelyAnchor(target, fragment);
  return {
    message: `${target === document ? "This file" : `\`${linkTarget(link.url)}\``} has no heading or anchor \`#${fragment}\`.`,
    help: near
      ? `Write \`#${near}\` if that is the one you mean.`
      : "Link to a heading that is there, or remove the fragment.",
  };
}

function checkLink(link: Link, document: Document, skill: Skill): Advice | undefined {
  const { files } = skill.workspace;
  const folder = dirname(document.path);
  const path = linkTarget(link.url)
    .replaceAll("\\", "/")
    .replace(/:\d+(?:-\d+)?$/, "");
  if (path === "") return checkFragment(link, document, skill, document.path);
  // Markdown reads the backslash of `..\..\a` or `a\_b` as an escape, and a name may hold a real `%` or `#`.
  const written = /(?:\]\(|\]:)\s*<?([^\s()<>#]{0,300}\\[^\s()<>#]*)/
    .exec(document.slice(link))?.[1]
    ?.replaceAll("\\", "/");
  const forms = [path, link.url, ...(written ? [written] : [])];
  const from = (base: string): ReturnType<typeof findExactly> =>
    forms.map((form) => findExactly(files, base, form)).find(Boolean);
  // A linked file or skill was written for the place where it really is.
  const found = from(folder) ?? from(dirname(files.realPath(document.path)));
  if (found)
    return found.kind === "file" ? checkFragment(link, document, skill, found.path) : undefined;
  const spelt = respell(files, folder, path);
  if (spelt) return wrongCase(path, spelt);
  // `../` is counted from the file or the skill. From higher up, it is a link that is one level short.
  const bases = basesOf(document, skill).filter(
    (base) => !path.startsWith("../") || base === skill.folder,
  );
  if (bases.some(from)) {
    return {
      ...missing(document, skill, folder, path),
      severity: "warning",
      message: `\`${path}\` leads nowhere from this file's folder, only from a folder above it.`,
    };
  }
  // A lone word is a stand-in, or prose that happens to parse, as in `list[0](value)` and `[Note]: optional`.
  if (!/[./]/.test(path) || isTemplate(path) || isUnknowable(skill, folder, path)) return undefined;
  // A skill bundles nothing in a hidden folder: `.github/x.md` is a file of the user's project.
  const hiddenFolder = /^\.[\w-]+(?=\/)/.exec(path)?.[0];
  if (hiddenFolder && !findExactly(files, folder, hiddenFolder)) return undefined;
  if (originalFoldersOf(document, skill).some(from)) return undefined;
  const advice = missing(document, skill, folder, written ?? path);
  return mayBeAbsent(document, link, skill, path) ? { ...advice, severity: "warning" } : advice;
}

export function* brokenLinks(document: Document, skill: Skill): Generator<Report> {
  if (document.outline.links.length === 0 || isTemplateFile(document, skill)) return;
  for (const link of document.outline.links) {
    if (link.kind === "reference" || NOT_RELATIVE.test(link.url) || document.isHidden(link.start))
      continue;
    const advice = checkLink(link, document, skill);
    if (!advice || isShownOnly(document, link)) continue;
    // Wording never hides a dead link. It only keeps one that may be meant from failing the run.
    const isSure = document.path === skill.mainPath && !readsAsExample(document, link);
    yield {
      at: document.at(link),
      about: link.url,
      severity: isSure ? "error" : "warning",
      ...advice,
    };
  }
}
