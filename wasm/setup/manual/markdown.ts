import hljs from "highlight.js/lib/common";
import { Marked, Renderer, type Tokens } from "marked";

export interface ManualPage {
  /** The file's name without its ending. */
  name: string;
  title: string;
  /** The first sentence. */
  summary: string;
  sections: { id: string; title: string }[];
  html: string;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Renders one page of docs/. Its title, summary and section titles come out as HTML without tags. */
export function renderPage(name: string, markdown: string): ManualPage {
  const page: ManualPage = { name, title: "", summary: "", sections: [], html: "" };
  const ids = new Map<string, number>();
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }: Tokens.Heading): string {
        const content = this.parser.parseInline(tokens);
        const id = anchorOf(text, ids);
        if (depth === 1) page.title ||= withoutTags(content);
        if (depth === 2) page.sections.push({ id, title: withoutTags(content) });
        return `<h${depth} id="${id}">${content}</h${depth}>\n`;
      },
      paragraph({ tokens }: Tokens.Paragraph): string {
        const content = this.parser.parseInline(tokens);
        page.summary ||=
          withoutTags(content)
            .trim()
            .split(/(?<=\.)\s/)[0] ?? "";
        return `<p>${content}</p>\n`;
      },
      link({ href, tokens }: Tokens.Link): string {
        const content = this.parser.parseInline(tokens);
        const address = addressOnSite(href);
        return address ? `<a href="${escapeHtml(address)}">${content}</a>` : content;
      },
      code({ text, lang = "" }: Tokens.Code): string {
        const [language = ""] = lang.split(/\s/);
        const title = /\stitle="(.*?)"/.exec(lang)?.[1];
        const content = hljs.getLanguage(language) ? hljs.highlight(text, { language }).value : escapeHtml(text);
        const block = `<pre tabindex="0"><code>${content}</code></pre>\n`;
        return title ? `<figure class="file"><figcaption>${escapeHtml(title)}</figcaption>${block}</figure>\n` : block;
      },
      table(token: Tokens.Table): string {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>\n`;
      },
    },
  });
  page.html = marked.parse(markdown, { async: false }).replaceAll("<img ", '<img loading="lazy" ');
  page.title ||= escapeHtml(name);
  return page;
}

/** As GitHub makes them, so that a link to a section works in both places. */
function anchorOf(heading: string, taken: Map<string, number>): string {
  const id = heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  const count = taken.get(id) ?? 0;
  taken.set(id, count + 1);
  return count === 0 ? id : `${id}-${count}`;
}

/** The repository's other files are not on the site, so links to them become plain text. */
function addressOnSite(href: string): string | undefined {
  if (/^[a-z]+:/i.test(href)) return href;
  if (href.startsWith("../README.md")) return "index.html";
  return href.startsWith("../") ? undefined : href.replace(/\.md(?=#|$)/, ".html");
}

function withoutTags(html: string): string {
  return html.replace(/<[^>]*>/g, "");
}
