import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test("a linked skill keeps the policy of the project that links it", async () => {
  const linked = project({
    "p/skillpin.yaml": { defaults: { required_phrases: ["Stop"] } },
    "p/a": { link: "../lib/a" },
    "lib/a/SKILL.md": skill("Go."),
  });
  for (const paths of [[], ["p", "lib"]])
    expect(await linked.found(...paths)).toEqual(["required-phrase p/a/SKILL.md:5"]);
});

test("a pins file selects its skill from outside the project's folder, and from an excluded one", async () => {
  for (const [config, folder] of [
    [{ invariants_dir: "../pins" }, "pins"],
    [{ invariants_dir: "t/pins", exclude: ["t/**"] }, "p/t/pins"],
  ]) {
    const apart = project({
      "p/skillpin.yaml": config,
      "p/a/SKILL.md": skill("Go."),
      [`${folder}/a.yaml`]: { required_phrases: ["Stop"] },
    });
    apart.commit();
    for (const path of [folder, `${folder}/a.yaml`])
      expect(await apart.found("check", path)).toEqual(["required-phrase p/a/SKILL.md:5"]);
  }
});
