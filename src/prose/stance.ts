export { exceptedBy, rulingAt, type Ruling } from "./negation.js";
