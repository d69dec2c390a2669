/** When an agent is about to stop: it is asked once about the rules that were lost, and the person is told once. */
import { identitiesOf } from "../../engine/fingerprint.js";
import { inert } from "../../report/terminal.js";
import { shorten } from "../../text/messages.js";
import type { Stop } from "./event.js";
import type { Loss } from "./losses.js";
import { askModel, headline, reasonOf, tellPerson } from "./reply.js";
import { exchange, recallEdits } from "./state.js";
import type { Io } from "../io.js";

const QUESTION =
  "Restore each of these, or tell the user what changed and why. Leave alone what the user changed or asked for. Only the user can approve a loss.";

const approvalOf = ({ approvedFor }: Loss): string[] =>
  approvedFor
    ? [`  approved since then, with the reason: ${inert(shorten(approvedFor, 300))}`]
    : [];

export async function atStop({ agent, wasSentBack }: Stop, io: Io): Promise<number> {
  const edited = recallEdits(agent);
  if (edited.length === 0) return 0;
  const losses = (await import("./losses.js")).lossesSinceStart(agent, edited);
  const now = identitiesOf(losses);
  const opening = `skillpin: rules or pins of the edited skills may be lost or weaker than in the commit that this work started from`;
  const asked = exchange(agent, "asked", now);
  const isNew = now.map((identity) => !asked.has(identity));
  // What is new comes first, since a long list is cut.
  const listed = [...losses.filter((_, i) => isNew[i]), ...losses.filter((_, i) => !isNew[i])];
  if (!wasSentBack && isNew.includes(true)) {
    const items = listed.map((loss) =>
      [headline(loss, 700), ...reasonOf(loss), ...approvalOf(loss)].join("\n"),
    );
    return askModel(io, `${opening}:`, items, QUESTION);
  }
  // An approval is news to the person, even of a loss that they have been shown.
  const news = now.map((identity, i) => identity + (losses[i]?.approvedFor ?? ""));
  const told = exchange(agent, "told", news);
  if (losses.length === 0 || (!wasSentBack && news.every((each) => told.has(each)))) return 0;
  const lines = listed.map((loss) =>
    [headline(loss, losses.length > 15 ? 200 : 500), ...approvalOf(loss)].join("\n"),
  );
  return tellPerson(io, `${opening}. Please review:`, lines);
}
