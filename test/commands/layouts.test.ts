import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

type Project = ReturnType<typeof project>;

const pinned = (at: string, body = "Never retag.") => ({
  [`${at}/SKILL.md`]: skill(body, at.split("/").at(-1)),
  [`${at}/invariants.yaml`]: { required_phrases: ["Never retag"] },
});
const linking = (target: string) => pinned("a", `Never retag. Read [it](${target}).`);
const LOST_RULE = ["removed-guard", "required-phrase"];

async function rules(repository: Project, args: string[], cwd = "."): Promise<string[]> {
  return (await repository.json(args, { cwd })).findings.map(({ rule }) => rule);
}

function addSubmodule(outer: Project, inner: Project, at: string): Project {
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, at);
  return outer.commit();
}

describe("a hook that changes folder", () => {
  const layouts: Record<string, (origin: Project, at: Project) => unknown> = {
    "a clone": (origin, at) => at.git("clone", "-q", origin.root, "."),
    "a linked worktree": (origin, at) => origin.git("worktree", "add", "-q", at.root),
    "a separate git folder": (origin, at) =>
      at.git("clone", "-q", "--separate-git-dir", project().path("git"), origin.root, "."),
  };

  test.each(Object.keys(layouts))("reads the temporary index of %s", async (layout) => {
    const at = project();
    layouts[layout](project(pinned("pkg/skills/a")).commit(), at);
    const folder = at.git("rev-parse", "--absolute-git-dir").trim();
    copyFileSync(join(folder, "index"), join(folder, "index.lock"));
    vi.stubEnv("GIT_DIR", folder);
    vi.stubEnv("GIT_INDEX_FILE", join(folder, "index.lock"));
    at.write(pinned("pkg/skills/a", "Tag.")).git("add", "-A");
    expect(await rules(at, ["--staged", "skills"], "pkg")).toEqual(LOST_RULE);
    expect(await rules(at, ["--tracked", "skills"], "pkg")).toEqual(LOST_RULE);
  });

  test("takes relative variables from the root", async () => {
    const repository = project(pinned("pkg/a")).commit().write(pinned("pkg/a", "Tag."));
    repository.git("add", "-A");
    vi.stubEnv("GIT_DIR", ".git");
    vi.stubEnv("GIT_WORK_TREE", ".");
    vi.stubEnv("GIT_INDEX_FILE", ".git/index");
    expect(await rules(repository, ["--staged"], "pkg")).toEqual(LOST_RULE);
  });

  test("does not give one repository's index to another", async () => {
    const outer = addSubmodule(project().commit(), project(pinned("a")).commit(), "sub");
    outer.write(pinned("sub/a", "Tag.")).git("-C", "sub", "add", "-A");
    vi.stubEnv("GIT_DIR", outer.path(".git"));
    vi.stubEnv("GIT_INDEX_FILE", outer.path(".git/index"));
    expect(await rules(outer, ["--staged"], "sub")).toEqual(LOST_RULE);
  });

  test("follows variables that name a repository with no .git, unless they are wrong", async () => {
    const home = project(pinned("pkg/a"));
    vi.stubEnv("GIT_DIR", project().root);
    vi.stubEnv("GIT_WORK_TREE", home.root);
    home.commit().write(pinned("pkg/a", "Tag.")).git("add", "-A");
    expect(await rules(home, ["--staged"], "pkg")).toEqual(LOST_RULE);
    vi.stubEnv("GIT_WORK_TREE", home.path("pkg"));
    expect((await home.run(["--staged"], { cwd: "pkg" })).stderr).toContain("GIT_WORK_TREE");
  });
});

test("--staged refuses a PATH in another repository", async () => {
  const [one, other] = [project(pinned("a")).commit(), project(pinned("b")).commit()];
  one.git("clone", "-q", other.root, "nested");
  for (const path of [other.root, "nested/b"])
    expect((await one.run(["--staged", path])).stderr).toContain("outside this repository");
});

test("--base names the skills that it cannot compare", async () => {
  const [one, other] = [project(pinned("a")).commit(), project(pinned("b")).commit()];
  expect((await one.run(["--base", "HEAD"])).stderr).toBe("");
  one.git("clone", "-q", other.root, "nested");
  for (const path of [other.root, "."])
    expect((await one.run(["--base", "HEAD", path])).stderr).toMatch(/could not compare \S+\/b:/);
});

