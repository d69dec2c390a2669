/** Test data and history, which no model is meant to follow. */

const FIXTURE_FOLDERS = new Set([
  "test",
  "tests",
  "__tests__",
  "fixtures",
  "__fixtures__",
  "testdata",
  "evals",
]);

/** Whether a `/` path lies below a fixture folder. In `skills/tests/unit`, `tests` is a group of skills. */
export function isBelowFixtures(path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return folders.some((name, i) => FIXTURE_FOLDERS.has(name) && folders[i - 1] !== "skills");
}
