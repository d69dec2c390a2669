/** Stands in for a model's server: it keeps the text that it is sent, and gives the shortest reply. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface StandIn {
  readonly url: string;
  /** Each different string in the requests for a model's reply. */
  readonly texts: ReadonlySet<string>;
  close(): void;
}

export interface Api {
  readonly path: string;
  readonly reply: readonly { readonly type: string; readonly [key: string]: unknown }[];
}

export async function startStandIn(api: Api): Promise<StandIn> {
  const texts = new Set<string>();
  const keep = (_key: string, value: unknown): unknown => {
    if (typeof value === "string") texts.add(value);
    return value;
  };
  const events = api.reply.map((each) => `event: ${each.type}\ndata: ${JSON.stringify(each)}\n\n`);
  const server = createServer((request, response) => {
    if (request.method !== "POST" || request.url?.split("?")[0] !== api.path) {
      response.writeHead(404).end();
      return;
    }
    void text(request).then((body) => {
      JSON.parse(body, keep);
      response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, texts, close: () => server.close() };
}
