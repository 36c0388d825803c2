/** Marks that stand before and after a link in a sentence. `-` and `_` are left out, since Base64 may end in them. */
const OPENING = `([<"'\`*„“‘«`;
const CLOSING = `.,;:!?…)]>"'\`*”“’»`;

/** A browser escapes some of the marks in an address. */
const ENDINGS = [...CLOSING].flatMap((mark) => [mark, encodeURIComponent(mark)]);

/** A link without the brackets, quotes and punctuation that chat programs take along with it. */
export function trimLink(text: string): string {
  let link = text.trim();
  while (link && OPENING.includes(link.charAt(0))) link = link.slice(1);
  for (;;) {
    const ending = ENDINGS.find((mark) => link.endsWith(mark));
    if (!ending) return link;
    link = link.slice(0, -ending.length);
  }
}
