// Numbers as on a blackboard, for the hover, which cannot wait for Python. It agrees with playground/text.py.

/** @param {number} size @param {number} places @param {boolean} scientific @returns {string} */
function rounded(size, places, scientific) {
  // Unlike toFixed, this rounds a tie to even. Given all the float's digits, it knows a tie from a near one.
  const format = new Intl.NumberFormat("en", {
    notation: scientific ? "scientific" : "standard",
    maximumFractionDigits: places,
    roundingMode: "halfEven",
    useGrouping: false,
  });
  return format.format(/** @type {any} */ (size.toPrecision(100)));
}

/** @param {number} value @param {(size: number, scientific: boolean) => string} digits */
function written(value, digits) {
  if (Number.isNaN(value)) return "—";
  const size = Math.abs(value);
  if (size === 0) return "0";
  const [mantissa, exponent] = size === Infinity
    ? ["∞"]
    : digits(size, size < 1e-4 || size >= 1e9).split(/e\+?/i);
  const power = exponent?.replace(/./g, (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]);
  return (value < 0 ? "−" : "") + (power ? `${mantissa}×10${power}`.replace(/^1×/, "") : mantissa);
}

/** 1, −3, 1.414, 0.000889, 7.27×10⁻⁷. Three decimals, or three digits where that says more. @param {number} value */
export const number = (value) =>
  written(value, (size, scientific) => {
    const power = Number(size.toExponential().split("e")[1]);
    return rounded(size, scientific ? 2 : Math.max(3, 2 - power), scientific);
  });

/** The same, with every digit that the user gave. @param {number} value */
export const inFull = (value) =>
  written(value, (size, scientific) => scientific ? size.toExponential() : String(size));

/** @param {number[]} at */
export const coordinates = (at) => `(${at.map(inFull).join(", ")})`;
