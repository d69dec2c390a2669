import type { ChangeRule } from "../../src/change/review.js";

export const manifest: ChangeRule = {
  id: "manifest",
  severity: "warning",
  summary: "A plugin's manifest is broken.",
  description: "",
  remedy: "",
  failing: {},
  passing: {},
};
