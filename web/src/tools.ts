// A row of buttons of which one is chosen: the brushes of an author, or the men of a player.

import { make } from "./dom";

export interface Tool<T> {
  value: T;
  label: string;
  face: (Node | string)[];
}

export class Tools<T> {
  private tools: Tool<T>[] = [];
  private label = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly onChoice: (chosen: T | undefined) => void,
  ) {}

  get chosen(): T | undefined {
    return this.tools.find((tool) => tool.label === this.label)?.value;
  }

  /** Keeps the choice, if its tool is still there. The buttons stay too, since one may be half pressed. */
  show(tools: Tool<T>[]): void {
    this.tools = tools;
    if (this.chosen === undefined) this.label = tools[0]?.label ?? "";
    while (this.root.children.length > tools.length) this.root.lastElementChild?.remove();
    tools.forEach(({ label, face }, index) => {
      const button = this.root.children[index] ?? this.root.appendChild(make("button"));
      const onclick = () => this.choose((tool) => tool.label === label);
      const ariaPressed = `${label === this.label}`;
      Object.assign(button, { ariaLabel: label, title: label, ariaPressed, onclick });
      button.replaceChildren(...face);
    });
    this.onChoice(this.chosen);
  }

  /** Chooses the first tool that is `wanted`, if there is one. */
  choose(wanted: (tool: Tool<T>) => boolean): void {
    this.label = this.tools.find(wanted)?.label ?? this.label;
    this.show(this.tools);
  }
}
