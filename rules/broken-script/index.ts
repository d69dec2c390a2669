import type { ChangeRule } from "../../src/change/review.js";

export const brokenScript: ChangeRule = {
  id: "broken-script",
  severity: "warning",
  summary: "A shipped script cannot run.",
  description: "",
  remedy: "",
  failing: {},
  passing: {},
};
