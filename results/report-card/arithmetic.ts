const NUMBER = String.raw`\$?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,12})?`;
const OPERATOR = "[-+*/×÷]";
/** Plain numbers and operators, then a plain result, with nothing on either side that could be part of the sum. */
const SUM = new RegExp(
  String.raw`(?<=^|<<|[=:] ?|\b(?:is|are|was|has|have|gets?|be|so|then|costs?|makes?) )(${NUMBER}(?: ?${OPERATOR} ?${NUMBER}){1,6}) ?= ?(?:<<[^<>]{1,80}>>)?(${NUMBER})(?![\w.,]?\d|\w| ?[-+*/×÷^%(\\√π·=⁰-⁹²³]| ?x ?\d| \d| (?:and \d|with|R\b|remainder))`,
  "gm",
);

const valueOf = (text: string): number => Number(text.replace(/[$, ]/g, ""));

function evaluate(expression: string): number {
  const terms = expression.split(/(?=[-+])/).map((term) => {
    const [first = "", ...factors] = term.split(/(?=[*/×÷])/);
    return factors.reduce(
      (product, factor) =>
        /^[*×]/.test(factor) ? product * valueOf(factor.slice(1)) : product / valueOf(factor.slice(1)),
      valueOf(first),
    );
  });
  return terms.reduce((total, term) => total + term);
}

/** The first written sum whose result is wrong by more than rounding, such as `7 * 8 = 54`. */
export function wrongSum(text: string): string | undefined {
  for (const [, expression = "", result = ""] of text.matchAll(SUM)) {
    const [actual, claimed] = [evaluate(expression), valueOf(result)];
    const isExact = Number.isInteger(actual) && !expression.includes(".");
    const rounding = isExact ? 1e-9 : Math.max(10 ** -(result.split(".")[1]?.length ?? 0), 0.02 * Math.abs(actual));
    if (Number.isFinite(actual) && Math.abs(actual - claimed) > rounding) return `${expression} = ${result}`;
  }
  return undefined;
}