test("a file of `git add -N` is not staged, and an empty file is", async () => {
  const repository = project({ ...linking("guide.md"), "a/guide.md": "" });
  repository.git("init", "-q");
  repository.git("add", "a/SKILL.md");
  repository.git("add", "-N", "a/guide.md");
  expect(await rules(repository, ["--staged", "--base", "HEAD"])).toEqual(["broken-reference"]);
  repository.git("add", "a/guide.md");
  expect(await rules(repository, ["--staged", "--base", "HEAD"])).toEqual([]);
});

describe("a submodule", () => {
  const sample = () =>
    addSubmodule(project(pinned("a")).commit(), project({ "guide.md": "Hi.\n" }).commit(), "a/v");

  test.each(["--staged", "--tracked", "--verbose"])(
    "is followed by %s if it is there",
    async (flag) => {
      const repository = sample();
      repository.write(linking("v/guide.md")).git("add", "-A");
      expect(await rules(repository, [flag])).toEqual([]);
      repository.write(linking("v/notes.md")).git("add", "-A");
      expect(await rules(repository, [flag])).toEqual(["broken-reference"]);
      repository.git("submodule", "deinit", "-f", "a/v");
      expect(await rules(repository, [flag])).toEqual([]);
    },
  );

  test("that moves on is checked against the skill around it", async () => {
    const repository = sample().write(linking("v/guide.md")).commit();
    repository.git("-C", "a/v", "mv", "guide.md", "notes.md");
    repository.git("-C", "a/v", "commit", "-qm", "Rename");
    repository.git("add", "-A");
    expect(await rules(repository, ["--staged"])).toEqual(["broken-reference"]);
  });

  test("has its skills compared with the recorded commit", async () => {
    const outer = addSubmodule(project().commit(), project(pinned("a")).commit(), "sub");
    expect(await rules(outer, ["--base", "HEAD"])).toEqual([]);
    outer.write({ "sub/a/invariants.yaml": null });
    expect(await rules(outer, ["--base", "HEAD"])).toContain("weakened-invariant");
  });
});

test.each([
  ["--cone", "a"],
  ["--sparse-index", "a"],
  ["--no-cone", "/*", "!/other", "!/docs"],
])("a sparse checkout (%s) loses nothing", async (...how) => {
  const repository = project({
    ...pinned("a", "Never retag. Read [it](../docs/guide.md) and [this](linked.md)."),
    ...pinned("other/b"),
    "a/linked.md": { link: "../docs/guide.md" },
    "a/guide.md": "Never guess.\n",
    "docs/guide.md": "Never guess.\n",
    "skillpin.yaml": {
      documents: [{ files: ["docs/*.md"], required_phrases: ["Never guess"] }],
      identical: [["*/guide.md"]],
    },
  }).commit();
  repository.git("sparse-checkout", "set", ...how);
  expect(await repository.json(["--base", "HEAD"])).toMatchObject({
    findings: [],
    summary: { skills: 1 },
  });
  expect((await repository.json(["diff"])).changes).toEqual([]);
  repository.write({ "a/guide.md": "Guess.\n" }).git("add", "-A");
  expect(await rules(repository, [])).toHaveLength(1);
  expect(await rules(repository, ["--staged"])).toEqual(["removed-guard", "identical-files"]);
  expect(await rules(repository, ["--tracked"])).toEqual(["removed-guard", "identical-files"]);
});

test.each([[], ["skills"], ["skills/a"], ["--staged"], ["--tracked"]])(
  "deleting the last skill is reviewed: %s",
  async (...args) => {
    const repository = project({ ...pinned("skills/a"), "guide.md": "Hi.\n" }).commit();
    repository.git("rm", "-rq", "skills");
    expect(await rules(repository, ["--base", "HEAD", ...args])).toContain("weakened-invariant");
  },
);

test("a merge in progress is not blamed for the base's changes, and a conflict stops --staged", async () => {
  const repository = project({ ...pinned("a"), "guide.md": "One.\n" }).commit();
  repository.git("branch", "topic");
  repository
    .write({ "a/invariants.yaml": null, "guide.md": "Two.\n" })
    .commit()
    .git("switch", "topic");
  repository.write({ "guide.md": "Three.\n" }).commit();
  expect(() => repository.git("merge", "main")).toThrow();
  expect(await rules(repository, ["--base", "main"])).toEqual([]);
  expect((await repository.run(["--staged"])).stderr).toContain("guide.md: resolve its conflict");
});

