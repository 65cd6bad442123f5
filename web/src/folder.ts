// The `chesspuz.toml` of a draft's folder, by which a site's own level files are read.

import type { Finding } from "./protocol";

export const SETTINGS = "chesspuz.toml";

/** What nearly every site with level files of its own has. */
export const OF_A_REGIONS_SITE = '[defaults]\nkind = "regions"\n';

export interface Advice {
  title: string;
  table: string;
  line: string;
}

/** The lines that a finding's help would have added to that file. */
export function adviceOf({ message }: Finding): Advice[] {
  const pattern = /(?:for ([^\n`]+), )?add `([^`]+)` under `(\[\w+\])`/g;
  return [...message.matchAll(pattern)].map(([, meaning, line = "", table = ""]) => {
    return { title: `${meaning ? `For ${meaning}, add` : "Add"} \`${line}\``, table, line };
  });
}

export function withAdvice(settings: string, { table, line }: Advice): string {
  const lines = settings.trimEnd().split("\n");
  const head = lines.findIndex((other) => other.trim() === table);
  const listed = line.match(/^(\w+ = \[)(.*)\]$/);
  const list = listed?.[1] ? lines.findIndex((other) => other.startsWith(listed[1] ?? "")) : -1;
  // A key may stand only once, so a list that is there grows.
  if (listed && list >= 0) lines[list] = lines[list]?.replace("[", () => `[${listed[2]}, `) ?? "";
  else if (head >= 0) lines.splice(head + 1, 0, line);
  else lines.push("", table, line);
  return `${lines.join("\n").trimStart()}\n`;
}
