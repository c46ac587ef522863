// Tells random characters from words, by how well each character follows from the one before it.

/** For each letter from a to z, those that commonly follow it in languages written in Latin letters. */
const USUAL_FOLLOWERS = `bcdfgiklmnprstuvxyz aeilorstuy acehiklortuy adeiorsu abcdfgilmnprstvwxy aefilortu
  aeghilnorsu aeilortu abcdefglmnoprstvz aeosu aeiostu adeilostuy abeimopsu acdefgiknostuz
  abcdfgiklmnoprstuvw aehiloprstu u abcdefgiklmnorstuvy acehiklopstuwyz aehiorstuyz abcdefgilmnprst aeio
  aehinos aceipt aelmops aeiouy`.split(/\s+/);
const USUAL_SHARE = 0.92;

/** In written names, the chance of each kind of character after each other kind. */
const KIND_CHANCES = {
  start: { lower: 0.6, upper: 0.3, digit: 0.1 },
  lower: { lower: 0.87, upper: 0.11, digit: 0.02 },
  upper: { lower: 0.86, upper: 0.12, digit: 0.02 },
  capitals: { lower: 0.1, upper: 0.85, digit: 0.05 },
  digit: { lower: 0.1, upper: 0.1, digit: 0.8 },
};

/** @type {(character: string) => "lower" | "upper" | "digit"} */
const kindOfCharacter = (character) => (character >= "a" ? "lower" : character >= "A" ? "upper" : "digit");

/** @type {(before: string, letter: string) => number} */
function chanceOfLetter(before, letter) {
  const usual = USUAL_FOLLOWERS[before.toLowerCase().charCodeAt(0) - 97];
  return usual.includes(letter.toLowerCase())
    ? USUAL_SHARE / usual.length
    : (1 - USUAL_SHARE) / (26 - usual.length);
}

/** @type {(text: string) => number} How many letters and digits it seems to be drawn from. */
const alphabetOf = (text) =>
  (/[a-z]/.test(text) ? 26 : 0) + (/[A-Z]/.test(text) ? 26 : 0) + (/\d/.test(text) ? 10 : 0);

/**
 * In bits, how much likelier these ASCII letters and digits are as random draws than as words and numbers.
 * @type {(run: string, alphabet?: number) => number}
 */
function randomnessOf(run, alphabet = alphabetOf(run)) {
  let bits = 0;
  let state = /** @type {keyof typeof KIND_CHANCES} */ ("start");
  for (let index = 0; index < run.length; index++) {
    const kind = kindOfCharacter(run[index]);
    const startsWord = state === "start" || state === "digit" || (state === "lower" && kind === "upper");
    const chance =
      kind === "digit" ? 1 / 10 : startsWord ? 1 / 26 : chanceOfLetter(run[index - 1], run[index]);
    bits -= Math.log2(KIND_CHANCES[state][kind] * chance * alphabet);
    state = kind === "upper" && (state === "upper" || state === "capitals") ? "capitals" : kind;
  }
  return bits;
}
