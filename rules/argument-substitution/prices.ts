/** Tells `$5` the price from `$5` the argument. */
import { anyOf, sequence } from "../../src/text/regex.js";

/** $5"/month" */
const PER_UNIT = /\s*\/\s*(?:mo|month|yr|year|day|hr|hour|user|seat|GB|TB|\d*[kKM])\b/;
/** $5" a day" */
const UNIT_WORD = /\s+(?:per|each|a (?:day|week|month|year)|million|billion|USD|dollars?)\b/;
/** $5"-$10", $5"+" */
const RANGE = /\s?[-–]\s?\$?\d\d|\+/;
/** $5",50" */
const CENTS = /,\d\d\b/;
const AFTER_PRICE = sequence([/^/, anyOf(PER_UNIT, UNIT_WORD, RANGE, CENTS)]);

/** "costs about "$5 */
const COSTS = sequence([
  /\b(?:costs?|costing|priced? at|pays?|spends?|charges?|worth|budget of|fee of)/,
  /(?: (?:about|only|just|under|over|up to|more than|less than))?/,
  /:?\s+/,
]);
const BEFORE_PRICE = sequence([anyOf(COSTS, /~/), /$/], "i");

/** Whether the text on either side of an amount makes it a price. */
export function surroundsPrice(before: string, after: string): boolean {
  return AFTER_PRICE.test(after) || BEFORE_PRICE.test(before);
}
