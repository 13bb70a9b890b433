// Marks quotes in a text. As in scoring, only the words count, and not case or punctuation.

import { h } from "./dom.js";

const UNSPACED = "\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");

function wordsIn(text) {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    word: word.normalize("NFKC").toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

function placesOf(quote, text, words) {
  const wanted = wordsIn(quote.text);
  const startsAt = (at) => wanted.every(({ word }, n) => words[at + n]?.word === word);
  return words.flatMap(({ start }, at) => {
    if (!wanted.length || !startsAt(at)) return [];
    const whole = start - wanted[0].start; // with the punctuation at its ends, if that is there too
    return whole >= 0 && text.startsWith(quote.text, whole)
      ? { quote, start: whole, end: whole + quote.text.length }
      : { quote, start, end: words[at + wanted.length - 1].end };
  });
}

/** Each quote is `{text, kind}`. Gives the text as nodes, and the quotes that it holds. */
export function marked(text, quotes) {
  const words = quotes.length ? wordsIn(text) : [];
  const places = quotes.flatMap((quote) => placesOf(quote, text, words));
  const cuts = [...new Set([0, text.length, ...places.flatMap(({ start, end }) => [start, end])])];
  cuts.sort((a, b) => a - b);
  const nodes = cuts.slice(1).map((end, n) => {
    // Where quotes overlap, the last one given shows.
    const over = places.findLast((place) => place.start < end && end <= place.end);
    const piece = text.slice(cuts[n], end);
    return over ? h(`mark.${over.quote.kind}`, piece) : piece;
  });
  return { nodes, held: new Set(places.map(({ quote }) => quote)) };
}
