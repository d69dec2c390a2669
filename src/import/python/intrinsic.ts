/** The functions that lowered code calls for syntax which the neutral tree lacks. No Python name has a `$`. */
export type Intrinsic =
  /** Gives a callee back, and notes the line of its call and whether it can be followed. */
  | "$at"
  | "$bytes"
  | "$class"
  /** Declares the tests among a module's names. */
  | "$collect"
  | "$computed"
  | "$decorate"
  | "$dict"
  | "$extend"
  | "$from"
  | "$function"
  | "$isFollowed"
  | "$item"
  | "$iterate"
  | "$list"
  | "$pairs"
  /** Notes an assertion that only says that a path exists. */
  | "$presence"
  | "$regex"
  | "$set"
  | "$slice"
  /** `from module import *` */
  | "$star"
  | "$str"
  | "$super"
  | "$tuple"
  | "$union";
