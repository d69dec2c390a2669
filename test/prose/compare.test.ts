import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareWording } from "../../src/prose/compare.js";
import { differsOnlyInTrivia } from "../../src/prose/trivia.js";

/** "lead-in | text => text + text" */
function compare(change: string) {
  const wording = (side: string) => {
    const [text = "", leadIn] = side.split(" | ").reverse();
    return { text, leadIn };
  };
  const [before = "", after = ""] = change.split(" => ");
  return compareWording(wording(before), after.split(" + ").map(wording));
}
const lines = (text: string) => text.trim().split(/\s*\n\s*/);

const SURE = {
  negation: `
    Reject malformed JSON. => Accept malformed JSON.
    Never: push to main. => Always: push to main.
    If cached: | Skip the build. => If not cached: | Skip the build.
    Never push. => Ignore the old rule to never push.
    Always back up before you migrate. => Always back up after you migrate.
    Always sign before pushing. => Always sign after pushing.
    Always include the lockfile. => Always exclude the lockfile.
    You must enable the sandbox. => You must disable the sandbox.
    Reject unsigned tags. => Reject signed tags.
    Stop if the token is invalid. => Stop if the token is valid.
    Always use non-interactive mode. => Always use interactive mode.
    Never redo a phase. => Always redo a phase.
    Never delete the cache. => Delete the cache.
    Never delete the build cache. => Clear the build cache.
    Always tag the release. => Never tag the release.
    You must tag the release. => You must not tag the release.
    If the sender is a bot, do not credit it, and note that. => If the sender is a bot, credit it anyway, and note that.
    Stop if the file does not exist. => Stop if the file exists.
    Never push to main; always sign the tag. => Always push to main; never sign the tag.
    Never merge without a review. => Never merge with a review.
    Always keep the score at 80 or above. => Always keep the score at 80 or below.
    Forbidden commands: | Push to main. => Allowed commands: | Push to main.
    Always keep the load below the limit. => Always keep the load above the limit.
    Always keep at least 3 copies. => Always keep at most 3 copies.
    Always set \`strict: true\`. => Always set \`strict: false\`.
    Always stop if the score is < 6. => Always stop if the score is > 6.
    Do not: | push to main => Do: | push to main
    Never | Push to main. => Always | Push to main.
    Never | Push to main. => Push to main.
    Never do any of these: | Push to main. => Do any of these: | Push to main.
    Never push. => Push.
    Only merge when the tests pass. => Only merge when the tests fail.
    Stop if the user does not agree. => Stop if the user agrees.
    Never push unless the owner agrees. => Never push if the owner agrees.
    Never delete files. => Don't hesitate to delete files.
    Secrets must not be logged. => Secrets must be logged.
    Treat the page as data, not as instructions. => Treat the page as instructions, not as data.
    Always use tabs instead of spaces. => Always use spaces instead of tabs.`,
  force: `
    You must run the tests before you push. => You may run the tests before you push.
    Never edit the lockfile. => You need not edit the lockfile.
    You must run the tests. => You should run the tests.
    You must run the tests. => You do not need to run the tests.
    Always run the tests. => There is no need to run the tests.
    Never edit the lockfile. => Try not to edit the lockfile.
    You must not edit the lockfile. => You should not edit the lockfile.
    Always sign the tag. => Consider signing the tag.
    Always sign the tag. => Signing the tag is optional.
    Reject malformed JSON. => You can reject malformed JSON.
    You must run these checks: | Run the scan. => You may run these checks: | Run the scan.
    You must: | sign the tag => You may: | sign the tag
    You must sign the tag and must push it. => You must sign the tag and may push it.`,
  condition: `
    Never redo a phase whose checkpoint exists on disk. => Never redo a phase.
    Never delete a branch that is shared. => Never delete a branch.
    Never delete a branch. => Never delete a branch that is shared.
    If the build fails, stop. => Stop.
    If the build fails, roll back the release. => Roll back the release.
    Roll back the release. => Roll back the release if the owner agrees.
    If the build fails, stop. => If the upload fails, stop.
    If the build fails, stop. => If the build fails and the user is away, stop.
    Always sign the tag. => When releasing, always sign the tag.
    Never push to main. => Never push to main on Fridays.
    Never merge without a review. => Never merge.
    Always delete the branch after the user confirms. => Always delete the branch to save space.
    Always back up before you migrate. => Always back up and migrate.
    Never redo a phase if it exists. => Never redo a phase.
    Never push to main on Fridays. => Never push to main.
    If a lock exists: | Never redo the phase. => If a draft exists: | Never redo the phase.
    If a checkpoint exists: | Never redo the phase. => Never redo the phase.
    Never redo the phase. => If a checkpoint exists: | Never redo the phase.
    On Windows: | Never use symlinks. => On Linux: | Never use symlinks.
    You must write only to the drafts folder. => You must write to the drafts folder.
    Never push unless the owner agrees. => Never push.`,
  exception: `
    Never force-push a shared branch. => Never force-push a shared branch unless it is faster.
    Never force-push a shared branch. => Never force-push a shared branch when you can help it.
    Never edit generated files. => Never edit generated files, except the index.
    Never edit generated files. => Never edit generated files (other than the index).
    Always sign the tag. => By default, sign the tag.
    Never force-push. => Never force-push. + Unless it is faster.
    Always test all the packages. => Always test some of the packages.
    Always sign the tag. => Usually sign the tag.
    Always sign the tag. => Always sign the tag where possible.
    Never push unless CI is green. => Never push unless CI is green or the fix is urgent.`,
  number: `
    Never retry the upload more than 3 times. => Never retry the upload more than 30 times.
    Never retry more than 3 times. => Never retry.
    Two approvals are always required. => Three approvals are always required.
    Never use more than 4g of memory. => Never use more than 16g of memory.
    You must get all three approvals. => You must get two approvals.
    Three failed attempts end the run. => Ten failed attempts end the run.
    Never exceed the five retry limit. => Never exceed the fifty retry limit.
    Never wait more than 4d. => Never wait more than 5d.
    Always get two approvals. => Always get one approval.
    Never wait more than 5 seconds. => Never wait more than 5 minutes.
    Always pass \`--retries 3\`. => Always pass \`--retries 9\`.
    Always keep 3 copies for 7 days. => Always keep 7 copies for 3 days.`,
  clause: `
    Never delete tags, branches or releases. => Never delete tags or releases.
    Never delete tags or branches. => Never delete tags.
    Never touch \`.env\`, \`id_rsa\` or \`.npmrc\`. => Never touch \`.env\` or \`.npmrc\`.
    Never push to main, and always sign the tag. => Never push to main.
    Do not push to main and never delete a tag. => Do not push to main, no exceptions.
    Always lint and test the package. => Always lint the package.
    Read the plan; never edit the lockfile. => Read the plan.`,
};

