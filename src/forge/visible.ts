import MarkdownIt from 'markdown-it';
import { withoutInvisible } from './inert.ts';

/** What a browser does not show. Every branch runs to the end of the text rather than fail, which keeps it linear. */
const UNSEEN = new RegExp(
  [
    /<!--[\s\S]*?(?:-->|$)/,
    /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/,
    /<(script|style|template|title|svg|math|object|iframe|video|audio|noscript|noembed|noframes|rp)(?=[\s/>])[\s\S]*?(?:<\/\1\s*>|$)/,
    // A footnote is shown only if something refers to it.
    /\[\^[^\]\s]{1,100}\]:[\s\S]*?(?:<\/p>|$)/,
    /<[a-z/!?](?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>])*>?/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gi',
);

const markdown = new MarkdownIt({ html: true });
const { escapeHtml, unescapeAll } = markdown.utils;
const asText = (text: string) => escapeHtml(text).replaceAll('[', '&lbrack;');
const { rules } = markdown.renderer;

rules.fence = rules.code_block = (tokens, index) => {
  const fence = tokens[index]?.markup || '```';
  return `${fence}\n${asText(tokens[index]?.content ?? '')}${fence}\n\n`;
};
rules.code_inline = (tokens, index) => `\`${asText(tokens[index]?.content ?? '')}\``;
rules.image = () => '(image)';
rules.paragraph_close = (tokens, index) => (tokens[index]?.hidden ? '</p>' : '</p>\n\n');
rules.heading_open = (tokens, index) => `${'#'.repeat(Number(tokens[index]?.tag[1]))} `;
rules.heading_close = () => '\n\n';
rules.list_item_open = (tokens, index) => `${tokens[index]?.info}${tokens[index]?.markup} `;
rules.th_close = rules.td_close = () => ' | ';
rules.th_open = rules.td_open = () => '';
for (const name of ['em', 's', 'strong']) {
  // `__init__` outside a code span is still a name.
  rules[`${name}_open`] = rules[`${name}_close`] = (tokens, index) => tokens[index]?.markup ?? '';
}

/** What a person sees of a Markdown text: no comments, attributes, link targets, alt texts or invisible characters. */
export function visibleText(source: string): string {
  const text = markdown
    .render(source)
    .replace(UNSEEN, (markup) => (/^<br\b/i.test(markup) ? '\n' : ''))
    .replace(/&#?\w{1,32};/g, (entity) => unescapeAll(entity));
  return withoutInvisible(text)
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
