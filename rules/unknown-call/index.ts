import type { ChangeRule } from "../../src/change/review.js";

export const unknownCall: ChangeRule = {
  id: "unknown-call",
  severity: "warning",
  summary: "A call names a skill that does not exist.",
  description: "",
  remedy: "",
  failing: {},
  passing: {},
};
