/** Whether the user lets this workspace's plugins run. The answer is no setting, since a repository can ship those. */

export interface Editor {
  readonly state: {
    get<T>(key: string): T | undefined;
    update(key: string, value: unknown): PromiseLike<void>;
  };
  isTrusted(): boolean;
  folders(): string[];
  ask(message: string, ...choices: string[]): PromiseLike<string | undefined>;
  restart(): Promise<void>;
}

interface Answer {
  readonly allows: boolean;
  /** The workspace's folders when it was given. It says nothing of one that is added later. */
  readonly folders: readonly string[];
}

const KEY = "plugins";
const QUESTION =
  "Let skillpin run this workspace's plugins? They are code that runs with your rights. A project that lists them is not linted without them.";

export class Consent {
  #askedFor?: string;

  constructor(private readonly editor: Editor) {}

  get #canAsk(): boolean {
    return this.editor.isTrusted() && this.editor.folders().length > 0;
  }

  get #answer(): Answer | undefined {
    const answer = this.editor.state.get<Answer>(KEY);
    const coversAll = this.editor.folders().every((folder) => answer?.folders.includes(folder));
    return coversAll ? answer : undefined;
  }

  get isGiven(): boolean {
    return this.#canAsk && this.#answer?.allows === true;
  }

  /** The server says on every edit that it lacks consent. A dismissed question waits for the next session. */
  async askOnce(): Promise<void> {
    const folders = this.editor.folders().join("\n");
    if (!this.#canAsk || this.#answer || this.#askedFor === folders) return;
    this.#askedFor = folders;
    await this.ask();
  }

  async ask(): Promise<void> {
    if (!this.#canAsk) return;
    const folders = this.editor.folders();
    const choice = await this.editor.ask(QUESTION, "Allow", "Refuse");
    if (choice === undefined) return;
    await this.editor.state.update(KEY, { allows: choice === "Allow", folders });
    await this.editor.restart();
  }
}
