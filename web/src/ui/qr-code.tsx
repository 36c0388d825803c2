import type { JSX } from "preact";
import { renderSVG } from "uqr";

/** Black on white in either theme, as cameras expect. */
export function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const source = `data:image/svg+xml,${encodeURIComponent(renderSVG(text, { ecc: "M", border: 4 }))}`;
  return <img class="qr-code" src={source} alt={label} width={245} height={245} />;
}
