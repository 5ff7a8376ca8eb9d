/** About how many tokens an LLM makes of a text, erring on the high side. Digits and other scripts cost the most. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(/[A-Za-z]{1,8}|[!-/:-@[-`{-~]{1,2}|[^ ]/gu))
    tokens += piece.length > 6 ? 1.25 : 1;
  return Math.ceil(tokens);
}