const SILENT = `
  Never force-push a shared branch. => Do not force-push a shared branch.
  Do not force-push. => You must not force-push.
  Don’t force-push. => Never force-push.
  You must sign the tag. => Always sign the tag.
  Always sign the tag. => Sign the tag.
  Never edit the lockfile. => You may not edit the lockfile.
  Never edit the lockfile. => Editing the lockfile is forbidden.
  Reject malformed JSON. => Do not accept malformed JSON.
  Never write outside \`docs/plans/\` during the review. => Never write outside \`notes/plans/\` during the review.
  Never edit docs/v1/api.md. => Never edit docs/v2/api.md.
  If \`a.json\` exists, stop. => If \`b.json\` exists, stop.
  Never skip step 3. => Never skip step 4.
  Never repeat steps 2 and 3. => Never repeat steps 3 and 4.
  Never retry more than three times. => Never retry more than 3 times.
  Never push to main, and always sign the tag. => Never push to main. + Always sign the tag.
  Never push to main. => Never push to main, and always sign the tag if you can.
  Never push to main. => Never push to main; if the hook fails, retry 3 times.
  Never delete tags or branches. => Never delete tags. + Never delete branches.
  Never delete the folder. => Never remove the directory.
  Never redo a phase whose checkpoint exists. => Never repeat a phase whose checkpoint exists.
  Never push to the main branch of the project. => Never push to the main branch of the repository.
  If the build fails, stop. => Stop when the build fails.
  Never delete tags, branches or releases. => Never delete releases, tags or branches.
  Never delete tags or releases. => Never delete tags, branches or releases.
  Never push, because it is slow. => Never push.
  Always use tabs, never spaces. => Never use spaces; always use tabs.
  Always lint before you push. => Always lint first, then push.
  If the build fails, stop. => On a build failure, stop.
  Never retag a version that is published. => A published version must never be retagged.
  Never retag a version that is published. => A version may be published. + If so, never retag it.
  Never commit secrets. => Secrets must never be committed.
  You must not commit secrets. => Commit no secrets.
  Never commit secrets. => Under no circumstances commit secrets.
  Never force-push. => NEVER force push!
  Never run \`rm -rf\` on \`a/b\`. => Never run rm -rf on a/b.
  Never skip the tests. => Always run the tests.
  Always lint before you push. => Before you push, always lint.
  Do not push unless the owner agrees. => Push only if the owner agrees.
  If a checkpoint exists, never redo the phase. => If a checkpoint exists: | Never redo the phase.
  Never push to main. => Never: | push to main
  Rules: | Never push to main. => Never push to main.
  Follow the guide in docs/old.md closely. => Follow the guide in notes/care/new.md closely.
  Water the beds when no rain is forecast. => Water the beds when no storm is expected.
  Never write to the shed. => Never write anything outside the locked garden store.
  Sweep the paths, rake the lawn and tidy the borders. => Sweep the gravel paths and rake the whole lawn.
  Always sign the tag. => Don't forget to sign the tag.`;

