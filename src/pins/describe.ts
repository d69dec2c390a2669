import { kindOf, type Pin } from "./kinds/index.js";

/** What a pin is about, such as `required section "Boundaries"`. */
export const describePin = (pin: Pin): string => kindOf(pin).describe(pin);