test("a partial clone fetches the base's files, or says that it cannot", async () => {
  vi.stubEnv("GIT_NO_LAZY_FETCH", "0");
  const origin = project(pinned("a")).commit();
  origin.write({ "a/invariants.yaml": null, "a/SKILL.md": skill("Go.") }).commit();
  origin.git("config", "uploadpack.allowFilter", "true");
  const [online, offline] = [project(), project()];
  for (const clone of [online, offline])
    clone.git("clone", "-q", "--filter=blob:none", pathToFileURL(origin.root).href, ".");
  expect(await rules(online, ["--base", "HEAD~1"])).toContain("weakened-invariant");
  offline.git("remote", "set-url", "origin", offline.path("gone"));
  for (const command of ["check", "diff"])
    expect(await offline.run([command, "--base", "HEAD~1"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("partial clone"),
    });
});

test.each(["--staged", "--tracked"])("%s names the settings that were not added", async (flag) => {
  const repository = project({ "guide.md": "Hi.\n" }).commit();
  repository.write({ ...pinned("a", "Tag."), "skillpin.yaml": { version: 1 } });
  repository.git("add", "a/SKILL.md");
  expect(await repository.run([flag])).toMatchObject({
    status: 0,
    stderr: "warning: Not read until added to git: a/invariants.yaml and skillpin.yaml.\n",
  });
  repository.git("add", "-A");
  expect(await repository.run([flag])).toMatchObject({ status: 1, stderr: "" });
});

describe("--tracked", () => {
  test("knows a tracked folder in another letter case, where git does", async () => {
    const repository = project(pinned("Skills/a", "Tag.")).commit();
    renameSync(repository.path("Skills"), repository.path("skills"));
    repository.git("config", "core.ignorecase", "true");
    expect(await rules(repository, ["--tracked"])).toEqual(["required-phrase"]);
  });

  test.each(["--assume-unchanged", "--skip-worktree"])(
    "is not misled by changes behind %s",
    async (flag) => {
      const repository = project(pinned("a", "Tag.")).commit();
      repository.git("update-index", flag, "a/SKILL.md");
      expect(await rules(repository.write(pinned("a")), ["--tracked"])).toEqual([
        "required-phrase",
      ]);
    },
  );

  test("with --fix keeps the changes that git overlooks", async () => {
    const repository = project({ "a/SKILL.md": `\uFEFF${skill("Tag.")}` }).commit();
    repository.git("update-index", "--skip-worktree", "a/SKILL.md");
    await repository.write({ "a/SKILL.md": `\uFEFF${skill("Mine.")}` }).run(["--tracked", "--fix"]);
    expect(repository.read("a/SKILL.md")).toBe(skill("Mine."));
  });

  test.each([[], ["*"], ["a", "draft"]])("passes over a draft: %s", async (...paths) => {
    const repository = project(pinned("a")).commit().write({ "draft/SKILL.md": "wip" });
    expect(await repository.json(["--tracked", ...paths])).toMatchObject({
      findings: [],
      summary: { skills: 1 },
    });
  });

  test("misses a file that was never added, but not one that a build makes", async () => {
    const repository = project({ ...linking("made/guide.md"), "a/.gitignore": "" }).commit();
    repository.write({ "a/made/guide.md": "Hi.\n" });
    expect(await rules(repository, ["--tracked"])).toEqual(["broken-reference"]);
    expect(await rules(repository.write({ "a/.gitignore": "made\n" }), ["--tracked"])).toEqual([]);
  });

  test("lets the last skill go, and refuses a PATH that never held one", async () => {
    const repository = project({ ...pinned("a"), "docs/guide.md": "Hi.\n" }).commit();
    repository.git("rm", "-rq", "a");
    const status = async (path: string) =>
      (await repository.run(["--tracked", "--base", "none", path])).status;
    expect(await Promise.all([".", "a", "docs", "typo"].map(status))).toEqual([0, 0, 2, 2]);
  });
});