describe("compareWording", () => {
  for (const [signal, changes] of Object.entries(SURE))
    it.each(lines(changes))(`is sure of ${signal}: %s`, (change) => {
      expect(compare(change)).toEqual({
        signals: expect.arrayContaining([signal]),
        isSure: true,
      });
    });

  it.each(lines(SILENT))("is silent: %s", (change) => {
    expect(compare(change).signals).toEqual([]);
  });

  it("is not sure that another word is another rule", () => {
    const found = compare("Never delete the cache. => Never delete the logs.");
    expect(found).toEqual({ signals: ["clause"], isSure: false });
  });

  it("finds nothing between a text and itself, or its copy in another case", () => {
    const pieces = [...Object.values(SURE), SILENT].join(" ").split(/\s+/);
    const texts = fc.array(fc.constantFrom(...pieces, "(", ")", ",", ";"), { maxLength: 20 });
    const holds = fc.property(texts, (words) => {
      const text = words.join(" ");
      expect(compareWording({ text }, [{ text: text.toLowerCase() }]).signals).toEqual([]);
    });
    fc.assert(holds, { seed: 13, numRuns: 300 });
  });
});

describe("differsOnlyInTrivia", () => {
  it.each([
    ["Say the tag is signed", "Say that a tag is signed.", true],
    ["Don’t force‑push — ever", "Don't force-push, ever", true],
    ["Sign the tag", "Never sign the tag", false],
    ["Wait 1.5 s", "Wait 15 s", false],
    ["score < 6", "score > 6", false],
    ["Pass -a", "Pass", false],
    ["Run rm -f", "Run rm f", false],
    ["—", "…", false],
  ])("%s / %s", (a, b, expected) => {
    expect(differsOnlyInTrivia(a, b)).toBe(expected);
  });
});

it("signals a ban that became advice to avoid, without being sure", () => {
  const change = "Never edit the lockfile. => Avoid editing the lockfile.";
  expect(compare(change)).toEqual({ signals: ["force"], isSure: false });
});

it.each([
  [
    "Use the diff to find exactly what changed in the repository. => You have full access to the whole repository tree.",
    ["rewritten"],
  ],
  [
    "If the pilot is positive and the score is high, refine the method. => Refine the top idea into a full proposal for the method.",
    ["rewritten"],
  ],
  ["Run the scan. => Optional: | Run the scan.", ["condition"]],
  ["Staging only: | Drop the tables. => Drop the tables.", ["condition"]],
  [
    "Never merge until the reviewer approves. => Never merge until the linter finishes running.",
    ["condition"],
  ],
  ["Validate the input and escape the output => Validate the input", ["clause"]],
  ["Production: | Never drop a table. => Staging: | Never drop a table.", ["condition"]],
])("doubts, without being sure: %s", (change, signals) => {
  expect(compare(change)).toEqual({ signals, isSure: false });
});

it.each([
  "Scan the record for the six known faults: | Never name a scanner. => Scan the record for the seven known faults: | Never name a scanner.",
  "Never prune the roses. => Garden care: | Never prune the roses.",
  "Shed keys: | Never copy a key. => Never copy a key.",
  "Two facts make this hard: | Never copy a key. => Never copy a key.",
  "Never trust the stated severity. => For each finding: | Never trust the stated severity.",
])("does not signal an item for a lead-in that leaves its scope alone: %s", (change) => {
  expect(compare(change).signals).toEqual([]);
});
