// Finding people: by name first, then an institution's staff, then those who have been there, then all else.

import { wordsOf } from "./words.js";

/** Also as those write it who lack the letters: Müller as Mueller, O’Brien as O Brien.
 * @param {string} name */
function spellings(name) {
  const spelt = name.replace(/[äöüÄÖÜ]/g, (letter) => `${letter}e`).replace(/[øØ]/g, "oe");
  return [...new Set([name, spelt, name.replace(/['’-]/g, " "), name.replace(/-/g, "")])].map(wordsOf);
}

/** @type {WeakMap<Person, {names: string[][], tiers: string[][][]}>} */
const indexes = new WeakMap();

/** @param {Person} person */
function indexOf(person) {
  const index = indexes.get(person) ?? {
    names: person.names.flatMap(spellings),
    tiers: [person.employers, person.places, [...person.terms, ...person.pages.map(({ blank }) => blank.file)]].map(
      (terms) => terms.map(wordsOf),
    ),
  };
  indexes.set(person, index);
  return index;
}

/** @param {string} word */
const isInitial = (word) => word.length === 1 && word < "\u3040";

/** The words asked for that a name does not account for. Each word of the name serves once.
 * @param {string[]} asked @param {string[]} name @param {(word: string, own: string) => boolean} fits */
function leftOver(asked, name, fits) {
  const free = [...name];
  /** @param {(word: string, own: string) => boolean} test @returns {(word: string) => boolean} */
  const unmatched = (test) => (word) => {
    const place = free.findIndex((own) => test(word, own));
    if (place >= 0) free.splice(place, 1);
    return place < 0;
  };
  const rest = asked.filter(unmatched(fits));
  if (rest.length === asked.length) return rest;
  // Beside a whole word, an initial stands for a name, on either side.
  return rest.filter(unmatched((word, own) => (isInitial(word) || isInitial(own)) && word[0] === own[0]));
}

/** The lower the better; Infinity if the person does not match.
 * @param {Person} person @param {string[]} asked @param {(word: string, own: string) => boolean} fits */
function rankOf(person, asked, fits) {
  const { names, tiers } = indexOf(person);
  const sorted = String([...asked].sort());
  if (names.some((name) => String([...name].sort()) === sorted)) return 0;
  if (names.some((name) => asked.every((word) => name.includes(word)))) return 1;
  const rests = names.map((name) => leftOver(asked, name, fits));
  if (rests.some((rest) => !rest.length)) return 2;
  const tier = tiers.findIndex((terms) =>
    terms.some((term) => [asked, ...rests].some((rest) => rest.every((word) => term.some((own) => fits(word, own))))),
  );
  return tier < 0 ? Infinity : 3 + tier;
}

/** Whole words; only if none matches, the last word may still be being typed.
 * @param {Person[]} among @param {string} query */
export function search(among, query) {
  const asked = wordsOf(query);
  if (!asked.length) return among;
  /** @param {(word: string, own: string) => boolean} fits */
  const ranked = (fits) =>
    among
      .map((person) => ({ person, rank: rankOf(person, asked, fits) }))
      .filter(({ rank }) => rank < Infinity)
      .sort((a, b) => a.rank - b.rank)
      .map(({ person }) => person);
  const whole = ranked((word, own) => word === own);
  return whole.length ? whole : ranked((word, own) => word === own || (word === asked.at(-1) && own.startsWith(word)));
}
