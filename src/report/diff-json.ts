import type { Diff, Place } from "../change/diff.js";
import { toJson } from "./json.js";

const publicPlace = ({ path, line, text, leadIn }: Place): Place => ({ path, line, text, leadIn });

export const formatDiffJson = ({
  entries,
  changedSkills,
  changedDocuments,
  accepted,
  unreadable,
}: Diff): string =>
  toJson({
    version: 1,
    changes: entries.map(
      ({ skill, form, kind, fate, signals, pinned, before, after, markup, context }) => ({
        skill: skill ?? null,
        form,
        kind,
        fate,
        signals,
        pinned,
        before: before ? publicPlace(before) : null,
        after: after.map(publicPlace),
        markup,
        context,
      }),
    ),
    skills: changedSkills.map(({ before = null, after = null }) => ({ before, after })),
    documents: changedDocuments.map(({ before = null, after = null }) => ({ before, after })),
    accepted,
    unreadable,
  });
