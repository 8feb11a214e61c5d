import { css, html, nothing, type TemplateResult } from "lit";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { iconButton, icons } from "../icons.ts";
import { EditorElement } from "../state/editor-element.ts";
import { courseAt, type Step } from "./courses.ts";
import type { Task } from "./lessons.ts";

/** Walks the author through the tutorial terrain, ticking off each task as the document meets it. */
export class Tutorial extends EditorElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; flex: none; margin: 0 8px 8px; container-type: inline-size; }
      section { padding: 6px 14px 12px; border-radius: 10px; background: var(--esker-surface); box-shadow: inset 0 0 0 1.5px var(--esker-accent); }
      header { display: flex; gap: 6px; align-items: center; margin-right: -8px; white-space: nowrap; }
      header > span { font-size: 12px; }
      /* One height for all steps that fit it, so that the views hold still. */
      .lesson { display: grid; grid-template-columns: 1fr 1fr; gap: 0 24px; min-height: 116px; max-height: 32dvh; margin-top: 4px; overflow: auto; scrollbar-width: thin; }
      progress { flex: 1; width: 0; height: 4px; margin: 0 6px; appearance: none; border: 0; border-radius: 2px; overflow: hidden; background: var(--esker-border); }
      ::-webkit-progress-bar { background: var(--esker-border); }
      ::-webkit-progress-value { background: var(--esker-accent); }
      ::-moz-progress-bar { background: var(--esker-accent); }
      h2 { margin: 0; font-size: 15px; font-weight: 600; letter-spacing: -0.01em; }
      p { margin: 2px 0 0; }
      ul { display: grid; gap: 4px; align-content: start; margin: 3px 0 0; padding: 0; list-style: none; }
      li { display: flex; gap: 8px; font-weight: 500; }
      .tick { flex: none; width: 16px; height: 16px; margin-top: 1px; border-radius: 50%; box-shadow: inset 0 0 0 1.5px var(--esker-muted); }
      .tick svg.glyph { display: block; padding: 2px; stroke-width: 2.2; }
      .done { color: var(--esker-muted); }
      .done .tick { background: var(--esker-accent); color: var(--esker-surface); box-shadow: none; }
      @container (max-width: 600px) {
        section { padding: 4px 12px 6px; }
        .lesson { display: flex; flex-direction: column; min-height: 104px; max-height: 20dvh; margin: 0; font-size: 12px; line-height: 1.35; }
        h2 { display: inline; font-size: inherit; }
        h2::after { content: "."; }
        p { display: inline; }
        ul { order: -1; margin-bottom: 4px; font-size: 13px; }
        /* Only the next task. */
        li:not(.done) ~ li, .done:not(:last-child) { display: none; }
      }
    `,
  ];

  /** The step belongs to the terrain, so it goes where that goes. */
  private get step(): number {
    return this.editor.origin.tutorialStep ?? 0;
  }

  protected override render(): TemplateResult {
    const { first, steps, ending } = courseAt(this.step);
    const index = this.step - first;
    const lesson = steps[index];
    const { title, text } = lesson ?? ending;
    const tasks = lesson?.tasks(this.editor.doc) ?? [];
    const [label, act] = this.nextMove(lesson, tasks);
    return html`<section aria-label="Tutorial">
      <header>
        <span class="muted">${lesson ? `Step ${index + 1} of ${steps.length}` : "Done"}</span>
        <progress aria-label="Progress" max=${steps.length} value=${index}></progress>
        <button class="quiet" ?disabled=${index === 0} @click=${() => this.editor.setTutorialStep(this.step - 1)}>Back</button>
        <button class=${tasks.every(({ done }) => done) ? "primary" : ""} @click=${act}>${label}</button>
        ${iconButton(icons.close, "End the tutorial", () => this.editor.setTutorialStep(undefined))}
      </header>
      <div class="lesson" aria-live="polite" tabindex="0">
        <div><h2>${title}</h2> <p class="muted">${text}</p></div>
        <ul>
          ${tasks.map(
            ({ text, done }) => html`<li class=${done ? "done" : ""}>
              <span class="tick" role="img" aria-label=${done ? "Done:" : "To do:"}>${done ? icons.check : nothing}</span>${text}
            </li>`,
          )}
        </ul>
      </div>
    </section>`;
  }

  private nextMove(lesson: Step | undefined, tasks: Task[]): [label: string, act: () => unknown] {
    if (!lesson) return ["Finish", () => this.editor.setTutorialStep(undefined)];
    if (tasks.every(({ done }) => done)) return ["Next", () => this.editor.setTutorialStep(this.step + 1)];
    return ["Do it for me", () => this.editor.edit(lesson.complete)];
  }
}

define("esker-tutorial", Tutorial);
