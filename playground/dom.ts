import { inert } from "../src/report/terminal.js";

export type Child = Node | string;

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** A string becomes a text node, never markup, with its hidden characters spelled out. */
export function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) made.append(typeof child === "string" ? inert(child) : child);
  return made;
}
