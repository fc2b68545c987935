// SentencePiece's normaliser, read from the table in tokenizer.json as the Rust `spm_precompiled` crate reads it.
// @huggingface/tokenizers ignores the table and applies NFKC, which gives other ids for some texts.

/** A character with the marks that follow it. Longer clusters, such as flags, are mapped a character at a time anyway. */
const CLUSTER =
  /\r\n|(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|.(?:[\p{Grapheme_Extend}\p{Mc}\u0e33\u0eb3]|\p{Emoji_Modifier}|\u200d)*/gsu;

/** `charsmap` is base64 of a length, a darts-clone double-array trie over UTF-8, and NUL-ended replacements. */
export function precompiledNormalizer(charsmap: string): (text: string) => string {
  const table = Buffer.from(charsmap, "base64");
  const replacements = 4 + table.readUInt32LE(0);
  const unitAt = (node: number) => table.readUInt32LE(4 + 4 * node);
  const offset = (unit: number) => (unit >>> 10) << ((unit & 0x200) >>> 6);

  /** The replacement for the shortest prefix that has one. It stands for the whole key: a quirk of the reference. */
  function lookUp(key: string): string | undefined {
    let node = offset(unitAt(0));
    for (const byte of Buffer.from(key)) {
      if (byte === 0) break;
      node ^= byte;
      const unit = unitAt(node);
      if ((unit & 0x800000ff) !== byte) break;
      node ^= offset(unit);
      if (unit & 0x100) {
        const start = replacements + (unitAt(node) & 0x7fffffff);
        return table.toString("utf8", start, table.indexOf(0, start));
      }
    }
    return undefined;
  }

  const ascii = Array.from({ length: 128 }, (_, code) => lookUp(String.fromCharCode(code)));
  const keepsPrintable = ascii.slice(0x20, 0x7f).every((replacement) => replacement === undefined);

  function replace(cluster: string): string {
    if (cluster.length === 1 && cluster < "\x80") return ascii[cluster.charCodeAt(0)] ?? cluster;
    const whole = Buffer.byteLength(cluster) < 6 ? lookUp(cluster) : undefined;
    return whole ?? Array.from(cluster, (char) => lookUp(char) ?? char).join("");
  }

  return (text) => (keepsPrintable && !/[^ -~]/.test(text) ? text : text.replace(CLUSTER, replace));
}
