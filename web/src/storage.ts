// What the browser remembers. What a private window or a full store refuses lasts until the tab closes.

/** Two sites on one host must not share their drafts and games. */
const PREFIX = `chesspuz:${location.pathname.replace(/index\.html$/, "")}:`;

class Store {
  private readonly refused = new Map<string, string>();

  constructor(private readonly name: "localStorage" | "sessionStorage") {}

  recall(key: string): string | null {
    return this.refused.get(key) ?? this.try((area) => area.getItem(PREFIX + key), null);
  }

  recallJson<T>(key: string): T | null {
    try {
      return JSON.parse(this.recall(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Says whether the browser took it. */
  remember(key: string, value: string): boolean {
    this.refused.set(key, value);
    return this.try((area) => {
      area.setItem(PREFIX + key, value);
      return this.refused.delete(key);
    }, false);
  }

  forget(key: string): void {
    this.refused.delete(key);
    this.try((area) => area.removeItem(PREFIX + key), undefined);
  }

  keys(start: string): string[] {
    const stored = this.try(Object.keys, []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.refused.keys()]);
    return [...all].filter((key) => key.startsWith(start));
  }

  hasRefused(start: string): boolean {
    return [...this.refused.keys()].some((key) => key.startsWith(start));
  }

  private try<T>(use: (area: Storage) => T, otherwise: T): T {
    try {
      return use(window[this.name]);
    } catch {
      return otherwise;
    }
  }
}

/** Shared by all tabs, and kept. */
export const lasting = new Store("localStorage");
/** This tab's own. It survives a reload. */
export const ofTab = new Store("sessionStorage");

/** Tells of each key that another tab changes. */
export function onOtherTab(changed: (key: string) => void): void {
  window.addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
  });
}
